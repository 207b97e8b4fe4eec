// Package fit says when an app's replicas cannot all be placed. It leaves out
// every constraint that it does not know, so it errs only towards silence.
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

	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// Demand is what one pod asks of a node.
type Demand struct {
	Requests     corev1.ResourceList
	NodeSelector map[string]string
	Affinity     *corev1.Affinity
	Tolerations  []corev1.Toleration
}

// isPredictable is false for a pod that may displace others, gain tolerations or bypass the scheduler.
func isPredictable(pod *corev1.PodSpec) bool {
	return pod.PriorityClassName == "" && pod.RuntimeClassName == nil && pod.NodeName == "" &&
		(pod.SchedulerName == "" || pod.SchedulerName == corev1.DefaultSchedulerName)
}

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
	tolerates := func(taint corev1.Taint) bool {
		return taint.Effect == corev1.TaintEffectPreferNoSchedule || schedulinghelper.TolerationsTolerateTaint(logr.Discard(), d.Tolerations, &taint, true)
	}
	return func(node *corev1.Node) string {
		switch matches, err := affinity.Match(node); {
		case err == nil && !matches:
			return "not selected"
		case node.Spec.Unschedulable && !tolerates(corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule}):
			return "cordoned"
		case slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool { return !tolerates(taint) }):
			return "tainted"
		default:
			return ""
		}
	}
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
