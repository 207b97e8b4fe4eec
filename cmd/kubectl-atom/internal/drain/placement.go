package drain

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
)

const (
	makeRoom    = "Add or free a node that suits it. A cluster autoscaler, which is not modelled, may add one."
	checkByHand = "Check by hand that another node suits it."
)

// placement works out where the replacements can go.
type placement struct {
	hosts  []*host
	groups []*group
	// unknown counts the nodes that have no Noderequest and were not read.
	unknown int
	// stranded are the pods, by NAMESPACE/NAME, that are pending already and will find no node.
	stranded sets.Set[string]
}

func newPlacement(cluster *Cluster, evictions []*eviction) *placement {
	p, byKey, evicted := &placement{stranded: sets.Set[string]{}}, map[string]*group{}, sets.Set[*corev1.Pod]{}
	add := func(m *mover) *group {
		key := m.key()
		if byKey[key] == nil {
			byKey[key] = &group{mover: m}
			p.groups = append(p.groups, byKey[key])
		}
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
		} else {
			p.hosts = append(p.hosts, newHost(node, evicted))
		}
	}
	return p
}

func (p *placement) survey(priority int32) {
	for _, h := range p.hosts {
		h.utmost = h.roomFor(priority)
	}
	for _, g := range p.groups {
		g.survey(p.hosts, priority)
	}
}

// judge returns the findings, and lowers what each eviction can expect of its replacement.
func (p *placement) judge() (findings []Finding) {
	atRisk, preemptor := p.risks()
	var unsure []*group
	for _, g := range p.groups {
		isNowhere := p.unknown == 0 && otherRulesFor(g.pod) == "" && len(g.places) == 0
		switch {
		case len(g.evictions) == 0:
			if isNowhere && g.trap == nil {
				p.stranded.Insert(namesOf(g.pods)...)
			}
		case g.template.NodeName != "":
			findings = append(findings, g.report(maybe, finding(No, TopicPlacement, "Take nodeName out of the template.", "Its template pins it to %s.", g.template.NodeName)))
		case isNowhere:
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
		if p.unknown > 0 || p.unmodelledFor(g) != "" || !p.isGuaranteed(g, &steps) {
			atRisk.Insert(g)
			if preemptor == nil && p.mayPreempt(g) {
				preemptor = g
			}
		}
		top = max(top, g.preemptsAt())
	}
	if preemptor != nil {
		p.survey(top)
	}
	return atRisk, preemptor
}

func (p *placement) mayPreempt(g *group) bool {
	// The scheduler has looked for victims already, and on nodes that were not read there is no telling better.
	wasTried := len(g.evictions) == 0
	priority, filter := g.preemptsAt(), g.filter(g.pod.Spec.Tolerations)
	return slices.ContainsFunc(p.hosts, func(h *host) bool {
		return !h.Drained && (h.Live != nil || !wasTried) && h.hasVictimsFor(priority) &&
			filter(h.object) == "" && g.unreachableVolume(h.object) == nil && h.roomFor(priority).covers(g.least)
	})
}

// unmodelledFor adds to a group's own constraints those that tie it to other movers across nodes.
func (p *placement) unmodelledFor(g *group) string {
	if own := cmp.Or(otherRulesFor(g.pod), g.unmodelled); own != "" {
		return own
	}
	for _, other := range p.groups {
		if other == g && g.size() == 1 {
			continue
		}
		if volume := g.sharedVolume(other.mover); volume != nil {
			return "the volume " + volume.Name + ", which it shares and only one node can attach"
		}
		for key := range repulsions(&g.tenant, &other.tenant) {
			if key != corev1.LabelHostname {
				return "anti-affinity by " + key + " between pods that move"
			}
		}
	}
	return ""
}

func (g *group) nowhere() Finding {
	returns := never
	if g.trap != nil {
		returns = maybe
	}
	if len(g.obstacles) == 0 {
		return g.report(returns, finding(No, TopicPlacement, makeRoom, "There is no other node."))
	}
	return g.report(returns, finding(No, TopicPlacement, makeRoom, "No other node can take it: %s.", tally(g.obstacles)))
}

func (p *placement) whyUnsure(g, preemptor *group) Finding {
	unsure := func(advice, format string, args ...any) Finding {
		return finding(CannotTell, TopicPlacement, advice, format, args...)
	}
	switch unmodelled := p.unmodelledFor(g); {
	case p.unknown > 0:
		return unsure("Check that the operator runs.", "Nothing is known of %s with no Noderequest.", plural(p.unknown, "node"))
	case unmodelled != "":
		return unsure(checkByHand, "Not modelled: %s.", unmodelled)
	case g.trap != nil && g.trap.Drained:
		return unsure("Check afterwards that the node is empty.", "It tolerates the cordon, and may land on a drained node again.")
	case g.trap != nil:
		return unsure("Mend or cordon that node first.", "It may land on %s, which is not Ready or would evict it.", g.trap.Name)
	case preemptor != nil:
		return unsure(makeRoom, "Not modelled: preemption, by which %s may displace other pods.", nameOf(preemptor.pod))
	case len(g.witnesses) == 0:
		return unsure(checkByHand, "No node is sure to take it: %s.", tally(g.doubts))
	case len(g.doubts) > 0:
		return unsure(makeRoom, "Other pods may get the nodes that are sure to take it, which leaves %s.", tally(g.doubts))
	default:
		return unsure(makeRoom, "It depends on the order in which the scheduler places the pods, and on the nodes that it picks.")
	}
}

func (g *group) report(returns likelihood, f Finding) Finding {
	for _, e := range g.evictions {
		e.returns = min(e.returns, returns)
	}
	return f.about(g.pods...)
}

func tally(counts map[string]int) string {
	var parts []string
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprint(counts[reason], " ", reason))
	}
	return strings.Join(parts, ", ")
}
