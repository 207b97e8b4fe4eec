package main

import (
	"github.com/spf13/cobra"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/gitops"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/release"
)

func newAbort(c *cli) *cobra.Command {
	e := newEditor(c, "aborted")
	return e.command(&cobra.Command{
		Use:   "abort NAME",
		Short: "End a canary, and return all requests to the stable pods",
		Long: `End a canary, and return all requests to the stable pods.
The spec keeps the new revision, so the Atom is Stalled until you change, undo or retry it.`,
		Example: `  # Stop a bad release, and make the spec say what runs
  kubectl atom abort shop
  kubectl atom undo shop`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error { return e.edit(cmd, args[0], abort) },
	})
}

func abort(atom *draft) error {
	id, err := release.StepID(atom.Atom)
	if err != nil {
		return err
	}
	if tools := gitops.ToolsOf(atom); len(tools) > 0 {
		atom.remarkf("%s manages %s, which stays Stalled until you mend or revert the release in %s", tools[0], atom.Name, tools[0].Source())
	}
	atom.request(v2.AbortAnnotation, id)
	return nil
}
