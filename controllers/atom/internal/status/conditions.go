package status

import (
	"cmp"
	"slices"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

// checks decide Ready, Reconciling and Stalled. Each returns a zero Condition if
// it has nothing to say, and the first that has something gives the reason.
var checks = []func(Input) conditions.Condition{invalidSpec, rolledBack, blockedChild, pendingChanges, rolloutProgress}

func conditionOf(in Input) (current conditions.Condition) {
	for _, check := range checks {
		if current = check(in); current.Reason != "" {
			break
		}
	}
	return current
}

func invalidSpec(in Input) conditions.Condition {
	if len(in.Invalid) == 0 {
		return conditions.Condition{}
	}
	return conditions.New(conditions.Stalled, v2.ReasonInvalidSpec, "%v", in.Invalid.ToAggregate())
}

func rolledBack(in Input) conditions.Condition {
	rollback := in.Rollout.Rollback
	if rollback == nil || in.Children.Find(workload.RefOf(in.Atom)).State != child.UpToDate {
		return conditions.Condition{}
	}
	return conditions.New(conditions.Stalled, v2.ReasonRolledBack,
		"went back to %s, since revision %s (%s) failed: %s; change the template, or the annotation %s, to try again",
		rollback.RunningImage, rollback.FailedRevision, rollback.FailedImage, rollback.Cause, v2.RetryAnnotation)
}

// blockedChild names the first child that is Stalled or, failing that, the first that must wait.
func blockedChild(in Input) conditions.Condition {
	var blocked []conditions.Condition
	for _, c := range in.Children.Desired {
		switch {
		case c.Err != nil:
			blocked = append(blocked, WriteFailed(c, c.Err))
		case c.Relation.IsTaken() && !child.ArePaused(in.Atom):
			blocked = append(blocked, NameTaken(c))
		}
	}
	for _, old := range in.Children.Obsolete {
		if old.Err != nil {
			blocked = append(blocked, deleteFailed(old))
		}
	}
	if i := slices.IndexFunc(blocked, func(c conditions.Condition) bool { return c.Type == conditions.Stalled }); i >= 0 {
		return blocked[i]
	}
	return cmp.Or(blocked...)
}

// pendingChanges is for a paused Atom. Any other has had its children written, or has a blocked one.
func pendingChanges(in Input) conditions.Condition {
	if in.Children.IsAsDesired() {
		return conditions.Condition{}
	}
	return conditions.New("", v2.ReasonPaused, "the children differ from the spec; remove the annotation %s to update them", v2.PausedAnnotation)
}

func rolloutProgress(in Input) conditions.Condition {
	current := OfRollout(in.Workload(), in.PodFailure)
	if why := in.Rollout.NotRolledBack; why != "" {
		current.Type, current.Message = conditions.Stalled, conditions.Line(current.Message, conditions.MaxCause)+"; not rolled back: "+why
	}
	return current
}
