package main

import (
	"time"

	"github.com/spf13/cobra"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/release"
)

func newRetry(c *cli) *cobra.Command {
	e := newEditor(c, "retried")
	return e.command(&cobra.Command{
		Use:   "retry NAME",
		Short: "Try a revision again that failed, was aborted or was rolled back",
		Example: `  # Try again, now that the image has been pushed
  kubectl atom retry shop
  kubectl atom status shop --watch`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error { return e.edit(cmd, args[0], retryRollout) },
	})
}

func retryRollout(atom *draft) error {
	if atom.Status.Rollback == nil && release.PhaseOf(atom.Atom) != v2.RolloutFailed {
		atom.remarkf("%s has neither been rolled back nor failed in spec.rollout, so there is nothing to retry", atom.Name)
		return nil
	}
	atom.request(v2.RetryAnnotation, time.Now().UTC().Format(time.RFC3339Nano))
	return nil
}
