package status

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
	"github.com/atom-operator/atom-operator/controllers/internal/fielderrors"
)

// checks decide Ready, Reconciling and Stalled. Each returns a zero Condition if
// it has nothing to say, and the first that has something gives the reason.
var checks = []func(Input) conditions.Condition{unchecked, invalidSpec, blockedChild, pendingChanges, heldRevision, rolloutProgress}

func conditionOf(in Input, now time.Time) (current conditions.Condition) {
	for _, check := range checks {
		if current = check(in); current.Reason != "" {
			break
		}
	}
	return withRollback(in, withCanary(in, withClaims(in, current, now)))
}

func unchecked(in Input) conditions.Condition {
	if !child.IsUnchecked(in.Atom) {
		return conditions.Condition{}
	}
	return conditions.New(conditions.Stalled, v2.ReasonUnchecked,
		"an earlier release admitted %s without checking; once the operator's upgrade is over, someone who may create all of this Atom must remove its annotation %s",
		conditions.Line(in.Atom.Annotations[v2.UncheckedAnnotation], conditions.MaxCause), v2.UncheckedAnnotation)
}

func invalidSpec(in Input) conditions.Condition {
	if len(in.Invalid) == 0 {
		return conditions.Condition{}
	}
	return conditions.New(conditions.Stalled, v2.ReasonInvalidSpec, "%v", fielderrors.Cap(in.Invalid).ToAggregate())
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
	if in.PodErr != nil {
		blocked = append(blocked, conditions.New(conditions.Reconciling, v2.ReasonRetrying, "%v", in.PodErr))
	}
	if child.IsRefusal(in.JobErr) {
		blocked = append(blocked, conditions.New(conditions.Stalled, v2.ReasonChildRefused, "spec.rollout: %v", in.JobErr))
	} else if in.JobErr != nil {
		blocked = append(blocked, conditions.New(conditions.Reconciling, v2.ReasonRetrying, "%v", in.JobErr))
	}
	if i := slices.IndexFunc(blocked, func(c conditions.Condition) bool { return c.Type == conditions.Stalled }); i >= 0 {
		return blocked[i]
	}
	return cmp.Or(blocked...)
}

var settling = conditions.New(conditions.Reconciling, v2.ReasonRollingOut, "waiting a moment for further changes, to roll the pods only once")

// pendingChanges is for an Atom that waits or is paused. Any other has had its children written, or has a blocked one.
func pendingChanges(in Input) conditions.Condition {
	if in.IsSettling {
		return settling
	}
	if in.Children.IsAsDesired() && (!in.Gate.StartsJob || !child.ArePaused(in.Atom)) {
		return conditions.Condition{}
	}
	return conditions.New("", v2.ReasonPaused, "the children differ from the spec; remove the annotation %s to update them", v2.PausedAnnotation)
}

func rolloutProgress(in Input) conditions.Condition {
	if in.Workload() == nil {
		return conditions.New(conditions.Ready, v2.ReasonRolledOut, "the CronJobs are as specified")
	}
	current := OfRollout(in.Workload(), in.PodFailure)
	if current.Type == conditions.Reconciling && in.Workload().Progress().Untimed > 0 && (in.IsOverdue || wasOverdue(in, current)) {
		current = overdue(current)
	}
	if why := in.Rollout.NotRolledBack; why != "" {
		current.Type, current.Message = conditions.Stalled, conditions.Line(current.Message, conditions.MaxCause)+"; not rolled back: "+why
	}
	return current
}

// wasOverdue keeps a verdict through a restart of the operator, until the workload changes or gains a pod.
func wasOverdue(in Input, current conditions.Condition) bool {
	before, now := in.Atom.Status.Workflow, in.Workload().Status()
	stalled := meta.FindStatusCondition(in.Atom.Status.Conditions, conditions.Stalled)
	return stalled != nil && stalled.Status == metav1.ConditionTrue && (stalled.Reason == current.Reason || stalled.Reason == v2.ReasonDeadlineExceeded) &&
		before.ObservedGeneration == now.ObservedGeneration && before.AvailableReplicas >= now.AvailableReplicas
}
