package drain

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	schedulinghelper "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/utils/ptr"

	"github.com/atom-operator/atom-operator/controllers/atom/fit"
)

// group is movers that the scheduler cannot tell apart.
type group struct {
	*mover
	pods []*corev1.Pod
	// evictions is empty for pods that are pending already.
	evictions []*eviction

	// places are the hosts that may take it, drained ones aside, and witnesses those that would for certain if it came first.
	places    *hostSet
	witnesses []*host
	// obstacles counts the other hosts by why they would not take it, and doubts the places by why they are no witnesses.
	obstacles, doubts map[string]int
	// trap is a host that may take it, but is drained or would not keep it running.
	trap *host
}

// key is the same for movers that belong in one group.
func (m *mover) key() string {
	spec := constraintsIn(&m.pod.Spec)
	spec.Tolerations, spec.Priority, spec.PreemptionPolicy, spec.NodeName = m.pod.Spec.Tolerations, m.pod.Spec.Priority, m.pod.Spec.PreemptionPolicy, m.template.NodeName
	sure := corev1.PodSpec{Tolerations: m.sureTolerations}
	return fmt.Sprintln(m.isPending(), m.namespace, m.labels, m.least, m.most, m.unmodelled, otherRulesFor(m.pod), spec, &sure)
}

func (g *group) size() int64 { return int64(len(g.pods)) }

func (m *mover) isPending() bool { return m.pod.Spec.NodeName == "" }

// preemptsAt is the priority below which it displaces pods.
func (m *mover) preemptsAt() int32 {
	if ptr.Deref(m.pod.Spec.PreemptionPolicy, "") == corev1.PreemptNever {
		return noPreemption
	}
	return schedulinghelper.PodPriority(m.pod)
}

func (m *mover) filter(tolerations []corev1.Toleration) func(*corev1.Node) string {
	return fit.Demand{NodeSelector: m.pod.Spec.NodeSelector, Affinity: m.pod.Spec.Affinity, Tolerations: tolerations}.Filter()
}

// survey sorts the hosts for the group, given that pods below the priority may be displaced.
func (g *group) survey(hosts []*host, priority int32) {
	g.places, g.witnesses, g.trap, g.obstacles, g.doubts = &hostSet{}, nil, nil, map[string]int{}, map[string]int{}
	mayFilter, sureFilter, repelled := g.filter(g.pod.Spec.Tolerations), g.filter(g.sureTolerations), g.repelledFrom(hosts, priority)
	for _, h := range hosts {
		obstacle := mayFilter(h.object)
		if obstacle == "" {
			obstacle = g.obstacleOn(h, repelled.at(h), priority)
		}
		if obstacle == "" && (h.Drained || !h.keepsPods(g.pod.Spec.Tolerations)) {
			g.trap = h
		}
		switch {
		case h.Drained:
		case obstacle != "":
			g.obstacles[obstacle]++
		default:
			g.places.add(h)
			if doubt := g.doubtOn(h, repelled.at(h), sureFilter); doubt != "" {
				g.doubts[doubt]++
			} else {
				g.witnesses = append(g.witnesses, h)
			}
		}
	}
}

const outOfReach = "out of reach of the volume "

// obstacleOn says why an eligible host cannot take the group's pods, whatever happens.
func (g *group) obstacleOn(h *host, repelled likelihood, priority int32) string {
	if volume := g.unreachableVolume(h.object); volume != nil {
		return outOfReach + volume.Name
	}
	switch name := h.utmost.lacks(g.least); {
	case name == corev1.ResourcePods:
		return "with no pod slot"
	case name != "":
		return fmt.Sprintf("with less than %s %s free", quantityOf(name, g.least[name]), name)
	case repelled == surely:
		return "ruled out by anti-affinity"
	case slices.ContainsFunc(h.residents, func(r resident) bool { return r.stays(priority) && sharePort(&r.tenant, &g.tenant) }):
		return "with its host port in use"
	default:
		return ""
	}
}

// doubtOn says why a host that may take the group's pods is not sure to.
func (g *group) doubtOn(h *host, repelled likelihood, sureFilter func(*corev1.Node) string) string {
	switch name := h.free.lacks(g.most); {
	case h.Live == nil:
		return "not read"
	case sureFilter(h.object) != "":
		return "with a taint that only the pod tolerates, not its template"
	case name == attachments || g.lacksDriver(h.Drivers):
		return "that may not be able to attach its volumes"
	case name != "" && h.free.covers(g.least):
		return "with room for only one of the pod and its template, whose requests differ"
	case name != "" || slices.ContainsFunc(h.residents, func(r resident) bool { return sharePort(&r.tenant, &g.tenant) }):
		return "where other pods would have to go first"
	case repelled != never:
		return "where anti-affinity may apply"
	default:
		return ""
	}
}
