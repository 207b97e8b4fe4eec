package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/human"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/placement"
	"github.com/atom-operator/atom-operator/controllers/atom/fit"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

type fitOptions struct {
	*cli
	input inputFlags
	// requests are those of --cpu and --memory.
	requests corev1.ResourceList
	replicas int32
	// isScaled is true if --replicas is given.
	isScaled bool
	output   dataFormat
}

func newFit(c *cli) *cobra.Command {
	o := &fitOptions{cli: c, requests: corev1.ResourceList{}}
	cmd := &cobra.Command{
		Use:   "fit (NAME | -f FILE|DIR|- | --cpu=CORES --memory=BYTES)",
		Short: "Say how many replicas fit and where, and why not elsewhere",
		Long: `Say how many replicas of an Atom, of the workloads in a file or of a pod of some size the nodes have room for, and why the other nodes have none.

It counts as the warning at admission does, and names what it does not model. Nothing is changed.
The exit code is 0 if the replicas fit, 1 if they do not, and 2 for an error.`,
		Example: `  # Before scaling an Atom
  kubectl atom fit shop --replicas=8

  # Before applying Atoms, Deployments, StatefulSets, Jobs or pods
  kubectl atom fit -f app.yaml

  # Is there room for three pods of this size?
  kubectl atom fit --cpu=2 --memory=4Gi --replicas=3`,
		Args:              takes(cobra.MaximumNArgs(1)),
		ValidArgsFunction: c.completeAtom,
		RunE: func(cmd *cobra.Command, args []string) error {
			o.isScaled = cmd.Flags().Changed("replicas")
			if err := o.validate(args); err != nil {
				return err
			}
			return o.run(cmd.Context(), args)
		},
	}
	o.input.addTo(cmd)
	cmd.Flags().Var(requestFlag{o.requests, corev1.ResourceCPU}, "cpu", "The CPU that a pod requests, such as 500m.")
	cmd.Flags().Var(requestFlag{o.requests, corev1.ResourceMemory}, "memory", "The memory that a pod requests, such as 1Gi.")
	cmd.Flags().Int32Var(&o.replicas, "replicas", 0, "The `number` wanted, in place of the workload's own, or of 1.")
	o.output.addTo(cmd, "")
	return cmd
}

func (o *fitOptions) validate(args []string) error {
	switch {
	case len(args)+min(len(o.input.paths), 1)+min(len(o.requests), 1) != 1:
		return errors.New("give one of these: an Atom's name, -f FILE, or --cpu and --memory")
	case len(args) == 1 && slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(args[0])):
		return fmt.Errorf("%q looks like a file; put -f before it", args[0])
	case o.replicas < 0:
		return errors.New("--replicas: must not be negative")
	default:
		return nil
	}
}

func (o *fitOptions) run(ctx context.Context, args []string) error {
	kube, err := o.connect()
	if err != nil {
		return err
	}
	workloads, err := o.workloads(ctx, kube, args)
	if err != nil {
		return err
	}
	requests, err := kube.noderequests(ctx, labels.Everything())
	if err != nil {
		return err
	}
	var reports []placement.Report
	for _, workload := range workloads {
		if o.isScaled {
			workload.app.Replicas = o.replicas
		}
		placed := fit.Place(workload.app, requests, workload.pods)
		placed.Occupy(requests, workload.app.Replicas)
		if len(reports) > 0 {
			placed.Caveats = append(placed.Caveats, fit.Caveat{What: "which nodes the workloads before it get", MayAdd: true})
		}
		reports = append(reports, placement.ReportOf(workload.name, workload.app, placed))
	}
	return o.print(reports)
}

func (o *fitOptions) workloads(ctx context.Context, kube *cluster, args []string) ([]fitWorkload, error) {
	switch {
	case len(o.requests) > 0:
		pod := &corev1.PodSpec{Containers: []corev1.Container{{Resources: corev1.ResourceRequirements{Requests: o.requests}}}}
		return []fitWorkload{{app: fit.App{Replicas: 1, Pod: pod}}}, nil
	case len(args) == 0:
		return o.workloadsInFiles(ctx, kube)
	}
	atom, err := kube.atom(ctx, args[0])
	if err != nil {
		return nil, err
	}
	if kind, _ := render.WorkloadOf(atom); kind == nil {
		return nil, fmt.Errorf("%s has only CronJobs, and no replicas", atom.Name)
	}
	workload, err := kube.withPods(ctx, atom, atom)
	return []fitWorkload{workload}, err
}

func (o *fitOptions) workloadsInFiles(ctx context.Context, kube *cluster) (workloads []fitWorkload, err error) {
	documents, err := o.input.read(o.cli)
	if err != nil {
		return nil, err
	}
	var others []string
	for _, document := range documents {
		object, err := placement.Decode(document)
		if err != nil {
			return nil, err
		}
		if object == nil {
			others = append(others, document.String())
			continue
		}
		workload, err := o.workloadOf(ctx, kube, object)
		if err != nil {
			return nil, document.Wrap(err)
		}
		workload.name = document.String()
		workloads = append(workloads, workload)
	}
	if len(workloads) == 0 {
		return nil, errors.New("nothing in the input has replicas; give an Atom, Deployment, StatefulSet, ReplicaSet, Job, CronJob or Pod")
	}
	if len(others) > 0 {
		const maxNames = 5
		o.remarkf("Passed over: %s", human.List(others, maxNames))
	}
	return workloads, nil
}

func (o *fitOptions) workloadOf(ctx context.Context, kube *cluster, object client.Object) (fitWorkload, error) {
	object.SetNamespace(cmp.Or(object.GetNamespace(), kube.namespace))
	if chosen := *o.kube.Namespace; chosen != "" && chosen != object.GetNamespace() {
		return fitWorkload{}, fmt.Errorf("metadata.namespace: is %s, but --namespace is %s", object.GetNamespace(), chosen)
	}
	kube = &cluster{kube.WithWatch, kube.config, object.GetNamespace()}
	stored, err := kube.stored(ctx, object)
	if err != nil {
		return fitWorkload{}, err
	}
	return kube.withPods(ctx, object, stored)
}

func (o *fitOptions) print(reports []placement.Report) (err error) {
	if o.output != "" {
		err = o.output.print(o.Out, reports)
	} else {
		_, err = fmt.Fprint(o.Out, placement.Text(reports))
	}
	if err == nil && slices.ContainsFunc(reports, func(report placement.Report) bool { return !report.Fits }) {
		return exitNo
	}
	return err
}
