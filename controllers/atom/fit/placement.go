package fit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/types"

	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// App is a workload that wants placing.
type App struct {
	types.NamespacedName
	Replicas int32
	// Pod is the template's spec, and Before what it was. That is nil if it is not known.
	Pod, Before *corev1.PodSpec
}

// placement is how many of an app's pods the nodes have room for, and what stops the rest.
type placement struct {
	placed int64
	// ineligible counts the nodes that are not eligible, by reason.
	ineligible map[string]int
	// shortages are by the resource that an eligible node runs out of.
	shortages map[corev1.ResourceName]shortage
}

type shortage struct {
	nodes    int
	mostLeft resource.Quantity
}

// shortfall returns why the app's replicas do not fit, or nothing.
func shortfall(app App, nodes []corev1.Node, podsOn func(node string) []*podcache.Pod) string {
	d := demandOf(app.Pod)
	// Pods that are not replaced keep their places, on a cordoned or overfull node too.
	staying := app.Before == nil || equality.Semantic.DeepEqual(d, demandOf(app.Before))
	maps.DeleteFunc(d.Requests, func(name corev1.ResourceName, _ resource.Quantity) bool { return mayBeDynamic(name, nodes) })
	p, whyIneligible := placement{ineligible: map[string]int{}, shortages: map[corev1.ResourceName]shortage{}}, d.Filter()
	for i := range nodes {
		free, own := freeFor(app, &nodes[i], podsOn(nodes[i].Name))
		var room int64
		if reason := whyIneligible(&nodes[i]); reason != "" {
			p.ineligible[reason]++
		} else {
			room = p.fill(d, free)
		}
		if staying {
			room = max(room, own)
		}
		if p.placed += room; p.placed >= int64(app.Replicas) {
			return ""
		}
	}
	return fmt.Sprintf("%d of %d replicas fit: %s", p.placed, app.Replicas, p.obstacle(d))
}

// mayBeDynamic reports whether a resource could come from a DeviceClass, in which case no node lists it.
func mayBeDynamic(name corev1.ResourceName, nodes []corev1.Node) bool {
	return strings.Contains(string(name), "/") && !slices.ContainsFunc(nodes, func(node corev1.Node) bool {
		_, listed := node.Status.Allocatable[name]
		return listed
	})
}

// freeFor returns what the app could have of a node, and how many pods it has there.
func freeFor(app App, node *corev1.Node, pods []*podcache.Pod) (free corev1.ResourceList, own int64) {
	taken, others := corev1.ResourceList{}, int64(0)
	for _, pod := range pods {
		switch {
		case pod.Finished || pod.Terminating:
		case pod.Namespace == app.Namespace && pod.Controller().Workload().Name == app.Name:
			own++
		case !pod.Expendable:
			pod.Requests.AddTo(taken)
			others++
		}
	}
	taken[corev1.ResourcePods] = *resource.NewQuantity(others, resource.DecimalSI)
	free = corev1.ResourceList{}
	for name, allocatable := range node.Status.Allocatable {
		left := allocatable.DeepCopy()
		left.Sub(taken[name])
		free[name] = left
	}
	return free, own
}

// fill returns a node's room, and records what is then too scarce there.
func (p *placement) fill(d Demand, free corev1.ResourceList) int64 {
	room, scarcest := d.room(func(name corev1.ResourceName) resource.Quantity { return free[name] })
	used, left := d.Requests[scarcest].DeepCopy(), free[scarcest]
	used.Mul(room)
	left.Sub(used)

	short := p.shortages[scarcest]
	if short.nodes++; left.Cmp(short.mostLeft) > 0 {
		short.mostLeft = left
	}
	p.shortages[scarcest] = short
	return room
}

func (p *placement) obstacle(d Demand) string {
	if len(p.shortages) == 0 {
		var counts []string
		for _, reason := range slices.Sorted(maps.Keys(p.ineligible)) {
			counts = append(counts, fmt.Sprintf("%d %s", p.ineligible[reason], reason))
		}
		return "no node is eligible (" + strings.Join(counts, ", ") + ")"
	}
	name := slices.MaxFunc(slices.Sorted(maps.Keys(p.shortages)), func(a, b corev1.ResourceName) int {
		return cmp.Compare(p.shortages[a].nodes, p.shortages[b].nodes)
	})
	each, short := d.Requests[name], p.shortages[name]
	text := fmt.Sprintf("each needs %s %s, and the most free on an eligible node is %s", name, &each, &short.mostLeft)
	if name == corev1.ResourcePods {
		text = "each needs a pod slot, and eligible nodes have no more"
	}
	if len(p.shortages) > 1 {
		text += ", leaving aside nodes that lack something else"
	}
	return text
}
