package plan

import (
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"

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
	// holdsFirst is true if the workload has no earlier revision to keep, and so must not be made.
	holdsFirst bool
	// held is the earlier template if no other child stores that, and otherwise nil.
	held *corev1.PodTemplateSpec
}

// RolloutRefs names the objects that spec.rollout may ask for, given the children of the rest of the spec.
func RolloutRefs(atom *v2.Atom, desired []render.Child) (refs []child.Ref) {
	if !rollout.IsGated(atom) {
		return nil
	}
	refs = append(refs, rollout.RecordRef(atom))
	if atom.Spec.Rollout.Canary == nil {
		return refs
	}
	if twins := canary.Of(atom, desired, nil); twins != nil {
		refs = append(refs, twins.Refs()...)
	}
	return refs
}

// newGate gives the desired workload an earlier template if the spec's has yet to prove itself.
func newGate(observed Observed, desired []render.Child, rendered render.Child, now time.Time) (gate, error) {
	atom, wanted := observed.Atom, workload.Of(rendered.Object)
	if !rollout.IsGated(atom) && len(observed.Hooks())+len(observed.Canary()) == 0 {
		return gate{}, nil
	}
	g := gate{candidate: wanted.Template().DeepCopy(), canary: canary.Of(atom, desired, observed.Live)}
	stored := rollout.RecordOf(atom, observed.Live)
	applied, err := g.gatherFacts(observed, rendered, stored, now)
	if err != nil {
		return gate{}, err
	}
	g.Action = rollout.Advance(stored, g.facts, now)
	if !g.IsHeld {
		return g, nil
	}
	held, needsStoring := g.Record.Held(atom, observed.Live, applied, observed.History.LastGood)
	if held == nil {
		g.holdsFirst = !g.facts.Stable.IsTaken
		return g, nil
	}
	if needsStoring {
		g.held = held
	}
	wanted.SetTemplate(g.Record.Restarted(held, g.candidate, applied))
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
	return g.canary.Children(g.Record.CanaryID(g.facts.Canary.Shape), g.CanarySize)
}

// addGate adds the records and the canary to the desired children.
func (r *release) addGate(observed Observed) error {
	atom := observed.Atom
	if r.gate.candidate == nil {
		return nil
	}
	if running := observed.CanaryDeployment(); running != nil {
		r.allowForCanary(observed, running)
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
	if err != nil || r.gate.held == nil {
		return err
	}
	held, err := r.gate.Record.HeldChild(atom, r.gate.held)
	r.desired = append(r.desired, held)
	return err
}

// allowForCanary keeps the stable children off the pods of a live canary that the spec no longer describes.
func (r *release) allowForCanary(observed Observed, running workload.Workload) {
	if !r.gate.RunsCanary && r.gate.canary.IsWeighted() {
		canary.Shun(r.desired, observed.Live, running.Template().Labels, r.wanted.Template().Labels)
	}
	for _, c := range r.desired {
		if budget, ok := c.Object.(*policyv1.PodDisruptionBudget); ok && rollout.SpecOf(observed.Atom).Canary == nil {
			render.ExcludeCanary(budget.Spec.Selector)
		}
	}
}

// untouched names the children that are to be neither written nor deleted: a canary that drains, and all that would run a revision too soon.
func (r *release) untouched(observed Observed) (refs []child.Ref) {
	if r.gate.IsDraining {
		refs = slices.Collect(maps.Keys(observed.Canary()))
	}
	if r.gate.holdsFirst {
		refs = append(refs, workload.RefOf(observed.Atom))
		for ref, object := range observed.Live {
			// It is of another name or kind, which only admission refuses.
			if workload.Of(object) != nil {
				refs = append(refs, ref)
			}
		}
	}
	if r.gate.IsHeld {
		refs = append(refs, r.ofCandidate(observed)...)
	}
	return refs
}

// ofCandidate names the children through which a revision would run before its time.
func (r *release) ofCandidate(observed Observed) (refs []child.Ref) {
	atom, needs := observed.Atom, needsOf(&r.wanted.Template().Spec)
	for _, asked := range atom.Spec.ConfigMaps {
		plain := child.Ref{Kind: render.KindNamed(render.ConfigMapKind), Name: asked.Name}
		original := child.Ref{Kind: plain.Kind, Name: render.OriginalName(atom, asked.Name)}
		// The held pods name it, and have done without it.
		if needs.Has(plain) && observed.Live[plain] == nil && observed.Live[original] == nil {
			refs = append(refs, plain)
		}
	}
	for _, job := range atom.Spec.CronJobs {
		ref := child.Ref{Kind: render.KindNamed(render.CronJobKind), Name: job.Name}
		if render.IsShortForm(job) && (r.gate.holdsFirst || !slices.Contains(r.followers, ref)) {
			refs = append(refs, ref)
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
