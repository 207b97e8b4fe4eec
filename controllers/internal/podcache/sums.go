package podcache

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	resourcehelper "k8s.io/component-helpers/resource"
	"k8s.io/utils/ptr"
)

// scheduling sums a pod's resources as the scheduler does. An API server that
// lacks one of these features leaves its fields empty.
var scheduling = resourcehelper.PodResourcesOptions{
	UseStatusResources: true,
	InPlacePodLevelResourcesVerticalScalingEnabled: true,
	UseDRANodeAllocatableResourceClaimStatus:       true,
}

func sumsOf(pod *corev1.Pod) (requests, limits Resources) {
	pod = withFewInitResources(pod)
	return NewResources(resourcehelper.PodRequests(pod, scheduling)), NewResources(resourcehelper.PodLimits(pod, scheduling))
}

// manyInitContainers is more than any ordinary pod has.
const manyInitContainers = 8

// withFewInitResources returns a pod with the same sums, for which the scheduler's
// library takes linear time: it goes over all the sidecars' resources for each init
// container. All but CPU and memory, which alone can be resized, move to one container.
func withFewInitResources(pod *corev1.Pod) *corev1.Pod {
	if len(pod.Spec.InitContainers) < manyInitContainers {
		return pod
	}
	pod = pod.DeepCopy()
	rest := corev1.ResourceRequirements{
		Requests: takePeaks(pod, func(of *corev1.ResourceRequirements) corev1.ResourceList { return of.Requests }),
		Limits:   takePeaks(pod, func(of *corev1.ResourceRequirements) corev1.ResourceList { return of.Limits }),
	}
	for _, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		held := ptr.Deref(status.Resources, corev1.ResourceRequirements{})
		for _, list := range []corev1.ResourceList{status.AllocatedResources, held.Requests, held.Limits} {
			maps.DeleteFunc(list, isFixed)
		}
	}
	const name = "*" // No real container has it.
	pod.Spec.Containers = append(pod.Spec.Containers, corev1.Container{Name: name, Resources: rest})
	pod.Status.ContainerStatuses = append(pod.Status.ContainerStatuses, corev1.ContainerStatus{Name: name, AllocatedResources: rest.Requests, Resources: &rest})
	return pod
}

// takePeaks removes the fixed resources from each container, and returns the most of each that is in use at once.
func takePeaks(pod *corev1.Pod, listOf func(*corev1.ResourceRequirements) corev1.ResourceList) corev1.ResourceList {
	running, peaks := corev1.ResourceList{}, corev1.ResourceList{}
	for i, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		keepsRunning := i >= len(pod.Spec.InitContainers) || ptr.Deref(container.RestartPolicy, "") == corev1.ContainerRestartPolicyAlways
		list := listOf(&container.Resources)
		for name, quantity := range list {
			if !isFixed(name, quantity) {
				continue
			}
			delete(list, name)
			sum := running[name].DeepCopy()
			if sum.Add(quantity); keepsRunning {
				running[name] = sum
			}
			if peak, found := peaks[name]; !found || sum.Cmp(peak) > 0 {
				peaks[name] = sum
			}
		}
	}
	return peaks
}

func isFixed(name corev1.ResourceName, _ resource.Quantity) bool {
	return name != corev1.ResourceCPU && name != corev1.ResourceMemory
}
