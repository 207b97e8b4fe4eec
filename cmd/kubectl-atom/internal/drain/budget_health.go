package drain

import (
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// failingReasons are those for which a container waits until somebody mends something.
var failingReasons = sets.New("CrashLoopBackOff", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName", "CreateContainerConfigError")

// leastHealthy allows for a status that lags: behind another's eviction, or behind pods that are under a second budget too.
func (c *coverage) leastHealthy() int32 {
	healthy := min(c.Status.CurrentHealthy, c.Status.DesiredHealthy+c.Status.DisruptionsAllowed)
	if c.needsPods() {
		healthy = min(healthy, count(c.Pods.Items, func(pod corev1.Pod) bool { return isHealthy(&pod) }))
	}
	return healthy
}

// mostHealthy bounds how many healthy pods the budget could come to have.
func (c *coverage) mostHealthy(isStranded func(*corev1.Pod) bool) int32 {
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
		case isFinished(pod) || isTerminating(pod) || isStranded(pod):
		case !isHealthy(pod) && !isFailing(pod) && controllerNameOf(pod).Kind == "StatefulSet" && c.expectsOnlyThoseThatExist():
			// Any number may be waiting for their turn behind it.
			return math.MaxInt32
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

// expectsOnlyThoseThatExist is false for a budget that expects the replicas of its pods' controllers.
func (c *coverage) expectsOnlyThoseThatExist() bool {
	return c.Spec.MinAvailable != nil && c.Spec.MinAvailable.Type == intstr.Int
}

// missing bounds how many of the budget's pods have yet to be made.
func (c *coverage) missing() int32 {
	if !c.expectsOnlyThoseThatExist() {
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
