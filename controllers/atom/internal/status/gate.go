package status

import (
	"fmt"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/canary"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

const draining = "the canary goes once no request can reach it"

// Gate is where a revision stands in spec.rollout.
type Gate struct {
	rollout.Action
	// Routes are those that a canary gets its requests through. HasCanary is true while any of its objects is left.
	Routes    []child.Ref
	HasCanary bool
}

// canaryWeight returns the share that the canary really has, after this pass's writes.
func canaryWeight(in Input) (weight int32) {
	for _, ref := range in.Gate.Routes {
		weight = max(weight, canary.WeightOf(in.Children.Owned(ref)))
	}
	if len(in.Gate.Routes) > 0 || in.Workload() == nil {
		return weight
	}
	if running := workload.Of(in.Children.Owned(canary.DeploymentRef(in.Atom))); running != nil {
		weight = canary.PodShare(running.Status().ReadyReplicas, in.Workload().Status().ReadyReplicas)
	}
	return weight
}

// rolloutOf shows no step that is not stored, since a user may act on it.
func rolloutOf(in Input) *v2.RolloutStatus {
	record, candidate := in.Children.Find(rollout.RecordRef(in.Atom)), in.Gate.Record.Candidate
	switch {
	case len(in.Invalid) > 0 || record != nil && record.State != child.UpToDate:
		return in.Atom.Status.Rollout
	case candidate == nil:
		return nil
	}
	shown := &v2.RolloutStatus{Revision: candidate.Revision, Phase: candidate.Phase, Step: candidate.Step, Weight: canaryWeight(in), Job: in.Gate.Job}
	if candidate.Step > 0 {
		shown.Steps = max(candidate.Step, rollout.StepsOf(in.Atom))
	}
	if candidate.Phase == v2.RolloutCanary {
		shown.StepID = in.Gate.Record.StepID()
	}
	if failure := candidate.Failure; failure != nil {
		shown.Job, shown.Retry = failure.Job, failure.Retry
	}
	return shown
}

// heldRevision says why the workload does not have the spec's revision, and adds any trouble of the one that it has.
func heldRevision(in Input) conditions.Condition {
	if !in.Gate.IsHeld {
		return conditions.Condition{}
	}
	current := whyHeld(in)
	if in.Gate.IsDraining && in.Gate.Record.Phase() == v2.RolloutFailed {
		current.Message += "; " + draining
	}
	if in.Gate.Record.IsRolledBack {
		current.Message += "; the revision before it failed to roll out, and was rolled back"
	}
	if running := in.Workload(); running != nil {
		if stable := OfRollout(running, in.PodFailure); stable.Type != conditions.Ready && stable.Reason != v2.ReasonRollingOut {
			current.Message += fmt.Sprintf("; the running revision has %s: %s", stable.Reason, stable.Message)
		}
	}
	return current
}

func whyHeld(in Input) conditions.Condition {
	current, candidate := in.Gate.Waiting, in.Gate.Record.Candidate
	switch {
	case candidate == nil && in.Atom.Spec.Deployment.Paused:
		return conditions.New("", v2.ReasonPaused, "the new revision waits while spec.deployment.paused is set")
	case candidate == nil:
		return settling
	case candidate.Failure != nil:
		return failed(in.Atom, candidate)
	case candidate.Phase == v2.RolloutCanary:
		current.Message = fmt.Sprintf("canary at step %d of %d, with %d%%: %s",
			candidate.Step, max(candidate.Step, rollout.StepsOf(in.Atom)), canaryWeight(in), current.Message)
	default:
		current.Message = "spec.rollout.before: " + current.Message
	}
	return current
}

func failed(atom *v2.Atom, candidate *rollout.Candidate) conditions.Condition {
	failure := candidate.Failure
	current := conditions.New(conditions.Stalled, v2.ReasonBeforeFailed, "spec.rollout.before: %s", failure.Cause)
	if candidate.Step > 0 {
		current = conditions.New(conditions.Stalled, v2.ReasonCanaryAborted, "the canary was aborted at step %d: %s", candidate.Step, failure.Cause)
	}
	if failure.HasLog {
		current.Message += fmt.Sprintf("; read its log with `kubectl logs -n %s job/%s --all-containers`", atom.Namespace, failure.Job)
	}
	current.Message += fmt.Sprintf("; change the template or the config, or run `kubectl atom retry -n %s %s`", atom.Namespace, atom.Name)
	return current
}

// withCanary keeps the Atom from Ready until its canary has gone.
func withCanary(in Input, current conditions.Condition) conditions.Condition {
	switch {
	case !in.Gate.HasCanary || in.Gate.IsHeld:
	case current.Type == conditions.Ready:
		return conditions.New(conditions.Reconciling, v2.ReasonRollingOut, "%s; %s", current.Message, draining)
	case in.Gate.RunsCanary:
		current.Message = fmt.Sprintf("%s; the canary keeps %d%% meanwhile", conditions.Line(current.Message, conditions.MaxCause), canaryWeight(in))
	}
	return current
}

// canaryColumn returns nothing unless the reason is a canary's step.
func canaryColumn(current conditions.Condition, shown *v2.RolloutStatus) string {
	if shown == nil || current.Reason != v2.ReasonCanary && current.Reason != v2.ReasonAwaitingPromotion {
		return ""
	}
	items := []string{fmt.Sprintf("Canary:%d/%d,%d%%", shown.Step, shown.Steps, shown.Weight)}
	if current.Reason == v2.ReasonAwaitingPromotion {
		items = append(items, "Waiting")
	}
	return listColumn(items, statusWidth)
}
