package plan

import (
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/canary"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/status"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// gate is what spec.rollout lets through to the workload, and what it runs meanwhile. It is zero if the Atom has no use for one.
type gate struct {
	rollout.Action
	facts rollout.Facts
	// candidate is the spec's template, after any reload. It is nil in a zero gate.
	candidate *corev1.PodTemplateSpec
	// canary is nil for a StatefulSet.
	canary *canary.Canary
	// withholds is true if the workload has no revision that it may run, and so must not be made.
	withholds bool
}

// RolloutRefs names the objects that spec.rollout may ask for, given the children of the rest of the spec.
func RolloutRefs(atom *v2.Atom, desired []render.Child) (refs []child.Ref) {
	if !rollout.IsGated(atom) {
		return nil
	}
	if twins := canary.Of(atom, desired, nil); twins != nil && atom.Spec.Rollout.Canary != nil {
		refs = twins.Refs()
	}
	return append(refs, rollout.RecordRef(atom))
}

// newGate gives the desired workload an earlier template if the spec's has yet to prove itself.
func newGate(observed Observed, desired []render.Child, rendered render.Child, now time.Time) (gate, error) {
	atom, wanted := observed.Atom, workload.Of(rendered.Object)
	stored := rollout.RecordOf(atom, observed.Live)
	if !rollout.IsGated(atom) && len(observed.Hooks())+len(observed.Canary()) == 0 {
		return gate{}, nil
	}
	g := gate{candidate: wanted.Template().DeepCopy(), canary: canary.Of(atom, desired, observed.Live)}
	applied, err := g.gatherFacts(observed, rendered, stored, now)
	if err != nil {
		return gate{}, err
	}
	if g.Action = rollout.Advance(stored, g.facts, now); g.IsHeld {
		if held := g.Record.HeldTemplate(g.candidate, applied, observed.History.LastGood); held != nil {
			wanted.SetTemplate(held)
		} else {
			g.withholds = !g.facts.Stable.IsTaken
		}
	}
	return g, nil
}

// sharingCanary returns the canary's Deployment if its pods are to be behind the app's own Services, and otherwise nil.
func (g gate) sharingCanary() workload.Workload {
	if !g.RunsCanary || g.canary.IsWeighted() {
		return nil
	}
	children := g.canaryChildren()
	return workload.Of(children[len(children)-1].Object)
}

func (g gate) canaryChildren() []render.Child {
	return g.canary.Children(g.Record.CanaryID(g.canary.PodLabels), g.CanarySize)
}

// addGate adds the record and the canary to the desired children.
func (r *release) addGate(atom *v2.Atom) error {
	if r.gate.candidate == nil {
		return nil
	}
	if r.gate.RunsCanary {
		r.gate.canary.Weigh(r.desired, r.gate.Weight)
		// They are written after the budget and what pods need, and before the routes.
		at := slices.IndexFunc(r.desired, func(c render.Child) bool { return c.Kind.Post == render.RoutePost })
		if at < 0 {
			at = len(r.desired)
		}
		r.desired = slices.Insert(r.desired, at, r.gate.canaryChildren()...)
	}
	record, err := r.gate.Record.Child(atom)
	r.desired, r.leading = append(r.desired, record), append(r.leading, child.RefOf(record))
	return err
}

// untouched names the children that are to be neither written nor deleted: a canary that drains, and all that would run a first revision too soon.
func (r *release) untouched(observed Observed) (refs []child.Ref) {
	if r.gate.IsDraining {
		refs = slices.Collect(maps.Keys(observed.Canary()))
	}
	if r.gate.withholds {
		refs = append(refs, workload.RefOf(observed.Atom))
		for _, job := range render.ShortCronJobs(observed.Atom, r.wanted.Selector(), r.gate.candidate) {
			refs = append(refs, child.RefOf(job))
		}
	}
	return refs
}

// progress is what the status says of the gate.
func (g gate) progress() status.Gate {
	progress := status.Gate{Action: g.Action, HasCanary: g.facts.Canary.Exists}
	if g.canary != nil {
		progress.Routes = g.canary.Routes
	}
	return progress
}
