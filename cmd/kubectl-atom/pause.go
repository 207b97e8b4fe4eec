package main

import (
	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

func newPause(c *cli) *cobra.Command {
	e := newEditor(c, "paused")
	return e.command(&cobra.Command{
		Use:   "pause NAME",
		Short: "Stop the operator from updating or repairing an app",
		Example: `  # Edit a child by hand during an incident
  kubectl atom pause shop
  kubectl edit deployment/shop`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error { return e.edit(cmd, args[0], pause) },
	})
}

func pause(atom *draft) error {
	metav1.SetMetaDataAnnotation(&atom.ObjectMeta, v2.PausedAnnotation, "true")
	return nil
}

func isPaused(atom *v2.Atom) bool { return atom.Annotations[v2.PausedAnnotation] == "true" }
