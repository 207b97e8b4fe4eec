package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	cmdutil "k8s.io/kubectl/pkg/cmd/util"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/clean"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/gitops"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/manifest"
	"github.com/atom-operator/atom-operator/controllers/atom/history"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

type ejectOptions struct {
	*cli
	format dataFormat
	dryRun cmdutil.DryRunStrategy

	cluster *cluster
	atom    *v2.Atom
	// children stay. Records are the operator's own, and go.
	children, records []client.Object
}

func newEject(c *cli) *cobra.Command {
	o := &ejectOptions{cli: c}
	cmd := &cobra.Command{
		Use:   "eject NAME",
		Short: "Print an app's plain manifests and remove its Atom, leaving the app running",
		Long: `Print the manifests of what runs, delete the Atom, and take the operator's marks off the objects.
No pod restarts, and none does when you apply the manifests.`,
		Example: `  # Leave
  kubectl atom eject shop > shop.yaml

  # Only look at the manifests
  kubectl atom eject shop --dry-run=client`,
		Args:              takes(cobra.ExactArgs(1)),
		ValidArgsFunction: c.completeAtom,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if o.dryRun, err = cmdutil.GetDryRunStrategy(cmd); err != nil {
				return err
			}
			return o.run(cmd.Context(), args[0])
		},
	}
	o.format.addTo(cmd, "yaml")
	addDryRunFlag(cmd)
	return cmd
}

func (o *ejectOptions) run(ctx context.Context, name string) error {
	if err := o.read(ctx, name); err != nil {
		return err
	}
	if err := o.refuseInRollout(ctx); err != nil {
		return err
	}
	if i := slices.IndexFunc(o.children, followsPods); i >= 0 && o.atom.Status.Rollback == nil {
		return fmt.Errorf("the operator has yet to move Service %s to the new pods; wait for `kubectl atom status %s --watch`, or apply the Atom as it was before",
			o.children[i].GetName(), o.atom.Name)
	}
	if o.dryRun != cmdutil.DryRunClient {
		// Whatever would refuse a step does so before the first is taken.
		if err := o.release(ctx, client.NewDryRunClient(o.cluster)); err != nil {
			return err
		}
	}
	manifests, err := o.manifests()
	if err != nil {
		return err
	}
	o.warn()
	if err := o.printManifests(manifests, o.format); err != nil || o.dryRun != cmdutil.DryRunNone {
		return err
	}
	if err := o.release(ctx, o.cluster); err != nil {
		return err
	}
	o.deleteRecords(ctx)
	o.awaitDeletion(ctx)
	o.remarkf("atom.apps.atom/%s ejected; the app stays", o.atom.Name)
	return nil
}

// refuseInRollout keeps a canary or a Job from being left with nobody to end it.
func (o *ejectOptions) refuseInRollout(ctx context.Context) error {
	if o.atom.Spec.Rollout != nil && o.atom.Status.ObservedGeneration != o.atom.Generation {
		return fmt.Errorf("the operator has yet to see the last change to %s, which may start spec.rollout; wait for `kubectl atom status %[1]s --watch`", o.atom.Name)
	}
	if o.atom.Status.Rollout != nil {
		return fmt.Errorf("a revision of %s is in the phase %s of spec.rollout; see it through with `kubectl atom status %[1]s`, or drop it with `kubectl atom undo %[1]s`",
			o.atom.Name, o.atom.Status.Rollout.Phase)
	}
	const left = "the operator has yet to remove %s, which spec.rollout made; try again when it is gone"
	if slices.ContainsFunc(o.children, func(child client.Object) bool { return child.GetLabels()[v2.CanaryLabel] != "" }) {
		return fmt.Errorf(left, "the canary")
	}
	jobs, err := o.cluster.hookJobs(ctx, o.atom)
	if len(jobs) > 0 {
		return fmt.Errorf(left, "Job "+jobs[0].Name)
	}
	if apierrors.IsForbidden(err) && o.atom.Spec.Rollout == nil {
		return nil
	}
	return err
}

// followsPods is true of a Service that is held on earlier pods. Left so, it would lose its endpoints when they go.
func followsPods(child client.Object) bool {
	return child.GetAnnotations()[v2.PreviousAnnotation] != ""
}

func (o *ejectOptions) read(ctx context.Context, name string) (err error) {
	if o.cluster, o.atom, err = o.connectTo(ctx, name); err != nil {
		return err
	}
	if o.atom.DeletionTimestamp != nil {
		return fmt.Errorf("atom %s is being deleted already", o.atom.Name)
	}
	children, err := inspect.Children(ctx, o.cluster, o.atom)
	for _, child := range children {
		_, isRevision := child.(*appsv1.ControllerRevision)
		if isRevision || child.GetName() == render.OriginalName(o.atom, render.CopiedName(child)) {
			o.records = append(o.records, child)
		} else {
			o.children = append(o.children, child)
		}
		if inspect.ReplicasOf(child) != nil {
			// Those that cannot be listed go with the workload.
			past, _ := history.Read(ctx, o.cluster, o.atom, child)
			for _, record := range past {
				o.records = append(o.records, record.Object)
			}
		}
	}
	if err == nil && len(o.children) == 0 {
		err = fmt.Errorf("atom %s has no children to leave running; `kubectl atom render` prints what it asks for", o.atom.Name)
	}
	return err
}

// manifests has each copy of the config that a template names, since another name would restart the pods.
func (o *ejectOptions) manifests() (documents []manifest.YAML, err error) {
	named := map[string]bool{}
	for _, child := range o.children {
		if template := inspect.TemplateOf(child); template != nil {
			for kind, name := range render.Needs(&template.Spec) {
				named[name] = named[name] || kind.Kind == render.ConfigMapKind
			}
		}
	}
	for _, child := range o.children {
		if plain := render.CopiedName(child); plain != "" && !named[child.GetName()] {
			o.remarkf("ConfigMap %s stays for earlier pods, and is not printed; delete it once they are gone", child.GetName())
			continue
		} else if plain != "" {
			o.remarkf("The pods read ConfigMap %s, an immutable copy of %s; naming that in its place restarts them once", child.GetName(), plain)
		}
		cleaned, err := clean.Object(child)
		if err != nil {
			return nil, err
		}
		if job, ok := cleaned.(*batchv1.CronJob); ok {
			clean.Unmark(&job.Spec.JobTemplate)
			clean.Unmark(&job.Spec.JobTemplate.Spec.Template)
		}
		if budget, ok := cleaned.(*policyv1.PodDisruptionBudget); ok && budget.Spec.Selector != nil {
			selector := budget.Spec.Selector
			selector.MatchExpressions = slices.DeleteFunc(selector.MatchExpressions, func(term metav1.LabelSelectorRequirement) bool { return term.Key == v2.CanaryLabel })
		}
		text, err := manifest.Marshal(cleaned)
		if documents = append(documents, text); err != nil {
			return nil, err
		}
	}
	return documents, nil
}

func (o *ejectOptions) warn() {
	for _, tool := range gitops.ToolsOf(o.atom) {
		o.remarkf("Warning: %s manages this Atom and will make it again; replace it with these manifests in its source", tool)
	}
	if o.atom.Spec.Rollout != nil {
		o.remarkf("Warning: plain manifests have nothing like spec.rollout, so later releases run no Job first and have no canary")
	}
	if !inspect.StateOf(o.atom).IsReady {
		o.remarkf("Warning: the Atom is not Ready, so these manifests, which say what runs, may differ from its spec")
	}
}
