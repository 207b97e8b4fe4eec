// Package fit counts how many of an app's replicas the nodes have room for, for admission and for
// `kubectl atom fit`. It leaves out every constraint that it does not know, so admission errs only towards silence.
package fit

import (
	"maps"
	"math"
	"slices"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	resourcehelper "k8s.io/component-helpers/resource"
	schedulinghelper "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"k8s.io/utils/ptr"

	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// Demand is what one pod asks of a node.
type Demand struct {
	Requests     corev1.ResourceList
	NodeSelector map[string]string
	Affinity     *corev1.Affinity
	Tolerations  []corev1.Toleration
}

// The reasons for which a node is not eligible.
const (
	NotSelected = "not selected"
	NotReady    = "not ready"
	Cordoned    = "cordoned"
	Tainted     = "tainted"
)

func demandOf(spec *corev1.PodSpec) Demand {
	pod := &corev1.Pod{Spec: *spec.DeepCopy()}
	for _, containers := range [][]corev1.Container{pod.Spec.InitContainers, pod.Spec.Containers} {
		for i := range containers {
			// The API server makes a limit the default request.
			requests := corev1.ResourceList{}
			maps.Copy(requests, containers[i].Resources.Limits)
			maps.Copy(requests, containers[i].Resources.Requests)
			containers[i].Resources.Requests = requests
		}
	}
	d := Demand{corev1.ResourceList{corev1.ResourcePods: resource.MustParse("1")}, spec.NodeSelector, spec.Affinity, pod.Spec.Tolerations}
	requests := resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{})
	for name, limit := range ptr.Deref(spec.Resources, corev1.ResourceRequirements{}).Limits {
		// So it does with the pod's own limit, if nothing in the pod has a request.
		if _, isRequested := requests[name]; !isRequested {
			requests[name] = limit
		}
	}
	for _, name := range slices.Sorted(maps.Keys(requests)) {
		if quantity := requests[name]; quantity.Sign() > 0 {
			d.Requests[name] = podcache.Printable(quantity)
			// Many clusters add this at admission, for nodes that are tainted with their device's name.
			d.Tolerations = append(d.Tolerations, corev1.Toleration{Key: string(name), Operator: corev1.TolerationOpExists})
		}
	}
	return d
}

// Filter returns a function that says why a node is not eligible, or nothing if it is.
func (d Demand) Filter() func(*corev1.Node) string {
	affinity := nodeaffinity.GetRequiredNodeAffinity(&corev1.Pod{Spec: corev1.PodSpec{NodeSelector: d.NodeSelector, Affinity: d.Affinity}})
	return func(node *corev1.Node) string {
		switch matches, err := affinity.Match(node); {
		case err == nil && !matches:
			return NotSelected
		case node.Spec.Unschedulable && !d.tolerates(corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule}):
			return Cordoned
		case d.untolerated(node) != nil:
			return Tainted
		default:
			return ""
		}
	}
}

func (d Demand) tolerates(taint corev1.Taint) bool {
	return taint.Effect == corev1.TaintEffectPreferNoSchedule || schedulinghelper.TolerationsTolerateTaint(logr.Discard(), d.Tolerations, &taint, true)
}

// untolerated returns the first taint that keeps the pod off the node, or nil.
func (d Demand) untolerated(node *corev1.Node) *corev1.Taint {
	for i, taint := range node.Spec.Taints {
		if !d.tolerates(taint) {
			return &node.Spec.Taints[i]
		}
	}
	return nil
}

// room returns how many pods fit into what is free, and which resource has room for no more.
func (d Demand) room(free func(corev1.ResourceName) resource.Quantity) (pods int64, scarcest corev1.ResourceName) {
	// The margin covers rounding, here and in the scheduler.
	const margin = 1 + 1e-12
	pods = math.MaxInt32
	for name, each := range d.Requests {
		available := free(name)
		count := int64(min(max(0, available.AsApproximateFloat64()/each.AsApproximateFloat64()*margin), math.MaxInt32))
		if scarcest == "" || count < pods || count == pods && name < scarcest {
			pods, scarcest = count, name
		}
	}
	return pods, scarcest
}
