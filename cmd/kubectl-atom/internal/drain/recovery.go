package drain

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// failingReasons are those for which a container waits until somebody mends something.
var failingReasons = sets.New("CrashLoopBackOff", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName", "CreateContainerConfigError")

// mostHealthy bounds how many healthy pods the budget could come to have.
func (c *coverage) mostHealthy(stranded sets.Set[string]) int32 {
	evicted, held := sets.Set[string]{}, sets.Set[string]{}
	for _, e := range c.evictions {
		evicted.Insert(e.Name)
	}
	for _, e := range c.unready {
		held.Insert(e.Name)
	}
	healthy, onceLetGo := c.missing(), int32(0)
	for i := range c.Pods.Items {
		switch pod := &c.Pods.Items[i]; {
		case isFinished(pod) || isTerminating(pod) || stranded.Has(nameOf(pod)):
		case isHealthy(pod) || !isFailing(pod):
			healthy++
		case held.Has(pod.Name):
			onceLetGo++
		case evicted.Has(pod.Name):
			healthy++
		}
	}
	if healthy = max(healthy, c.Status.CurrentHealthy); c.letsUnreadyGo(healthy) {
		healthy += onceLetGo
	}
	return healthy
}

// missing bounds how many of the budget's pods have yet to be made.
func (c *coverage) missing() int32 {
	// With a whole number for minAvailable, the expected pods are those that exist. Otherwise they are the controllers' replicas.
	if c.Spec.MinAvailable == nil || c.Spec.MinAvailable.Type != intstr.Int {
		return max(0, c.Status.ExpectedPods-count(c.Pods.Items, func(pod corev1.Pod) bool {
			return !isFinished(&pod) && !isTerminating(&pod) && controllerNameOf(&pod) != ControllerName{}
		}))
	}
	missing := count(c.Pods.Items, func(pod corev1.Pod) bool { return isTerminating(&pod) })
	controllers := sets.Set[client.Object]{}
	for _, e := range c.evictions {
		controllers.Insert(e.controller)
	}
	for controller := range controllers {
		missing += max(0, missingPods(controller))
	}
	return missing
}

func isFailing(pod *corev1.Pod) bool {
	return slices.ContainsFunc(slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses), func(status corev1.ContainerStatus) bool {
		return status.State.Waiting != nil && failingReasons.Has(status.State.Waiting.Reason)
	})
}
