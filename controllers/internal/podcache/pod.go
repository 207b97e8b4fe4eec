package podcache

import (
	"maps"
	"slices"
	"strings"
	"time"
	"unique"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	resourcehelper "k8s.io/component-helpers/resource"
	"k8s.io/utils/ptr"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
)

// Pod is all that the controllers read of a pod. It must not be changed.
type Pod struct {
	Namespace, Name string
	UID             types.UID
	ResourceVersion string
	// Created is in seconds since the epoch.
	Created int64

	Labels Labels
	// Record is the value of PodLabeler's annotation.
	Record string

	Node             string
	Requests, Limits Resources

	Terminating, Finished, Ready bool
	// Expendable is true if a pod of ordinary priority may preempt this one.
	Expendable bool

	seen    time.Duration
	shared  unique.Handle[shared]
	failure unique.Handle[Failure]
}

// shared is what the pods of one template have in common.
type shared struct {
	controller Controller
	ports      Ports
}

// Controller identifies a pod's controller. It is zero for a bare pod.
type Controller struct {
	schema.GroupKind
	Name string
	UID  types.UID
	// Deployment names the Deployment behind a ReplicaSet, if there is one.
	Deployment string
}

// scheduling sums a pod's resources as the scheduler does. An API server that
// lacks one of these features leaves its fields empty.
var scheduling = resourcehelper.PodResourcesOptions{
	UseStatusResources: true,
	InPlacePodLevelResourcesVerticalScalingEnabled: true,
	UseDRANodeAllocatableResourceClaimStatus:       true,
}

// Slim returns what is kept of a pod.
func Slim(pod *corev1.Pod) *Pod {
	summable := withFewInitResources(pod)
	return &Pod{
		Namespace:       unique.Make(pod.Namespace).Value(),
		Name:            pod.Name,
		UID:             pod.UID,
		ResourceVersion: pod.ResourceVersion,
		Created:         pod.CreationTimestamp.Unix(),
		Labels:          NewLabels(pod.Labels),
		Record:          pod.Annotations[plv1.RecordAnnotation],
		Node:            unique.Make(pod.Spec.NodeName).Value(),
		Requests:        NewResources(resourcehelper.PodRequests(summable, scheduling)),
		Limits:          NewResources(resourcehelper.PodLimits(summable, scheduling)),
		Terminating:     pod.DeletionTimestamp != nil,
		Finished:        pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed,
		Ready:           condition(pod, corev1.PodReady).Status == corev1.ConditionTrue,
		Expendable:      ptr.Deref(pod.Spec.Priority, 0) < 0,
		seen:            time.Since(epoch),
		shared:          unique.Make(shared{controllerOf(pod), NewPorts(&pod.Spec)}),
		failure:         unique.Make(failureOf(pod)),
	}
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

// epoch lets a pod keep a monotonic time in eight bytes.
var epoch = time.Now()

// Seen returns when this state of the pod arrived.
func (p *Pod) Seen() time.Time { return epoch.Add(p.seen) }

// Controller returns the pod's controller.
func (p *Pod) Controller() Controller { return p.shared.Value().controller }

// Ports returns the ports that the pod declares.
func (p *Pod) Ports() Ports { return p.shared.Value().ports }

// Failure returns what keeps the pod from running.
func (p *Pod) Failure() Failure { return p.failure.Value() }

func controllerOf(pod *corev1.Pod) Controller {
	owner := metav1.GetControllerOfNoCopy(pod)
	if owner == nil {
		return Controller{}
	}
	controller := Controller{GroupKind: schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).GroupKind(), Name: owner.Name, UID: owner.UID}
	if name, found := strings.CutSuffix(owner.Name, "-"+pod.Labels[appsv1.DefaultDeploymentUniqueLabelKey]); found && owner.Kind == "ReplicaSet" {
		controller.Deployment = name
	}
	return controller
}

func condition(pod *corev1.Pod, conditionType corev1.PodConditionType) corev1.PodCondition {
	for _, found := range pod.Status.Conditions {
		if found.Type == conditionType {
			return found
		}
	}
	return corev1.PodCondition{}
}

// GetObjectMeta gives an informer the little metadata that it needs.
func (p *Pod) GetObjectMeta() metav1.Object {
	return &metav1.ObjectMeta{Namespace: p.Namespace, Name: p.Name, UID: p.UID, ResourceVersion: p.ResourceVersion}
}

// GetObjectKind implements runtime.Object.
func (*Pod) GetObjectKind() schema.ObjectKind { return schema.EmptyObjectKind }

// DeepCopyObject implements runtime.Object.
func (p *Pod) DeepCopyObject() runtime.Object { return new(*p) }
