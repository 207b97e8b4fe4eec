package main

import (
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

func newRetry(c *cli) *cobra.Command {
	e := newEditor(c, "retried")
	return e.command(&cobra.Command{
		Use:   "retry NAME",
		Short: "Try a rollout again that failed and was rolled back",
		Example: `  # Try again, now that the image has been pushed
  kubectl atom retry shop
  kubectl atom status shop --watch`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error { return e.edit(cmd, args[0], retryRollout) },
	})
}

func retryRollout(atom *draft) error {
	if atom.Status.Rollback == nil {
		atom.remarkf("%s has not been rolled back, so there is nothing to retry", atom.Name)
		return nil
	}
	metav1.SetMetaDataAnnotation(&atom.ObjectMeta, v2.RetryAnnotation, time.Now().UTC().Format(time.RFC3339Nano))
	return nil
}
