package rollout

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"k8s.io/utils/ptr"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/canary"
)

const (
	defaultScaleDownDelaySeconds = 15
	// gatewayPatience is how long a gateway that lags has to see a route.
	gatewayPatience = 2 * time.Minute
)

// StepsOf counts the steps of the Atom's canary.
func StepsOf(atom *v2.Atom) (count int32) {
	if asked := SpecOf(atom).Canary; asked != nil {
		count = int32(len(canary.Steps(asked))) //nolint:gosec // There are at most 20.
	}
	return count
}

// startCanary skips it if there is no stable pod to serve the other requests, as for a first revision.
func (a *advancer) startCanary() {
	if a.Stable.Size == 0 || a.Stable.Available == 0 || a.spec.Canary == nil {
		a.promote()
		return
	}
	candidate := a.Record.Candidate
	candidate.Phase, candidate.Step, candidate.StableSize, candidate.Trouble = v2.RolloutCanary, 1, a.Stable.Size, ""
}

func (a *advancer) runCanary() {
	for a.Record.Phase() == v2.RolloutCanary {
		switch {
		case a.isAsked(v2.AbortAnnotation, ""):
			a.fail(Failure{Cause: "a user asked for that"})
		case a.hasOwnCanary() && a.Canary.Crash != "":
			a.fail(Failure{Cause: a.Canary.Crash})
		case a.spec.Canary == nil || a.isAsked(v2.PromoteAnnotation, v2.PromoteFullSuffix):
			a.promote()
		case !a.runStep():
			return
		}
	}
}

// isAsked reports whether an annotation names the present step. The step that the status still shows
// counts too, so that an abort is not lost for coming just as a pause ends.
func (a *advancer) isAsked(annotation, suffix string) bool {
	value, id := a.Atom.Annotations[annotation], a.Record.StepID()
	shown := ptr.Deref(a.Atom.Status.Rollout, v2.RolloutStatus{})
	return value == id+suffix || value == shown.StepID+suffix && shown.StepID == a.Record.stepID(shown.Step)
}

// runStep reports whether the present step is over.
func (a *advancer) runStep() bool {
	candidate, steps := a.Record.Candidate, canary.Steps(a.spec.Canary)
	last := StepsOf(a.Atom)
	candidate.Step = min(max(candidate.Step, 1), last)
	step := steps[candidate.Step-1]
	if a.Atom.Annotations[v2.PromoteAnnotation] == a.Record.StepID() {
		candidate.PromotedStep = candidate.Step
	}
	a.keepCanary(step.Weight)
	if !a.isChecked(a.isServing(step.Weight)) || !a.hasPaused(step) {
		return false
	}
	if candidate.Step == last {
		a.promote()
	} else {
		candidate.Step, candidate.ServingSince = candidate.Step+1, time.Time{}
	}
	return true
}

// keepCanary sizes it for a weight, and takes the requests away if it has no pod for them.
func (a *advancer) keepCanary(weight int32) {
	candidate, stable, isWeighted := a.Record.Candidate, a.Stable.Size, len(a.Routes.Weights) > 0
	if isWeighted && a.Atom.Spec.Autoscaling != nil {
		// The autoscaler shrinks the stable Deployment by as much as the canary takes over.
		stable = max(stable, candidate.StableSize)
	}
	a.CanarySize = canary.Size(weight, stable, isWeighted)
	if candidate.Weight = min(candidate.Weight, weight); !a.hasOwnCanary() || a.Canary.Ready == 0 || a.CanarySize == 0 {
		candidate.Weight, candidate.ServingSince = 0, time.Time{}
	}
}

// isServing gives the canary a weight once it has the pods, and reports whether the routes have that.
func (a *advancer) isServing(weight int32) bool {
	if !a.hasPods() {
		return false
	}
	candidate := a.Record.Candidate
	if candidate.Weight = weight; slices.ContainsFunc(a.Routes.Weights, func(routed int32) bool { return routed != weight }) {
		a.waitFor(v2.ReasonCanary, "waiting for the route to send it %d%%", weight)
		return false
	}
	candidate.ServingSince = cmp.Or(candidate.ServingSince, a.now)
	return true
}

// hasPods keeps the deadline, since a Deployment has none for scaling up. It runs only once the Deployment asks for the pods.
func (a *advancer) hasPods() bool {
	candidate, waitingSince := a.Record.Candidate, a.Record.Candidate.WaitingSince
	candidate.WaitingSince = time.Time{}
	switch {
	case a.CanarySize == 0:
		a.waitFor(v2.ReasonCanary, "the app is scaled to zero")
	case a.hasOtherCanary():
		a.waitFor(v2.ReasonCanary, "waiting for the previous canary to go")
	case !a.hasOwnCanary():
		a.waitFor(v2.ReasonCanary, "0 of %d pods are available", a.CanarySize)
	case min(a.Canary.Size, a.Canary.Available) >= a.CanarySize:
		return true
	default:
		lack := fmt.Sprintf("%d of %d pods are available", min(a.Canary.Size, a.Canary.Available), a.CanarySize)
		if a.Canary.Trouble != "" {
			lack += ": " + a.Canary.Trouble
		}
		a.waitFor(v2.ReasonCanary, "%s", lack)
		if candidate.WaitingSince = waitingSince; a.Canary.Size >= a.CanarySize {
			if candidate.WaitingSince = cmp.Or(waitingSince, a.now); a.isPast(candidate.WaitingSince.Add(a.Deadline + canary.MinReadySeconds*time.Second)) {
				a.fail(Failure{Cause: fmt.Sprintf("it passed the progress deadline of %s: %s", a.Deadline, lack)})
			}
		}
	}
	return false
}

// isChecked reports whether the canary serves and has passed the step's check. That starts only while it serves, and can fail at any time.
func (a *advancer) isChecked(isServing bool) bool {
	check := a.spec.Canary.Check
	if check == nil || a.Record.Phase() != v2.RolloutCanary {
		return isServing
	}
	job := ptr.Deref(a.jobNamed(a.checkJob()), JobFacts{})
	if job.Result == v2.JobFailed || isServing && job.Result != v2.JobSucceeded {
		a.runJob(a.checkJob(), check, v2.ReasonCanary)
		return false
	}
	return isServing
}

func (a *advancer) hasPaused(step v2.CanaryStep) bool {
	if a.Record.Candidate.PromotedStep == a.Record.Candidate.Step {
		return true
	}
	pause, err := time.ParseDuration(step.Pause)
	if err != nil {
		a.waitFor(v2.ReasonAwaitingPromotion, "waiting for `kubectl atom promote -n %s %s`", a.Atom.Namespace, a.Atom.Name)
		return false
	}
	end := a.Record.Candidate.ServingSince.Add(pause)
	a.waitFor(v2.ReasonCanary, "pausing until %s", end.Format(time.RFC3339))
	return a.isPast(end)
}

func (a *advancer) hasOwnCanary() bool {
	return a.Record.Candidate != nil && a.Canary.ID == a.Record.CanaryID(a.Canary.PodLabels)
}

func (a *advancer) hasOtherCanary() bool { return a.Canary.ID != "" && !a.hasOwnCanary() }

// drainCanary decides which canary is to be there. One that is over stays until no gateway sends it requests, and no other starts meanwhile.
func (a *advancer) drainCanary() {
	phase, drain := a.Record.Phase(), a.Record.Drain
	a.RunsCanary = phase == v2.RolloutCanary && !a.hasOtherCanary() || phase == v2.RolloutPromoting && a.hasOwnCanary()
	switch a.Record.Drain = nil; {
	case a.RunsCanary:
		a.Weight = a.Record.Candidate.Weight
	case !a.Canary.Exists || !a.Routes.Exist:
	case a.Routes.LeadToCanary:
		a.IsDraining = true
	default:
		if drain == nil || !drain.IsFollowed && a.Routes.AreFollowed {
			drain = &Drain{Since: a.now, IsFollowed: a.Routes.AreFollowed}
		}
		delay := time.Duration(ptr.Deref(ptr.Deref(a.spec.Canary, v2.Canary{}).ScaleDownDelaySeconds, defaultScaleDownDelaySeconds)) * time.Second
		if !drain.IsFollowed {
			delay += gatewayPatience
		}
		a.Record.Drain, a.IsDraining = drain, !a.isPast(drain.Since.Add(delay))
	}
}
