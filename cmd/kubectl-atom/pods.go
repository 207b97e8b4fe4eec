package main

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/kubectl/pkg/util/podutils"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/release"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// appPods describes the pods of the live workload, which after a rollback, or while spec.rollout holds a revision, are not the spec's.
func (c *cluster) appPods(ctx context.Context, atom *v2.Atom) (inspect.Pods, error) {
	kind, name := render.WorkloadOf(atom)
	if kind == nil {
		return inspect.Pods{}, fmt.Errorf("%s has only CronJobs, and no pods of its own", atom.Name)
	}
	live := kind.New()
	err := c.Get(ctx, c.key(name), live)
	switch {
	case apierrors.IsNotFound(err) && release.IsHeld(atom):
		return inspect.Pods{}, fmt.Errorf("%s has no %s until spec.rollout.before has succeeded; see kubectl atom status %[1]s", atom.Name, kind.Kind)
	case apierrors.IsNotFound(err) || err == nil && live.GetLabels()[v2.NameLabel] != render.Mark(atom.Name):
		return inspect.Pods{}, fmt.Errorf("%s has no %s of its own; see kubectl atom status %[1]s", atom.Name, kind.Kind)
	case err != nil:
		return inspect.Pods{}, err
	}
	return inspect.PodsOf(live), nil
}

func (c *cluster) listPods(ctx context.Context, selector labels.Selector) (pods []*corev1.Pod, err error) {
	var list corev1.PodList
	err = c.List(ctx, &list, client.InNamespace(c.namespace), client.MatchingLabelsSelector{Selector: selector})
	for i := range list.Items {
		pods = append(pods, &list.Items[i])
	}
	return pods, err
}

// podToEnter chooses a ready pod or, since a broken app needs looking into most, one that at least runs.
func (c *cli) podToEnter(ctx context.Context, kube *cluster, atom *v2.Atom) (*corev1.Pod, error) {
	app, err := kube.appPods(ctx, atom)
	if err != nil {
		return nil, err
	}
	selector, err := metav1.LabelSelectorAsSelector(app.Selector)
	if err != nil {
		return nil, err
	}
	pods, err := kube.listPods(ctx, selector)
	if err != nil {
		return nil, err
	}
	pods = slices.DeleteFunc(pods, func(pod *corev1.Pod) bool {
		return !app.Has(pod) || pod.Status.Phase != corev1.PodRunning || pod.DeletionTimestamp != nil
	})
	if len(pods) == 0 {
		return nil, fmt.Errorf("%s has no running pod; see kubectl atom status %[1]s", atom.Name)
	}
	if i := slices.IndexFunc(pods, podutils.IsPodReady); i >= 0 {
		return pods[i], nil
	}
	c.remarkf("No pod is ready; using %s.", pods[0].Name)
	return pods[0], nil
}

// containerStatus is zero until the kubelet has reported on the container.
func containerStatus(pod *corev1.Pod, name string) corev1.ContainerStatus {
	for _, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses, pod.Status.EphemeralContainerStatuses) {
		if status.Name == name {
			return status
		}
	}
	return corev1.ContainerStatus{}
}
