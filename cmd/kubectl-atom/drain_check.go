package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/drain"
)

type drainCheckOptions struct {
	*cli
	drain.Options
	selector string
	output   dataFormat
}

func newDrainCheck(c *cli) *cobra.Command {
	o := &drainCheckOptions{cli: c}
	cmd := &cobra.Command{
		Use:   "drain-check (NODE... | -l SELECTOR)",
		Short: "Say whether a drain would finish, and what stands in its way",
		Long: `Say whether "kubectl drain --ignore-daemonsets" would finish, with every evicted
pod running again on another node. It changes nothing.

It names the budgets that would block, the pods that would have nowhere to go,
and the bare pods and local data that would be lost. It exits with 0 for yes,
1 for no, and 3 if it cannot tell.

It assumes that a replacement which gets a node becomes Ready, and that nothing
else changes meanwhile.`,
		Example: `  # Drain a node only if that would finish
  kubectl atom drain-check node-1 && kubectl drain node-1 --ignore-daemonsets

  # Could a whole zone go, scratch data and all?
  kubectl atom drain-check -l topology.kubernetes.io/zone=eu-1a --delete-emptydir-data`,
		ValidArgsFunction: c.completeNode,
		RunE:              o.run,
	}
	cmd.Flags().StringVarP(&o.selector, "selector", "l", "", "Check a drain of all nodes with these `labels`.")
	cmd.Flags().BoolVar(&o.Force, "force", false, "Accept the loss of pods that have no controller, as kubectl drain does.")
	cmd.Flags().BoolVar(&o.DeleteEmptyDirData, "delete-emptydir-data", false, "Accept the loss of emptyDir volumes, as kubectl drain does.")
	cmd.Flags().Bool("ignore-daemonsets", true, "Always assumed; it is taken so that kubectl drain's flags can be pasted.")
	o.output.addTo(cmd, "")
	return cmd
}

func (o *drainCheckOptions) run(cmd *cobra.Command, names []string) error {
	selector, err := labels.Parse(o.selector)
	if err != nil {
		return fmt.Errorf("--selector: %w", err)
	}
	if selector.Empty() == (len(names) == 0) {
		return errors.New("give either the names of nodes or --selector")
	}
	kube, err := o.connect()
	if err != nil {
		return err
	}
	snapshot, err := kube.readForDrain(cmd.Context(), names, selector)
	if apierrors.IsForbidden(err) {
		return fmt.Errorf("%w; drain-check reads nodes, and the pods, workloads, budgets and volumes of every namespace", err)
	} else if err != nil {
		return err
	}
	report, err := kube.checkDrain(cmd.Context(), snapshot, o.Options)
	if err != nil {
		return err
	}
	if o.output != "" {
		err = o.output.print(o.Out, report)
	} else {
		_, err = io.WriteString(o.Out, report.Text())
	}
	switch {
	case err != nil || report.Verdict == drain.Yes:
		return err
	case report.Verdict == drain.No:
		return exitNo
	default:
		return exitCannotTell
	}
}
