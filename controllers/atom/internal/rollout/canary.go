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

// StepsOf counts the steps of the Atom's canary.
func StepsOf(atom *v2.Atom) (count int32) {
	if asked := SpecOf(atom).Canary; asked != nil {
		count = int32(len(canary.Steps(asked))) //nolint:gosec // There are at most 20.
	}
	return count
}

// startCanary skips it where there are no requests to protect, as for a first revision.
func (a *advancer) startCanary() {
	if a.spec.Canary == nil || a.Stable.Size == 0 || a.Stable.NeverServed {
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
		case a.awaitStep():
			return
		case a.Record.Candidate.Step >= StepsOf(a.Atom):
			a.promote()
		default:
			a.Record.Candidate.Step++
			a.Record.Candidate.ServingSince = time.Time{}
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

// awaitStep, like each of its parts, does what is due and reports whether the step may not end yet. It can fail the candidate.
func (a *advancer) awaitStep() bool {
	candidate, asked := a.Record.Candidate, a.spec.Canary
	// If steps were removed, the last stands in. The number never falls, or an earlier promotion would count again.
	step := canary.Steps(asked)[min(max(candidate.Step, 1), StepsOf(a.Atom))-1]
	if a.Atom.Annotations[v2.PromoteAnnotation] == a.Record.StepID() {
		candidate.PromotedStep = candidate.Step
	}
	if candidate.Weight != step.Weight {
		candidate.ServingSince = time.Time{}
	}
	a.Record.ScaleDownDelaySeconds = asked.ScaleDownDelaySeconds
	a.sizeCanary(step.Weight)

	check := ptr.Deref(a.jobNamed(a.checkJob()), JobFacts{}).Result
	if asked.Check == nil {
		check = v2.JobSucceeded
	}
	// A check starts only while the canary serves, and can fail at any time.
	if check != v2.JobFailed && a.awaitRequests(step.Weight) {
		return true
	}
	if check != v2.JobSucceeded {
		a.runJob(a.checkJob(), asked.Check, v2.ReasonCanary)
		return true
	}
	return a.awaitPause(step)
}

// sizeCanary also takes the requests away if the canary has no pod for them.
func (a *advancer) sizeCanary(weight int32) {
	candidate, stable, isWeighted := a.Record.Candidate, a.Stable.Size, len(a.Routes.Weights) > 0
	candidate.Weight = min(candidate.Weight, weight)
	if isWeighted {
		// Pods that went for a lower weight could go before the requests do.
		weight = max(weight, candidate.SizedFor)
	}
	candidate.SizedFor = weight
	if isWeighted && stable > 0 && (a.Atom.Spec.Autoscaling != nil || a.Atom.Spec.Deployment.Replicas == nil) {
		// An autoscaler shrinks the stable Deployment by as much as the canary takes over.
		stable = max(stable, candidate.StableSize)
	}
	a.CanarySize = canary.Size(weight, stable, isWeighted)
	if !a.hasOwnCanary() || a.Canary.Ready == 0 || a.CanarySize == 0 {
		candidate.Weight, candidate.ServingSince = 0, time.Time{}
	}
}

// awaitRequests gives the canary a weight once it has the pods, and waits for the gateways to send it that.
// The deadline is the operator's, since a Deployment has none for scaling up. It runs only for what has been written.
func (a *advancer) awaitRequests(weight int32) bool {
	candidate := a.Record.Candidate
	lack, isTimed := a.lackOfPods()
	if lack == "" {
		candidate.Weight = weight
		lack, isTimed = a.lackOfRoutes(weight)
	}
	if lack == "" {
		candidate.WaitingSince, candidate.ServingSince = time.Time{}, cmp.Or(candidate.ServingSince, a.now)
		return false
	}
	a.waitFor(v2.ReasonCanary, "%s", lack)
	if !isTimed {
		candidate.WaitingSince = time.Time{}
		return true
	}
	candidate.WaitingSince = cmp.Or(candidate.WaitingSince, a.now)
	if !a.await(candidate.WaitingSince.Add(a.Deadline + canary.MinReadySeconds*time.Second)) {
		a.fail(Failure{Cause: fmt.Sprintf("it passed the progress deadline of %s: %s", a.Deadline, lack)})
	}
	return true
}

func (a *advancer) lackOfPods() (lack string, isTimed bool) {
	available := min(a.Canary.Size, a.Canary.Available)
	switch {
	case a.CanarySize == 0:
		return "the app is scaled to zero", false
	case a.hasOtherCanary():
		return "waiting for the previous canary to go", false
	case available >= a.CanarySize:
		return "", false
	}
	lack = fmt.Sprintf("%d of %d pods are available", available, a.CanarySize)
	if a.Canary.Trouble != "" {
		lack += ": " + a.Canary.Trouble
	}
	return lack, a.Canary.Size >= a.CanarySize
}

func (a *advancer) lackOfRoutes(weight int32) (lack string, isTimed bool) {
	switch {
	case slices.ContainsFunc(a.Routes.Weights, func(routed int32) bool { return routed != weight }):
		return fmt.Sprintf("waiting for the route to send it %d%%", weight), false
	case len(a.Routes.Weights) > 0 && weight > 0 && (!a.Routes.AreFollowed || a.Routes.AreRefused):
		return "waiting for a gateway to accept the latest HTTPRoute", true
	default:
		return "", false
	}
}

func (a *advancer) awaitPause(step v2.CanaryStep) bool {
	candidate := a.Record.Candidate
	if candidate.PromotedStep == candidate.Step {
		return false
	}
	pause, err := time.ParseDuration(step.Pause)
	if err != nil {
		a.waitFor(v2.ReasonAwaitingPromotion, "waiting for `kubectl atom promote -n %s %s`", a.Atom.Namespace, a.Atom.Name)
		return true
	}
	end := candidate.ServingSince.Add(pause)
	a.waitFor(v2.ReasonCanary, "pausing until %s", end.Format(time.RFC3339))
	return a.await(end)
}

func (a *advancer) hasOwnCanary() bool {
	return a.Record.Candidate != nil && a.Canary.ID == a.Record.CanaryID(a.Canary.Shape)
}

func (a *advancer) hasOtherCanary() bool { return a.Canary.ID != "" && !a.hasOwnCanary() }
