package noderequest

import (
	"math"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/sets"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// statusOf adds up the pods, which must be in the API server's order: a sum is
// spelled in the unit of its first term, and kubectl adds in that order too.
func statusOf(request *nrv1.Noderequest, node *corev1.Node, pods []*podcache.Pod, now time.Time) nrv1.NoderequestStatus {
	status := nrv1.NoderequestStatus{ObservedGeneration: request.Generation, Conditions: slices.Clone(request.Status.Conditions)}
	if node.UID == "" {
		conditions.Set(&status.Conditions, request.Generation, conditions.New(conditions.Stalled, nrv1.ReasonNodeNotFound,
			"there is no Node named %s; the operator makes a Noderequest for each Node, so this one can be deleted", request.Name), now)
		return status
	}
	conditions.Set(&status.Conditions, request.Generation, conditions.New(conditions.Ready, nrv1.ReasonCounted, "the Node's pods are counted"), now)

	status.Resources = resourcesOf(allocatable(node), pods)
	cpu, memory := status.Resources[corev1.ResourceCPU], status.Resources[corev1.ResourceMemory]
	status.NodeName = node.Name
	status.NodeCPU, status.NodeCPURate = cpu.Requested.String(), strconv.Itoa(int(cpu.Percent))
	status.NodeMem, status.NodeMemRate = memory.Requested.String(), strconv.Itoa(int(memory.Percent))
	return status
}

func allocatable(node *corev1.Node) corev1.ResourceList {
	if len(node.Status.Allocatable) == 0 {
		return node.Status.Capacity
	}
	return node.Status.Allocatable
}

func resourcesOf(allocatable corev1.ResourceList, pods []*podcache.Pod) map[corev1.ResourceName]nrv1.ResourceStatus {
	requested, limits := corev1.ResourceList{corev1.ResourceCPU: {}, corev1.ResourceMemory: {}}, corev1.ResourceList{}
	var count int64
	for _, pod := range pods {
		if !pod.Finished {
			pod.Requests.AddTo(requested)
			pod.Limits.AddTo(limits)
			count++
		}
	}
	requested[corev1.ResourcePods] = *resource.NewQuantity(count, resource.DecimalSI)

	resources := map[corev1.ResourceName]nrv1.ResourceStatus{}
	for name := range sets.KeySet(allocatable).Union(sets.KeySet(requested)).Union(sets.KeySet(limits)) {
		free := allocatable[name].DeepCopy()
		if free.Sub(requested[name]); free.Sign() < 0 {
			free = resource.Quantity{}
		}
		resources[name] = nrv1.ResourceStatus{
			Requested:   podcache.Printable(requested[name]),
			Limits:      podcache.Printable(limits[name]),
			Allocatable: allocatable[name],
			Free:        podcache.Printable(free),
			Percent:     percent(name, requested[name], allocatable[name]),
		}
	}
	return resources
}

// percent does kubectl's floating-point arithmetic step for step, so that the
// two agree where it rounds down: 290m of 1 CPU is 28.
func percent(name corev1.ResourceName, requested, allocatable resource.Quantity) int32 {
	scale := resource.Scale(0)
	if name == corev1.ResourceCPU {
		scale = resource.Milli
	}
	whole := scaled(allocatable, scale)
	if whole <= 0 {
		return 0
	}
	return int32(min(scaled(requested, scale)/whole*100, math.MaxInt32))
}

// scaled is ScaledValue without its overflow.
func scaled(quantity resource.Quantity, scale resource.Scale) float64 {
	if approximate := quantity.AsApproximateFloat64() / math.Pow10(int(scale)); approximate >= 1<<62 {
		return min(approximate, math.MaxFloat64)
	}
	return float64(quantity.ScaledValue(scale))
}
