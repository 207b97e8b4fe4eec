package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	cmdutil "k8s.io/kubectl/pkg/cmd/util"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/release"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/revision"
	"github.com/atom-operator/atom-operator/controllers/atom/history"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

type undoOptions struct {
	editor
	toRevision int64
}

func newUndo(c *cli) *cobra.Command {
	o := &undoOptions{editor: newEditor(c, "rolled back")}
	cmd := o.command(&cobra.Command{
		Use:   "undo NAME",
		Short: "Put an earlier pod template and its config back into an Atom",
		Long: `Put an earlier pod template and its config back into an Atom's spec. The rest, such as replicas and Services, stays.

The default is the latest revision that differs from the spec and did not fail. After an automatic
rollback, or while spec.rollout holds a revision back, that is the one that runs. The spec then
comes to say what runs, and no pod restarts.`,
		Example: `  # Go back to the release before
  kubectl atom undo shop

  # See what the Atom would be at revision 3
  kubectl atom undo shop --to-revision=3 --dry-run=client -o yaml`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			return o.edit(cmd, args[0], func(atom *draft) error { return o.undo(cmd.Context(), atom) })
		},
	})
	cmd.Flags().Int64Var(&o.toRevision, "to-revision", 0, "The `number` of the revision to go back to, as history lists it.")
	return cmd
}

func (o *undoOptions) undo(ctx context.Context, atom *draft) error {
	revisions, err := inspect.History(ctx, atom.kube, atom.Atom)
	if err != nil {
		return err
	}
	selector, err := liveSelector(ctx, atom)
	if err != nil {
		return err
	}
	i, err := o.choose(atom.Atom, selector, revisions)
	if err != nil {
		return err
	}
	target, running := revisions[i], revisions[len(revisions)-1]
	if pod := &target.Template.Spec; isAccountGone(ctx, atom, pod.ServiceAccountName) {
		atom.remarkf("ServiceAccount %s is gone, so the pods keep their present one", pod.ServiceAccountName)
		pod.ServiceAccountName, pod.DeprecatedServiceAccount = running.Template.Spec.ServiceAccountName, running.Template.Spec.DeprecatedServiceAccount
	}
	before := atom.DeepCopy()
	// Any other time of restart would replace pods that need not be.
	revision.Restore(atom.Atom, selector, target, running.Template.Annotations[render.RestartedAt])
	if err := revision.CheckServices(before, atom.Atom); err != nil && atom.dryRun == cmdutil.DryRunNone {
		return fmt.Errorf("revision %d would get no traffic: %w; add --dry-run=client -o yaml, and change the Service in what that prints", target.Number, err)
	} else if err != nil {
		atom.remarkf("Warning: revision %d would get no traffic: %v", target.Number, err)
	}
	var note string
	switch {
	case target.Result == history.Failed || target.Result == history.RolledBack:
		note = fmt.Sprintf(", which failed: %s", target.Cause)
	case target.Number == running.Number:
		note = ", which is the one that runs"
	}
	atom.remarkf("Going to revision %d (%s)%s", target.Number, imagesOf(target), note)
	if release.HasCanary(atom.Atom) && target.Number != running.Number {
		atom.remarkf("If that starts a canary, `kubectl atom promote %s --full` skips it", atom.Name)
	}
	return nil
}

func (o *undoOptions) choose(atom *v2.Atom, selector *metav1.LabelSelector, revisions []history.Revision) (int, error) {
	if o.toRevision == 0 {
		return revision.Previous(atom, selector, revisions)
	}
	return revision.Index(revisions, o.toRevision)
}

func isAccountGone(ctx context.Context, atom *draft, name string) bool {
	return name != "" && apierrors.IsNotFound(atom.kube.Get(ctx, atom.kube.key(name), &corev1.ServiceAccount{}))
}

// liveSelector returns the workload's, since the spec need not have one.
func liveSelector(ctx context.Context, atom *draft) (*metav1.LabelSelector, error) {
	kind, name := render.WorkloadOf(atom.Atom)
	live := kind.New()
	err := atom.kube.Get(ctx, atom.kube.key(name), live)
	return inspect.PodsOf(live).Selector, err
}
