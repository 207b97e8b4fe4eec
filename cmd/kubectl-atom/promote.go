package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/release"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
)

type promoteOptions struct {
	isFull bool
	// stepID is the step that was first seen. A second try after a conflict must not pass the next one unseen.
	stepID string
}

func newPromote(c *cli) *cobra.Command {
	e, o := newEditor(c, "promoted"), &promoteOptions{}
	cmd := e.command(&cobra.Command{
		Use:   "promote NAME",
		Short: "Let a canary go on from its present step",
		Long: `End the pause of a canary's present step. The step still needs available pods, and its check to pass.
After the last step, the app's own pods roll to the new revision.`,
		Example: `  # Go on to the next step
  kubectl atom promote shop

  # Release to all pods now, with no further step or check
  kubectl atom promote shop --full`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error { return e.edit(cmd, args[0], o.promote) },
	})
	cmd.Flags().BoolVar(&o.isFull, "full", false, "Skip the rest of the canary: its steps, its checks and the wait for its pods.")
	return cmd
}

func (o *promoteOptions) promote(atom *draft) error {
	id, err := release.StepID(atom.Atom)
	if err != nil {
		return err
	}
	switch o.stepID = cmp.Or(o.stepID, id); {
	case id != o.stepID:
		return fmt.Errorf("the canary of %s has just moved on; look at `kubectl atom status %[1]s`, and try again", atom.Name)
	case atom.Annotations[v2.AbortAnnotation] == id:
		return fmt.Errorf("the canary of %s is being aborted; after that, `kubectl atom retry %[1]s` starts it again", atom.Name)
	case o.isFull || atom.Annotations[v2.PromoteAnnotation] == id+v2.PromoteFullSuffix:
		id += v2.PromoteFullSuffix
	default:
		remarkOnStep(atom)
	}
	atom.request(v2.PromoteAnnotation, id)
	return nil
}

// remarkOnStep is for a step that may wait for more than its promotion.
func remarkOnStep(atom *draft) {
	if state := inspect.StateOf(atom.Atom); state.Reason == v2.ReasonCanary {
		atom.remarkf("This ends only the pause; the step still needs available pods, and any check to pass (%s)", state.Message)
	}
}
