package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/client-go/util/retry"
	cmdutil "k8s.io/kubectl/pkg/cmd/util"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/gitops"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/graft"
)

// conflictBackoff pauses for 15 seconds or more in all. Writes to the status conflict too, and go on for as long as pods roll.
var conflictBackoff = wait.Backoff{Duration: 10 * time.Millisecond, Factor: 1.4, Jitter: 1, Steps: 20}

// editor is what the verbs that change an Atom share.
type editor struct {
	*cli
	output *genericclioptions.PrintFlags
}

// draft is an Atom that is being changed. After a conflict, the change is made again to a new draft.
type draft struct {
	*v2.Atom
	kube   *cluster
	dryRun cmdutil.DryRunStrategy
	// remarks are made once the change has gone through.
	remarks []string
	// isRequest is true of a change that the operator acts on once, and that a GitOps tool therefore cannot undo.
	isRequest bool
}

func (d *draft) request(annotation, value string) {
	d.isRequest = true
	metav1.SetMetaDataAnnotation(&d.ObjectMeta, annotation, value)
}

func (d *draft) remarkf(format string, args ...any) {
	d.remarks = append(d.remarks, fmt.Sprintf(format, args...))
}

// newEditor takes what to print after the name of an Atom that has changed.
func newEditor(c *cli, operation string) editor {
	return editor{c, genericclioptions.NewPrintFlags(operation)}
}

// command gives a verb the flags and the completion of an edit.
func (e editor) command(cmd *cobra.Command) *cobra.Command {
	cmd.ValidArgsFunction = e.completeAtom
	addDryRunFlag(cmd)
	e.output.AddFlags(cmd)
	return cmd
}

// edit reads an Atom, has it changed, writes it and prints the result.
func (e editor) edit(cmd *cobra.Command, name string, change func(*draft) error) error {
	dryRun, err := cmdutil.GetDryRunStrategy(cmd)
	if err != nil {
		return err
	}
	printer, err := cmdutil.PrintFlagsWithDryRunStrategy(e.output, dryRun).ToPrinter()
	if err != nil {
		return err
	}
	kube, err := e.connect()
	if err != nil {
		return err
	}
	var done edited
	if err := retry.RetryOnConflict(conflictBackoff, func() (err error) {
		done, err = tryEdit(cmd.Context(), kube, name, change, dryRun)
		return err
	}); err != nil {
		return err
	}
	for _, remark := range done.remarks {
		e.remarkf("%s", remark)
	}
	if !done.isChanged {
		e.output.NamePrintFlags.Operation = "unchanged"
		if printer, err = cmdutil.PrintFlagsWithDryRunStrategy(e.output, dryRun).ToPrinter(); err != nil {
			return err
		}
	}
	return printer.PrintObj(done.atom, e.Out)
}

// edited is the outcome of an edit.
type edited struct {
	// atom is untyped so that it has the fields that are stored, and no others.
	atom      *unstructured.Unstructured
	isChanged bool
	remarks   []string
}

func tryEdit(ctx context.Context, kube *cluster, name string, change func(*draft) error, dryRun cmdutil.DryRunStrategy) (edited, error) {
	before, stored, err := readForEdit(ctx, kube, name)
	if err != nil {
		return edited{}, err
	}
	after := &draft{Atom: before.DeepCopy(), kube: kube, dryRun: dryRun}
	if err := change(after); err != nil || equality.Semantic.DeepEqual(before, after.Atom) {
		return edited{atom: stored, remarks: after.remarks}, err
	}
	result, err := withChange(stored, before, after.Atom)
	if err != nil {
		return edited{}, err
	}
	patch := client.MergeFromWithOptions(stored, client.MergeFromWithOptimisticLock{})
	switch dryRun {
	case cmdutil.DryRunNone:
		err = kube.Patch(ctx, result, patch)
	case cmdutil.DryRunServer:
		err = kube.Patch(ctx, result, patch, client.DryRunAll)
	}
	if isPaused(before) && isPaused(after.Atom) {
		after.remarkf("%s is paused, so the change waits for `kubectl atom resume %[1]s`", before.Name)
	}
	if tools := gitops.ToolsOf(before); len(tools) > 0 && !after.isRequest {
		after.remarkf("Warning: %s manages %s, and will undo this edit at %s; make it in %s", tools[0], before.Name, tools[0].NextRun(), tools[0].Source())
	}
	return edited{result, true, after.remarks}, err
}

// readForEdit returns one version of an Atom, both typed and as it is stored.
func readForEdit(ctx context.Context, kube *cluster, name string) (*v2.Atom, *unstructured.Unstructured, error) {
	atom, stored := &v2.Atom{}, &unstructured.Unstructured{}
	stored.SetGroupVersionKind(atomKind)
	if err := kube.readAtom(ctx, name, stored); err != nil {
		return nil, nil, err
	}
	if err := kube.Scheme().Convert(stored, atom, nil); err != nil {
		return nil, nil, err
	}
	if set := atom.Spec.StatefulSet; set != nil && set.Malformed != "" {
		return nil, nil, unreadable(atom)
	}
	return atom, stored, nil
}

// unreadable is the error for an Atom with a spec that is Malformed.
func unreadable(atom *v2.Atom) error {
	return fmt.Errorf("cannot read %s: %w; mend it with kubectl edit, or update this plugin", atom.Name, atom.Spec.Mistakes(field.NewPath("spec"))[0])
}

func withChange(stored *unstructured.Unstructured, before, after *v2.Atom) (*unstructured.Unstructured, error) {
	storedJSON, errStored := json.Marshal(stored)
	beforeJSON, errBefore := json.Marshal(before)
	afterJSON, errAfter := json.Marshal(after)
	if err := cmp.Or(errStored, errBefore, errAfter); err != nil {
		return nil, err
	}
	grafted, err := graft.Onto(storedJSON, beforeJSON, afterJSON)
	if err != nil {
		return nil, err
	}
	result := &unstructured.Unstructured{}
	return result, result.UnmarshalJSON(grafted)
}
