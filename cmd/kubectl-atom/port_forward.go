package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/kubectl/pkg/cmd/portforward"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/ports"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

type portForwardOptions struct {
	*cli
	addresses []string
}

func newPortForward(c *cli) *cobra.Command {
	o := &portForwardOptions{cli: c}
	cmd := &cobra.Command{
		Use:   "port-forward NAME [[LOCAL:]REMOTE...]",
		Short: "Forward local ports to one of an app's pods",
		Long: `Forward local ports to a ready pod of an app, until it ends or you interrupt.

REMOTE is the number or name of a port of the Atom's Services or, failing that, of the pod. The default is the first.
LOCAL defaults to the same number. Unless you typed that number, one below 1024 has 8000 added.`,
		Example: `  # Reach the Service's port 80 at localhost:8080
  kubectl atom port-forward shop

  # Reach the port "metrics" at localhost:9000, and port 80 at any free port
  kubectl atom port-forward shop 9000:metrics :80`,
		ValidArgsFunction: c.completeAtom,
		Args:              takes(cobra.MinimumNArgs(1)),
		RunE:              func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), args[0], args[1:]) },
	}
	cmd.Flags().StringSliceVar(&o.addresses, "address", []string{"localhost"}, "The addresses to listen on")
	return cmd
}

func (o *portForwardOptions) run(ctx context.Context, name string, asked []string) error {
	kube, atom, err := o.connectTo(ctx, name)
	if err != nil {
		return err
	}
	pod, err := o.podToEnter(ctx, kube, atom)
	if err != nil {
		return err
	}
	served, err := servicePorts(ctx, kube, atom, pod)
	if err != nil {
		return err
	}
	if len(asked) == 0 {
		asked = []string{""}
	}
	forward := portforward.NewDefaultPortForwardOptions(o.IOStreams)
	for _, port := range asked {
		resolved, err := ports.Resolve(port, served, pod)
		if err != nil {
			return err
		}
		forward.Ports = append(forward.Ports, resolved)
	}
	core, err := corev1client.NewForConfig(kube.config)
	if err != nil {
		return err
	}
	forward.Config, forward.PodClient, forward.RESTClient = kube.config, core, core.RESTClient()
	forward.Namespace, forward.PodName, forward.Address, forward.StopChannel = pod.Namespace, pod.Name, o.addresses, make(chan struct{})
	return forward.RunPortForwardContext(ctx)
}

// servicePorts returns those of the Atom's Services that lead to the pod, with spec.service first.
func servicePorts(ctx context.Context, kube *cluster, atom *v2.Atom, pod *corev1.Pod) (served []corev1.ServicePort, err error) {
	var services corev1.ServiceList
	err = kube.List(ctx, &services, client.InNamespace(atom.Namespace), client.MatchingLabels{v2.NameLabel: render.Mark(atom.Name)})
	for _, service := range services.Items {
		switch selector := service.Spec.Selector; {
		case len(selector) == 0 || !labels.SelectorFromSet(selector).Matches(labels.Set(pod.Labels)):
		case service.Name == render.ServiceName(atom):
			served = slices.Concat(service.Spec.Ports, served)
		default:
			served = append(served, service.Spec.Ports...)
		}
	}
	return served, err
}
