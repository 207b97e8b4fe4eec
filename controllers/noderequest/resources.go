package noderequest

import (
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/sets"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// maxResources keeps a status far below what etcd can store, whatever pods ask for.
const maxResources = 256

var standardResources = []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory, corev1.ResourcePods, corev1.ResourceEphemeralStorage}

func allocatable(node *corev1.Node) corev1.ResourceList {
	if len(node.Status.Allocatable) == 0 {
		return node.Status.Capacity
	}
	return node.Status.Allocatable
}

// setResources fills in Resources and Reclaimable.
func setResources(status *nrv1.NoderequestStatus, allocatable corev1.ResourceList, pods []*podcache.Pod) (omitted int) {
	requested, limits, reclaimable := corev1.ResourceList{corev1.ResourceCPU: {}, corev1.ResourceMemory: {}}, corev1.ResourceList{}, corev1.ResourceList{}
	var count, makingWay int64
	for _, pod := range pods {
		if pod.Finished {
			continue
		}
		pod.Requests.AddTo(requested)
		pod.Limits.AddTo(limits)
		if count++; pod.MakesWay() {
			pod.Requests.AddTo(reclaimable)
			makingWay++
		}
	}
	requested[corev1.ResourcePods] = *resource.NewQuantity(count, resource.DecimalSI)
	reclaimable[corev1.ResourcePods] = *resource.NewQuantity(makingWay, resource.DecimalSI)

	names := sets.KeySet(allocatable).Union(sets.KeySet(requested)).Union(sets.KeySet(limits))
	status.Resources, status.Reclaimable = map[corev1.ResourceName]nrv1.ResourceStatus{}, corev1.ResourceList{}
	for _, name := range shown(names, allocatable, requested) {
		offered := podcache.Printable(allocatable[name])
		free := offered.DeepCopy()
		if free.Sub(requested[name]); free.Sign() < 0 {
			free = resource.Quantity{}
		}
		status.Resources[name] = nrv1.ResourceStatus{
			Requested:   podcache.Printable(requested[name]),
			Limits:      podcache.Printable(limits[name]),
			Allocatable: offered,
			Free:        podcache.Printable(free),
			Percent:     percent(name, requested[name], offered),
		}
		if amount := podcache.Printable(reclaimable[name]); !amount.IsZero() {
			status.Reclaimable[name] = amount
		}
	}
	return len(names) - len(status.Resources)
}

// shown picks the resources for the status, so that no pod's inventions can crowd out what the Node has.
func shown(names sets.Set[corev1.ResourceName], allocatable, requested corev1.ResourceList) (picked []corev1.ResourceName) {
	var standard, inUse, offered, others []corev1.ResourceName
	for name := range names {
		_, isOffered := allocatable[name]
		_, isRequested := requested[name]
		switch {
		case slices.Contains(standardResources, name):
			standard = append(standard, name)
		case isOffered && isRequested:
			inUse = append(inUse, name)
		case isOffered:
			offered = append(offered, name)
		default:
			others = append(others, name)
		}
	}
	for _, group := range [][]corev1.ResourceName{standard, inUse, offered, others} {
		slices.Sort(group)
		for _, name := range group {
			// The API server lets a Node give a resource any text for a name.
			if len(picked) < maxResources && len(content.IsLabelKey(string(name))) == 0 {
				picked = append(picked, name)
			}
		}
	}
	return picked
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
