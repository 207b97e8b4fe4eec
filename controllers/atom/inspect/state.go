package inspect

import (
	"k8s.io/apimachinery/pkg/api/meta"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

// State is what an Atom's conditions say of its present spec.
type State struct {
	Reason, Message    string
	IsReady, IsStalled bool
}

// ReasonNotObserved stands in for the reason of a status that describes an earlier spec.
const ReasonNotObserved = "NotObserved"

// StateOf trusts only a status that answers the Atom's last change. The annotations that steer an Atom do not raise the generation.
func StateOf(atom *v2.Atom) State {
	all := atom.Status.Conditions
	ready := meta.FindStatusCondition(all, conditions.Ready)
	if ready == nil || atom.Status.ObservedGeneration != atom.Generation ||
		child.ArePaused(atom) != meta.IsStatusConditionTrue(all, v2.PausedCondition) || rollout.AwaitsAnswer(atom, ready.Reason) {
		return State{Reason: ReasonNotObserved, Message: "the operator has not yet seen the last change"}
	}
	return State{ready.Reason, ready.Message, meta.IsStatusConditionTrue(all, conditions.Ready), meta.IsStatusConditionTrue(all, conditions.Stalled)}
}
