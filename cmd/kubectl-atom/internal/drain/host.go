package drain

import (
	"math"
	"math/big"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	schedulinghelper "k8s.io/component-helpers/scheduling/corev1"

	"github.com/atom-operator/atom-operator/controllers/atom/fit"
)

// noPreemption is the priority that displaces nothing.
const noPreemption = math.MinInt32

// host is a node as the scheduler will see it during the drain.
type host struct {
	*Node
	// index is its bit in a hostSet.
	index     int
	object    *corev1.Node
	residents []resident
	// free is the room that it has for certain, and utmost what it could come to have.
	free, utmost amounts
}

// hostSet is a list of hosts that is quick to compare, since each of hundreds of groups may have thousands.
type hostSet struct {
	list []*host
	bits big.Int
}

func (s *hostSet) add(h *host) {
	s.list = append(s.list, h)
	s.bits.SetBit(&s.bits, h.index, 1)
}

func (s *hostSet) has(h *host) bool { return s.bits.Bit(h.index) == 1 }

func (s *hostSet) includes(other *hostSet) bool {
	return new(big.Int).AndNot(&other.bits, &s.bits).Sign() == 0
}

type resident struct {
	tenant
	pod       *corev1.Pod
	holds     amounts
	isLeaving bool
}

func newHost(node *Node, evicted sets.Set[*corev1.Pod]) *host {
	if node.Live == nil {
		h := &host{Node: node, object: fit.NodeOf(node.Summary), free: amounts{attachments: plenty}}
		for name, status := range node.Summary.Status.Resources {
			h.free[name] = amountOf(name, status.Allocatable) - amountOf(name, status.Requested)
		}
		return h
	}
	h := &host{Node: node, object: node.Live.DeepCopy(), free: amountsOf(node.Live.Status.Allocatable)}
	h.object.Spec.Unschedulable = h.object.Spec.Unschedulable || node.Drained
	h.free[attachments] = attachmentLimit(node.Drivers)
	for i := range node.Pods {
		if pod := &node.Pods[i]; !isFinished(pod) {
			r := resident{tenantOf(pod), pod, heldBy(pod), isTerminating(pod) || evicted.Has(pod)}
			r.holds[attachments] = attachmentsOf(&pod.Spec)
			h.residents, h.free = append(h.residents, r), h.free.minus(r.holds)
		}
	}
	return h
}

// stays is whether the pod is still there once pods of a priority have displaced all that they can.
func (r *resident) stays(priority int32) bool {
	return !r.isLeaving && schedulinghelper.PodPriority(r.pod) >= priority
}

// roomFor returns the room once the pods have gone that are leaving, or that the priority can displace.
func (h *host) roomFor(priority int32) amounts {
	room := amountsOf(h.object.Status.Allocatable)
	for i := range h.residents {
		if h.residents[i].stays(priority) {
			room = room.minus(h.residents[i].holds)
		}
	}
	// A Noderequest does not show what a priority above zero could displace, so that may be everything.
	if h.Live == nil && priority <= 0 {
		for name := range h.Summary.Status.Resources {
			room[name] = h.free[name] + amountOf(name, h.Summary.Status.Reclaimable[name])
		}
	}
	return room
}

func (h *host) hasVictimsFor(priority int32) bool {
	if h.Live == nil {
		return priority > 0 || priority > noPreemption && !h.Summary.Status.Reclaimable.Pods().IsZero()
	}
	return slices.ContainsFunc(h.residents, func(r resident) bool { return !r.isLeaving && !r.stays(priority) })
}

// keepsPods is false for a node that is not Ready, or that evicts even the pods that tolerate it after a while.
func (h *host) keepsPods(tolerations []corev1.Toleration) bool {
	isReady := h.Live != nil && readinessOf(h.Live) == corev1.ConditionTrue || h.Live == nil && h.Summary.Status.IsReady()
	return isReady && !slices.ContainsFunc(h.object.Spec.Taints, func(taint corev1.Taint) bool {
		return taint.Effect == corev1.TaintEffectNoExecute && slices.ContainsFunc(tolerations, func(toleration corev1.Toleration) bool {
			return toleration.TolerationSeconds != nil && (toleration.Key == "" || toleration.Key == taint.Key)
		})
	})
}
