package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	kubectlenv "k8s.io/kubectl/pkg/cmd/set/env"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/release"
)

type setEnvOptions struct {
	editor
	container string
}

func newSetEnv(c *cli) *cobra.Command {
	o := &setEnvOptions{editor: newEditor(c, "env updated")}
	cmd := o.command(&cobra.Command{
		Use:   "env NAME KEY=VALUE... KEY-...",
		Short: "Set or remove an app's environment variables",
		Long: `Set or remove an app's environment variables.

A variable keeps its place, and a new one comes last. In an Atom that has only CronJobs,
their containers are changed. Everyone who may view the Atom can read the values.`,
		Example: `  # Set one variable and remove another, in every container
  kubectl atom set env shop LOG_LEVEL=debug PROXY-

  # Set one in the container "web"
  kubectl atom set env shop -c web WORKERS=4`,
		Args: takes(cobra.MinimumNArgs(2)),
		RunE: o.run,
	})
	cmd.Flags().StringVarP(&o.container, "container", "c", allContainers, "The container to change, or * for all, init containers included.")
	return cmd
}

func (o *setEnvOptions) run(cmd *cobra.Command, args []string) error {
	if slices.Contains(args, "-") {
		// kubectl's reader cuts a value at its first "#".
		return errors.New("variables are not read from stdin; give each as KEY=VALUE")
	}
	set, remove, _, err := kubectlenv.ParseEnv(args[1:], nil)
	if err != nil {
		return err
	}
	return o.edit(cmd, args[0], func(atom *draft) error {
		templates, err := templatesToSet(atom.Atom)
		if err != nil {
			return err
		}
		if rollback := atom.Status.Rollback; rollback != nil {
			atom.remarkf("Warning: %s was rolled back, so a change tries the failed template (%s) again; `kubectl atom undo` goes back to the one that runs",
				atom.Name, rollback.FailedImage)
		}
		if release.PhaseOf(atom.Atom) == v2.RolloutFailed {
			atom.remarkf("Warning: the spec of %s has a revision that failed, so a change tries that again; `kubectl atom undo` goes back to the one that runs", atom.Name)
		}
		remarkOnCanary(atom)
		containers, err := containersNamed(o.container, templates)
		for _, container := range containers {
			container.Env = withVariables(container.Env, set, remove)
		}
		return err
	})
}

// withVariables keeps the order, since a value can refer only to the variables before it.
func withVariables(variables, set []corev1.EnvVar, remove []string) []corev1.EnvVar {
	for _, wanted := range set {
		isNew := true
		for i := range variables {
			if variables[i].Name == wanted.Name {
				variables[i], isNew = wanted, false
			}
		}
		if isNew {
			variables = append(variables, wanted)
		}
	}
	return slices.DeleteFunc(variables, func(variable corev1.EnvVar) bool { return slices.Contains(remove, variable.Name) })
}
