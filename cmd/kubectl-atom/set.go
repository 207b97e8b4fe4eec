package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/podtemplate"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/release"
)

// allContainers stands for each of them, init containers included.
const allContainers = "*"

func newSet(c *cli) *cobra.Command {
	set := &cobra.Command{
		Use:   "set",
		Short: "Change an app's images or variables",
		Example: `  # Release a new image, and turn on debugging
  kubectl atom set image shop shop:1.5
  kubectl atom set env shop LOG_LEVEL=debug`,
		// Cobra answers a mistyped verb with help and success, unless its parent can run.
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	set.AddCommand(newSetImage(c), newSetEnv(c))
	return set
}

// templatesToSet returns the workload's pod template or, in an Atom that has none, those of the CronJobs.
func templatesToSet(atom *v2.Atom) ([]*corev1.PodTemplateSpec, error) {
	if template := podtemplate.Of(atom); template != nil {
		return []*corev1.PodTemplateSpec{template}, nil
	}
	var templates []*corev1.PodTemplateSpec
	for _, job := range atom.Spec.CronJobs {
		if job.Spec != nil && job.Spec.Malformed != "" {
			return nil, unreadable(atom)
		} else if job.Spec != nil {
			templates = append(templates, &job.Spec.JobTemplate.Spec.Template)
		}
	}
	return templates, nil
}

func remarkOnCanary(atom *draft) {
	if release.PhaseOf(atom.Atom) == v2.RolloutCanary {
		atom.remarkf("%s has a canary at step %d, which a change of the revision replaces", atom.Name, atom.Status.Rollout.Step)
	}
}

// containersNamed returns at least one container, or an error that lists those there are.
func containersNamed(name string, templates []*corev1.PodTemplateSpec) (found []*corev1.Container, _ error) {
	var names []string
	for _, container := range podtemplate.Containers(templates...) {
		if name == allContainers || name == container.Name {
			found = append(found, container)
		}
		if !slices.Contains(names, container.Name) {
			names = append(names, container.Name)
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("there is no container %q; the Atom has %s", name, strings.Join(names, ", "))
	}
	return found, nil
}
