package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/labels"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/capacity"
)

type capacityOptions struct {
	*cli
	selector, by, sortBy string
	resources            []string
	output               dataFormat
}

func newCapacity(c *cli) *cobra.Command {
	o := &capacityOptions{cli: c}
	cmd := &cobra.Command{
		Use:   "capacity",
		Short: "Show how full the nodes are, and the largest pod that still fits",
		Long: `Show what is requested of each node and in total, what is free, and the largest pod that still fits on one node.

A node that is not ready, is cordoned or has no pod slot left does not count as free. The room on tainted nodes is shown apart.
It reads only Noderequests.`,
		Example: `  # Each node, the fullest first
  kubectl atom capacity --sort-by=cpu

  # Each zone
  kubectl atom capacity --by=topology.kubernetes.io/zone

  # Where GPUs are free
  kubectl atom capacity -l pool=gpu --resource=nvidia.com/gpu --sort-by=nvidia.com/gpu.free`,
		Args:              takes(cobra.NoArgs),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context()) },
	}
	cmd.Flags().StringVarP(&o.selector, "selector", "l", "", "Only the nodes with these `labels`, such as pool=gpu.")
	cmd.Flags().StringVar(&o.by, "by", "", "Add the nodes up by this `label`.")
	cmd.Flags().StringSliceVar(&o.resources, "resource", []string{"cpu", "memory"}, "The `resources` to show, such as pods or nvidia.com/gpu.")
	cmd.Flags().StringVar(&o.sortBy, "sort-by", capacity.ByName, "The `order`: name, RESOURCE for the fullest first, or RESOURCE.free for the most free first.")
	o.output.addTo(cmd, "")
	utilruntime.Must(errors.Join(
		cmd.RegisterFlagCompletionFunc("by", c.completeNodeLabel),
		cmd.RegisterFlagCompletionFunc("resource", c.completeResource),
		cmd.RegisterFlagCompletionFunc("sort-by", func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
			return startingWith(typed, capacity.Orders(o.resourceNames()))
		}),
	))
	return cmd
}

func (o *capacityOptions) resourceNames() (names []corev1.ResourceName) {
	for _, name := range o.resources {
		if !slices.Contains(names, corev1.ResourceName(name)) {
			names = append(names, corev1.ResourceName(name))
		}
	}
	return names
}

func (o *capacityOptions) complete() (options capacity.Options, err error) {
	options = capacity.Options{Resources: o.resourceNames(), By: o.by}
	if len(options.Resources) == 0 {
		return options, errors.New("--resource: name at least one, such as cpu")
	}
	if o.by != "" && len(content.IsLabelKey(o.by)) > 0 {
		return options, fmt.Errorf("--by: %q is not a label's key, such as %s", o.by, corev1.LabelTopologyZone)
	}
	if options.Order, err = capacity.ParseOrder(o.sortBy, options.Resources); err != nil {
		return options, fmt.Errorf("--sort-by: %w; --resource adds others", err)
	}
	return options, nil
}

func (o *capacityOptions) run(ctx context.Context) error {
	options, err := o.complete()
	if err != nil {
		return err
	}
	selector, err := labels.Parse(o.selector)
	if err != nil {
		return fmt.Errorf("--selector: %w", err)
	}
	kube, err := o.connect()
	if err != nil {
		return err
	}
	requests, err := kube.noderequests(ctx, selector)
	if err != nil {
		return err
	}
	report, err := capacity.Of(requests, options)
	if err != nil {
		return fmt.Errorf("--resource: %w", err)
	}
	if len(report.Groups) == 1 && report.Groups[0].Value == nil {
		o.remarkf("No node has the label %s.", o.by)
	}
	if o.output != "" {
		return o.output.print(o.Out, report)
	}
	_, err = fmt.Fprint(o.Out, report.Text())
	return err
}
