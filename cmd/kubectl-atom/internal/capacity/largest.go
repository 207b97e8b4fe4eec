package capacity

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// Pod is the largest that fits on one node.
type Pod struct {
	// By are the resources of which no node has more for a pod.
	By       []corev1.ResourceName `json:"by"`
	Requests corev1.ResourceList   `json:"requests"`
	Node     string                `json:"node"`
	// Taints are those that the pod must tolerate.
	Taints []string `json:"taints,omitempty"`
}

// dimensions are those of a pod's size: the resources, and CPU and memory, without which a device is of no use. A pod has one slot, however large.
func dimensions(resources []corev1.ResourceName) (all []corev1.ResourceName) {
	for _, name := range slices.Concat(resources, []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory}) {
		if name != corev1.ResourcePods && !slices.Contains(all, name) {
			all = append(all, name)
		}
	}
	return all
}

// largestOn returns the largest pod by each resource, first of those that tolerate nothing, and then of those for tainted nodes.
func largestOn(nodes []Node, resources []corev1.ResourceName) []Pod {
	var open, tainted []Node
	for _, node := range nodes {
		switch {
		case node.Unavailable != "":
		case len(node.Taints) > 0:
			tainted = append(tainted, node)
		default:
			open = append(open, node)
		}
	}
	return slices.Concat(largestAmong(open, resources), largestAmong(tainted, resources))
}

func largestAmong(nodes []Node, resources []corev1.ResourceName) (pods []Pod) {
	size := dimensions(resources)
	for _, by := range resources {
		if by == corev1.ResourcePods || len(nodes) == 0 {
			continue
		}
		best := slices.MaxFunc(nodes, byFree(slices.Concat([]corev1.ResourceName{by}, size)))
		if free := best.status.Resources[by].Free; free.IsZero() {
			continue
		}
		if i := slices.IndexFunc(pods, func(pod Pod) bool { return pod.Node == best.Name }); i >= 0 {
			pods[i].By = append(pods[i].By, by)
			continue
		}
		pod := Pod{By: []corev1.ResourceName{by}, Requests: corev1.ResourceList{}, Node: best.Name, Taints: best.Taints}
		for _, name := range size {
			pod.Requests[name] = best.status.Resources[name].Free
		}
		pods = append(pods, pod)
	}
	return pods
}

// byFree compares by each resource in turn. Of equal nodes, the first by name is the greatest.
func byFree(resources []corev1.ResourceName) func(a, b Node) int {
	return func(a, b Node) int {
		for _, name := range resources {
			free := a.status.Resources[name].Free
			if order := free.Cmp(b.status.Resources[name].Free); order != 0 {
				return order
			}
		}
		return cmp.Compare(b.Name, a.Name)
	}
}
