package main

import (
	"github.com/spf13/cobra"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

func newResume(c *cli) *cobra.Command {
	e := newEditor(c, "resumed")
	return e.command(&cobra.Command{
		Use:   "resume NAME",
		Short: "Let the operator update and repair a paused app again",
		Example: `  # Roll out what has waited, and undo the edits to the children
  kubectl atom resume shop`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error { return e.edit(cmd, args[0], resume) },
	})
}

func resume(atom *draft) error {
	if isPaused(atom.Atom) {
		delete(atom.Annotations, v2.PausedAnnotation)
	}
	if atom.Spec.Deployment.Paused {
		atom.remarkf("spec.deployment.paused still holds back the rollouts of %s", atom.Name)
	}
	return nil
}
