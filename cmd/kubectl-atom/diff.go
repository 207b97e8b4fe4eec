package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/cli-runtime/pkg/resource"
	"k8s.io/kubectl/pkg/cmd/apply"
	"k8s.io/kubectl/pkg/cmd/diff"
	cmdutil "k8s.io/kubectl/pkg/cmd/util"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/manifest"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/preview"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/release"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
)

type diffOptions struct {
	*cli
	input inputFlags
	// apply says how the manifests would be applied.
	apply diff.InfoObject
}

func newDiff(c *cli) *cobra.Command {
	o := &diffOptions{cli: c}
	cmd := &cobra.Command{
		Use:   "diff -f FILE|DIR|-",
		Short: "Show what applying Atoms would change in their children",
		Long: `Show what applying would change in the children, and whether pods would restart. Nothing is stored.
The exit code is 0 if nothing would change, 1 if something would, and 2 for an error.`,
		Example: `  # Before an apply
  kubectl atom diff -f atom.yaml

  # Before moving an app in
  kubectl atom import deployment/shop | kubectl atom diff -f -`,
		Args: takes(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			o.apply = diff.InfoObject{
				Force: true, ServerSideApply: cmdutil.GetServerSideApplyFlag(cmd), ForceConflicts: cmdutil.GetForceConflictsFlag(cmd), IOStreams: c.IOStreams,
			}
			o.apply.FieldManager = apply.GetApplyFieldManagerFlag(cmd, o.apply.ServerSideApply)
			return o.run(cmd.Context())
		},
	}
	o.input.addTo(cmd)
	cmdutil.AddServerSideApplyFlags(cmd)
	cmdutil.AddFieldManagerFlagVar(cmd, new(string), apply.FieldManagerClientSideApply)
	return cmd
}

func (o *diffOptions) run(ctx context.Context) error {
	documents, err := o.readAtoms()
	if err != nil {
		return err
	}
	kube, err := o.connect()
	if err != nil {
		return err
	}
	var output strings.Builder
	for _, document := range documents {
		changes, err := o.preview(ctx, kube, document)
		switch {
		case err != nil:
			return document.Wrap(explainNoAtoms(err))
		case changes.Diff == "":
			o.remarkf("%s: no child would change, and %s", document, changes.Pods)
		default:
			fmt.Fprintf(&output, "%s# %s: %s\n", changes.Diff, document, changes.Pods)
		}
	}
	if _, err := fmt.Fprint(o.Out, output.String()); err != nil || output.Len() == 0 {
		return err
	}
	return exitNo
}

// readAtoms checks them all before the cluster is asked about any.
func (o *diffOptions) readAtoms() (atoms []*manifest.Document, err error) {
	documents, err := o.input.read(o.cli)
	for _, document := range documents {
		if !document.IsAtom() {
			continue
		}
		if _, err := document.Atom(); err != nil {
			return nil, err
		}
		atoms = append(atoms, document)
	}
	if err == nil && len(atoms) == 0 {
		err = errors.New("there is no Atom in the input; `kubectl diff` shows other objects")
	}
	if others := len(documents) - len(atoms); err == nil && others > 0 {
		o.remarkf("Objects that are no Atoms, and that `kubectl diff` shows: %d", others)
	}
	return atoms, err
}

func (o *diffOptions) preview(ctx context.Context, kube *cluster, document *manifest.Document) (preview.Preview, error) {
	atom, stored, err := o.dryRun(kube, document)
	if err != nil {
		return preview.Preview{}, err
	}
	changes, err := inspect.Changes(ctx, kube, atom, stored)
	if err != nil {
		return preview.Preview{}, err
	}
	for _, change := range changes {
		if change.Obstacle != "" {
			o.remarkf("%s would be Stalled: %s", document, change.Obstacle)
		}
	}
	if isPaused(atom) {
		o.remarkf("%s is paused, so nothing would change until it is resumed", document)
	}
	if stored != nil {
		o.remarkOnHeld(document, stored)
	}
	return preview.Of(changes)
}

// remarkOnHeld explains a difference that shows even if the Atom is applied as it is.
func (o *diffOptions) remarkOnHeld(document *manifest.Document, stored *v2.Atom) {
	switch {
	case release.PhaseOf(stored) == v2.RolloutFailed:
		o.remarkf("%s has a revision that failed, so this compares with the one that runs; the same revision is tried again only on `kubectl atom retry %s`",
			document, stored.Name)
	case release.IsHeld(stored):
		o.remarkf("%s has a revision in spec.rollout, so this compares with the one that the workload still runs", document)
	}
}

// dryRun applies an Atom by kubectl's own code. Stored is nil if it is new.
func (o *diffOptions) dryRun(kube *cluster, document *manifest.Document) (merged, stored *v2.Atom, err error) {
	infos, err := resource.NewBuilder(o.kube).Unstructured().NamespaceParam(kube.namespace).DefaultNamespace().Stream(bytes.NewReader(document.JSON), "").Do().Infos()
	if err != nil {
		return nil, nil, err
	}
	if chosen := *o.kube.Namespace; chosen != "" && chosen != infos[0].Namespace {
		return nil, nil, fmt.Errorf("metadata.namespace: is %s, but --namespace is %s", infos[0].Namespace, chosen)
	}
	object := o.apply
	object.Info, object.LocalObj = infos[0], infos[0].Object.DeepCopyObject()
	if err = object.Info.Get(); apierrors.IsNotFound(err) {
		object.Info.Object, err = nil, nil
	} else if err == nil {
		stored, err = asV2(object.Info.Object)
	}
	if err != nil {
		return nil, nil, err
	}
	answer, err := object.Merged()
	if err != nil {
		return nil, nil, err
	}
	merged, err = asV2(answer)
	return merged, stored, err
}

func asV2(object runtime.Object) (*v2.Atom, error) {
	raw, err := json.Marshal(object)
	if err == nil {
		raw, err = v2.FromV1JSON(raw)
	}
	if err != nil {
		return nil, err
	}
	atom := &v2.Atom{}
	return atom, json.Unmarshal(raw, atom)
}
