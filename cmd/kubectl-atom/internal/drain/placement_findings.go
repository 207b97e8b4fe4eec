package drain

import (
	"strings"

	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/human"
)

const (
	makeRoom    = "Add or free a node that suits it. A cluster autoscaler, which is not modelled, may add one."
	checkByHand = "Check by hand that another node suits it."
)

func (g *group) nowhere() Finding {
	returns := never
	if g.trap != nil {
		returns = maybe
	}
	if len(g.obstacles) == 0 {
		return g.report(returns, finding(No, TopicPlacement, makeRoom, "There is no other node."))
	}
	advice := "Move its data first, or accept that it is down until the node is back."
	for obstacle := range g.obstacles {
		if !strings.HasPrefix(obstacle, outOfReach) {
			advice = makeRoom
		}
	}
	return g.report(returns, finding(No, TopicPlacement, advice, "No other node can take it: %s.", human.Tally(g.obstacles)))
}

func (p *placement) whyUnsure(g, preemptor *group) Finding {
	unsure := func(advice, format string, args ...any) Finding {
		return finding(CannotTell, TopicPlacement, advice, format, args...)
	}
	switch unmodelled := p.unmodelledFor(g); {
	case p.unknown > 0:
		return unsure("Check that the operator runs.", "Nothing is known of %s with no Noderequest.", human.Count(p.unknown, "node"))
	case unmodelled != "":
		return unsure(checkByHand, "Not modelled: %s.", unmodelled)
	case g.trap != nil && g.trap.Drained:
		return unsure("Check afterwards that the node is empty.", "It tolerates the cordon, and may land on a drained node again.")
	case g.trap != nil:
		return unsure("Mend or cordon that node first.", "It may land on %s, which is not Ready or would evict it.", g.trap.Name)
	case preemptor != nil:
		return unsure(makeRoom, "Not modelled: preemption, by which %s may displace other pods.", nameOf(preemptor.pod))
	case len(g.witnesses) == 0:
		return unsure(checkByHand, "No node is sure to take it: %s.", human.Tally(g.doubts))
	case len(g.doubts) > 0:
		return unsure(makeRoom, "Other pods may get the nodes that are sure to take it, which leaves %s.", human.Tally(g.doubts))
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
