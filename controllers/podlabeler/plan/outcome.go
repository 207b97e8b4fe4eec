package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
)

// Outcome is what a plan means for one rule.
type Outcome struct {
	Matched bool
	// Pending are the rule's labels that the plan will set.
	Pending map[string]string
	// Undoing are the keys that the rule once set and the plan will undo, in order.
	Undoing []string
	// Skips are the rule's labels that will be neither set nor undone, in order of key.
	Skips []plv1.Skip
	// Missing is the first key that the rule would copy, had the pod's node or namespace not lacked it.
	Missing string
}

// Outcome returns what the plan means for the rule with that ID.
func (p *Plan) Outcome(rule string) Outcome {
	wanted, matched := p.wanted[rule]
	outcome := Outcome{Matched: matched, Pending: map[string]string{}}
	if matched {
		outcome.Missing = p.sources.firstMissing(&p.rules[p.indexOf(rule)].Spec)
	}
	skip := func(key string, why Hold) {
		outcome.Skips = append(outcome.Skips, plv1.Skip{Pod: p.pod.Name, Key: key, Reason: why.Reason, Message: why.Message})
	}
	for key, value := range wanted {
		why, held := p.held[key]
		switch winner := p.winners[key]; {
		case p.wanted[winner][key] != value:
			skip(key, Hold{plv1.ReasonConflict, fmt.Sprintf("%s wants it to be %q", describeWinner(winner, rule), p.wanted[winner][key])})
		case held:
			skip(key, why)
		case !ptr.Equal(lookup(p.current, key), &value):
			outcome.Pending[key] = value
		}
	}
	for key, written := range p.recorded {
		if written.Rule != rule || !p.IsUndo(key) {
			continue
		}
		if why, held := p.held[key]; held {
			skip(key, Hold{why.Reason, "it cannot be undone: " + why.Message})
		} else if !ptr.Equal(lookup(p.current, key), lookup(p.target, key)) {
			outcome.Undoing = append(outcome.Undoing, key)
		}
	}
	slices.Sort(outcome.Undoing)
	slices.SortFunc(outcome.Skips, func(a, b plv1.Skip) int { return cmp.Compare(a.Key, b.Key) })
	return outcome
}

func describeWinner(winner, loser string) string {
	switch name, isClusterWide := strings.CutPrefix(winner, clusterPrefix); {
	case !isClusterWide:
		return "the older PodLabeler " + name
	case strings.HasPrefix(loser, clusterPrefix):
		return "the older ClusterPodLabeler " + name
	default:
		return "the ClusterPodLabeler " + name
	}
}
