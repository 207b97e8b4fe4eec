package fit

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"
	nodeutil "k8s.io/component-helpers/node/util"
)

// Room is how many of an app's pods one node can hold, and why no more.
type Room struct {
	Node string
	// Pods includes those that the app has there now, whose number is Own.
	Pods, Own int64
	// Ineligible is why the node takes no new pod of the app's, if it takes none whatever is free. Taint goes with Tainted.
	Ineligible string
	Taint      *corev1.Taint
	// Scarcest is the resource that an eligible node runs out of, and Left what then remains of it.
	Scarcest corev1.ResourceName
	Left     resource.Quantity
}

// placer places one app's pods, a node at a time.
type placer struct {
	Demand
	whyIneligible func(*corev1.Node) string
	// staying is true if the app's pods are not replaced, and so keep their places, on a cordoned or overfull node too.
	staying bool
}

func newPlacer(app App) placer {
	d := demandOf(app.Pod)
	return placer{Demand: d, whyIneligible: d.readyFilter(), staying: app.Before == nil || equality.Semantic.DeepEqual(d, demandOf(app.Before))}
}

// dynamic returns the requests that could be met from a DeviceClass, since no node lists them.
func (p placer) dynamic(nodes []corev1.Node) []corev1.ResourceName {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.Requests)), func(name corev1.ResourceName) bool {
		return !strings.Contains(string(name), "/") || slices.ContainsFunc(nodes, func(node corev1.Node) bool {
			_, listed := node.Status.Allocatable[name]
			return listed
		})
	})
}

func (p placer) place(o offer) Room {
	room := Room{Node: o.node.Name, Own: o.own, Ineligible: p.whyIneligible(o.node)}
	switch room.Ineligible {
	case "":
		room.Pods, room.Scarcest = p.room(func(name corev1.ResourceName) resource.Quantity { return o.free[name] })
		used := p.Requests[room.Scarcest].DeepCopy()
		used.Mul(room.Pods)
		room.Left = o.free[room.Scarcest].DeepCopy()
		if room.Left.Sub(used); room.Left.Sign() < 0 {
			room.Left = resource.Quantity{}
		}
	case Tainted:
		room.Taint = p.untolerated(o.node)
	}
	if p.staying && !isDown(o.node) {
		room.Pods = max(room.Pods, o.own)
	}
	return room
}

// readyFilter is Filter for pods that are meant to run: one that tolerates every taint is bound to a dead node, and never starts.
func (d Demand) readyFilter() func(*corev1.Node) string {
	whyIneligible := d.Filter()
	return func(node *corev1.Node) string {
		reason := whyIneligible(node)
		if reason != NotSelected && isDown(node) {
			return NotReady
		}
		return reason
	}
}

// isDown is false for a node that has never reported, which is left to its taints, as the scheduler leaves it.
func isDown(node *corev1.Node) bool {
	_, ready := nodeutil.GetNodeCondition(&node.Status, corev1.NodeReady)
	return ready != nil && ready.Status != corev1.ConditionTrue
}
