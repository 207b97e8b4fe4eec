package main

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/podtemplate"
)

type scaleOptions struct {
	editor
	replicas string
}

func newScale(c *cli) *cobra.Command {
	o := &scaleOptions{editor: newEditor(c, "scaled")}
	cmd := o.command(&cobra.Command{
		Use:   "scale NAME (COUNT | --replicas=COUNT)",
		Short: "Set the number of an app's pods",
		Example: `  # Run three pods
  kubectl atom scale shop 3

  # Ask the cluster whether eight would fit
  kubectl atom scale shop --replicas=8 --dry-run=server`,
		Args: takes(cobra.RangeArgs(1, 2)),
		RunE: o.run,
	})
	cmd.Flags().StringVar(&o.replicas, "replicas", "", "The `count` of pods to run.")
	return cmd
}

func (o *scaleOptions) run(cmd *cobra.Command, args []string) error {
	counts := args[1:]
	if cmd.Flags().Changed("replicas") {
		counts = append(counts, o.replicas)
	}
	if len(counts) != 1 {
		return errors.New("give the number of pods once, after the name or as --replicas")
	}
	count, err := strconv.ParseInt(counts[0], 10, 32)
	if err != nil || count < 0 {
		return fmt.Errorf("%q is not a number of pods", counts[0])
	}
	replicas := int32(count)
	return o.edit(cmd, args[0], func(atom *draft) error { return scale(atom, replicas) })
}

func scale(atom *draft, replicas int32) error {
	switch spec := &atom.Spec; {
	case podtemplate.Of(atom.Atom) == nil:
		return fmt.Errorf("%s has only CronJobs, and so nothing to scale", atom.Name)
	case spec.Autoscaling != nil:
		return fmt.Errorf("an autoscaler sets the number of pods of %s; change minReplicas and maxReplicas in spec.autoscaling, or remove that field", atom.Name)
	case spec.StatefulSet == nil:
		spec.Deployment.Replicas = &replicas
	default:
		spec.StatefulSet.Replicas = &replicas
		// After `kubectl scale` the mirror is the one that counts, and statefulSet.replicas may have the number already.
		if spec.Deployment.Replicas != nil {
			spec.Deployment.Replicas = &replicas
		}
	}
	return nil
}
