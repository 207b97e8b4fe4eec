package drain

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
)

// placement works out where the replacements can go.
type placement struct {
	// read are those of the hosts that have been read.
	hosts, read []*host
	groups      []*group
	claimUsers  claimUsers
	// unknown counts the nodes that have no Noderequest and were not read.
	unknown int
	// priority is that of the last survey.
	priority int32
}

func newPlacement(cluster *Cluster, evictions []*eviction) *placement {
	p, byKey, evicted := &placement{claimUsers: claimUsers{}}, map[string]*group{}, sets.Set[*corev1.Pod]{}
	add := func(m *mover) *group {
		key := m.key()
		if byKey[key] == nil {
			byKey[key] = &group{mover: m}
			p.groups = append(p.groups, byKey[key])
		}
		p.claimUsers.add(m.pod)
		byKey[key].pods = append(byKey[key].pods, m.pod)
		return byKey[key]
	}
	for _, e := range evictions {
		if evicted.Insert(e.Pod); e.replacement != nil {
			g := add(e.replacement)
			g.evictions = append(g.evictions, e)
		}
	}
	for i := range cluster.Unscheduled {
		if pod := &cluster.Unscheduled[i]; !isFinished(pod) && !isTerminating(pod) {
			add(pendingMover(pod))
		}
	}
	for _, node := range cluster.Nodes {
		if node.Live == nil && node.Summary == nil {
			p.unknown++
			continue
		}
		p.addHost(newHost(node, evicted))
	}
	return p
}

func (p *placement) addHost(h *host) {
	h.index, p.hosts = len(p.hosts), append(p.hosts, h)
	if h.Live != nil {
		p.read = append(p.read, h)
	}
	for i := range h.residents {
		if !h.residents[i].isLeaving {
			p.claimUsers.add(h.residents[i].pod)
		}
	}
}

func (p *placement) survey(priority int32) {
	p.priority = priority
	for _, h := range p.hosts {
		h.utmost = h.roomFor(priority)
	}
	for _, g := range p.groups {
		g.survey(p.hostsFor(g), priority)
	}
}

// hostsFor has only the nodes that were read for a pending pod, which matters as a rival for the witnesses.
func (p *placement) hostsFor(g *group) []*host {
	if g.isPending() {
		return p.read
	}
	return p.hosts
}

func (p *placement) hasNoPlace(g *group) bool {
	return p.unknown == 0 && otherRulesFor(g.pod) == "" && len(g.places.list) == 0
}

// isStranded reports whether a pod is pending already, and will find no node.
func (p *placement) isStranded(pod *corev1.Pod) bool {
	if pod.Spec.NodeName != "" {
		return false
	}
	g := &group{mover: pendingMover(pod)}
	g.survey(p.hosts, p.priority)
	return p.hasNoPlace(g) && g.trap == nil
}

// judge returns the findings, and lowers what each eviction can expect of its replacement.
func (p *placement) judge() (findings []Finding) {
	atRisk, preemptor := p.risks()
	var unsure []*group
	for _, g := range p.groups {
		switch {
		case g.isPending():
		case g.template.NodeName != "":
			findings = append(findings, g.report(maybe, finding(No, TopicPlacement, "Take nodeName out of the template.", "Its template pins it to %s.", g.template.NodeName)))
		case p.hasNoPlace(g):
			findings = append(findings, g.nowhere())
		case atRisk.Has(g) || g.trap != nil || preemptor != nil:
			unsure = append(unsure, g)
		}
	}
	short := p.shortage(unsure)
	for _, g := range unsure {
		if slices.Contains(short, g) {
			findings = append(findings, g.report(maybe, finding(No, TopicPlacement, makeRoom, "Each fits on another node, but there is no room for all of them.")))
		} else {
			findings = append(findings, g.report(maybe, p.whyUnsure(g, preemptor)))
		}
	}
	return findings
}

// risks returns the groups that may find no node, and one of them that may then displace other pods.
// If there is such a one, it leaves the hosts surveyed as if all had gone that any mover could displace.
func (p *placement) risks() (atRisk sets.Set[*group], preemptor *group) {
	p.survey(noPreemption)
	atRisk = sets.Set[*group]{}
	steps, top := effort(maxSteps), int32(noPreemption)
	for _, g := range p.groups {
		top = max(top, g.preemptsAt())
		if g.isPending() && !p.mayPreempt(g) {
			continue
		}
		if p.unknown > 0 || p.unmodelledFor(g) != "" || !p.isGuaranteed(g, &steps) {
			atRisk.Insert(g)
			if preemptor == nil && p.mayPreempt(g) {
				preemptor = g
			}
		}
	}
	if preemptor != nil {
		p.survey(top)
	}
	return atRisk, preemptor
}

func (p *placement) mayPreempt(g *group) bool {
	priority, filter := g.preemptsAt(), g.filter(g.pod.Spec.Tolerations)
	return slices.ContainsFunc(p.hostsFor(g), func(h *host) bool {
		return !h.Drained && h.hasVictimsFor(priority) &&
			filter(h.object) == "" && g.unreachableVolume(h.object) == nil && h.roomFor(priority).covers(g.least)
	})
}

// unmodelledFor adds to a group's own constraints those that tie it to other pods across nodes.
func (p *placement) unmodelledFor(g *group) string {
	if own := cmp.Or(otherRulesFor(g.pod), g.unmodelled); own != "" {
		return own
	}
	if volume := g.sharedVolume(p.claimUsers); volume != nil {
		return "the volume " + volume.Name + ", which it shares and only one node can attach"
	}
	for _, other := range p.groups {
		if other == g && g.size() == 1 {
			continue
		}
		for key := range repulsions(&g.tenant, &other.tenant) {
			if key != corev1.LabelHostname {
				return "anti-affinity by " + key + " between pods that move"
			}
		}
	}
	return ""
}
