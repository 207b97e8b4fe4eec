package localcluster

import (
	"context"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"
)

// restartControllerManager starts the controller manager, in place of any that runs, and waits until it works.
// A new one knows every CRD at once, where a running garbage collector looks for them only every 30 seconds.
func (c *Cluster) restartControllerManager(ctx context.Context) (err error) {
	c.end(c.controllerManager)
	c.controllerManager, err = c.run(c.component("kube-controller-manager",
		"--controllers="+strings.Join(c.controllers(), ",")))
	if err != nil {
		return err
	}

	if err := c.awaitGarbageCollector(ctx); err != nil {
		return err
	}
	return c.Await(ctx, "the default ServiceAccount", func(ctx context.Context) error {
		_, err := c.client.CoreV1().ServiceAccounts(metav1.NamespaceDefault).Get(ctx, "default", metav1.GetOptions{})
		return err
	})
}

func (c *Cluster) controllers() []string {
	controllers := []string{
		"clusterrole-aggregation", "daemonset", "deployment", "disruption", "endpointslice", "garbagecollector", "job",
		"namespace", "replicaset", "replicationcontroller", "resourcequota", "serviceaccount", "statefulset",
	}
	if c.options.SimulatedNodes > 0 {
		// These would taint the Nodes, and delete the Pods, that tests make by hand.
		controllers = append(controllers, "nodelifecycle", "podgc")
	}
	if c.options.ClaimsAndCronJobs {
		controllers = append(controllers, "cronjob", "persistentvolume-binder", "pv-protection", "pvc-protection")
	}
	return controllers
}

// component returns the command for the controller manager or the scheduler: alone, unthrottled and serving nothing.
func (c *Cluster) component(name string, args ...string) Command {
	return Command{
		Name: name,
		Path: c.options.Program(name),
		Args: append([]string{
			"--kubeconfig=" + c.Kubeconfig,
			"--leader-elect=false",
			"--secure-port=0",
			"--kube-api-qps=1000",
			"--kube-api-burst=2000",
		}, args...),
	}
}

// awaitGarbageCollector leaves some garbage and waits for it to go.
// The collector starts deleting once it watches every kind that it has discovered.
func (c *Cluster) awaitGarbageCollector(ctx context.Context) error {
	configMaps := c.client.CoreV1().ConfigMaps(metav1.NamespaceSystem)
	garbage, err := configMaps.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{
		GenerateName:    "garbage-",
		OwnerReferences: []metav1.OwnerReference{{APIVersion: "v1", Kind: "ConfigMap", Name: "gone", UID: uuid.NewUUID()}},
	}}, metav1.CreateOptions{})
	if err != nil {
		return fmt.Errorf("making a ConfigMap for the garbage collector: %w", err)
	}

	return c.Await(ctx, "the garbage collector", func(ctx context.Context) error {
		switch _, err := configMaps.Get(ctx, garbage.Name, metav1.GetOptions{}); {
		case apierrors.IsNotFound(err):
			return nil
		case err != nil:
			return err
		default:
			return errors.New("a ConfigMap whose owner is gone still exists")
		}
	})
}
