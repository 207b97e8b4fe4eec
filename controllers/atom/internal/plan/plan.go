// Package plan decides what to write for an Atom, from what was observed and the time. It does no I/O.
package plan

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/status"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/validation"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
)

const (
	// pollInterval is how often to look for what no event tells of.
	pollInterval = 10 * time.Second
	// namePollInterval is how often to look whether a name has come free. The cache
	// holds only objects with an Atom's label, so no event says so.
	namePollInterval = 3 * time.Second
)

// Plan is what to do for one Atom.
type Plan struct {
	// Status describes the Atom as it stands before any write.
	Status status.Input
	// Applies are made in order, and then Deletes.
	Applies, Deletes []Write
	// RequeueAfter, if not zero, is when to look again.
	RequeueAfter time.Duration
}

// For returns the plan for an observed Atom. If there can be none, it has only Status.Err.
func For(observed Observed, now time.Time) Plan {
	planned, err := Plan{}, observed.Err
	if err == nil {
		planned, err = build(observed, now)
	}
	if err != nil {
		return Plan{Status: status.Input{Atom: observed.Atom, Err: err}}
	}
	return planned
}

// IsConverged reports whether there is nothing to write, and nothing in the way.
func (p Plan) IsConverged() bool {
	return p.Status.Err == nil && len(p.Applies) == 0 && p.Status.Children.IsAsDesired()
}

// Desired returns the children that the spec asks for. Of an invalid spec, only the workload is looked at.
func Desired(atom *v2.Atom, live child.Objects) ([]render.Child, field.ErrorList) {
	desired, invalid := workload.Render(atom, live), validation.Spec(&atom.Spec)
	if len(invalid) > 0 {
		desired = slices.DeleteFunc(desired, func(c render.Child) bool { return child.RefOf(c) != workload.RefOf(atom) })
	}
	return desired, invalid
}

func build(observed Observed, now time.Time) (Plan, error) {
	atom := observed.Atom
	desired, invalid := Desired(atom, observed.Live)
	decision, err := chooseTemplate(observed, desired, now)
	if err != nil {
		return Plan{}, err
	}
	if decision.LastGood != nil {
		revision, err := render.Revision(atom, decision.LastGood, decision.Number)
		if err != nil {
			return Plan{}, err
		}
		desired = append(desired, revision)
	}
	children, err := child.NewSet(atom, desired, observed.Live)
	if err != nil {
		return Plan{}, err
	}

	planned := Plan{RequeueAfter: decision.DeadlineIn, Status: status.Input{
		Atom: atom, Children: children, Invalid: invalid, Rollout: decision, PodFailure: observed.PodFailure, UnreadSources: observed.UnreadSources,
	}}
	if observed.NeedsPolling {
		planned.RequeueAfter = backoff.Soonest(planned.RequeueAfter, pollInterval)
	}
	if child.ArePaused(atom) || len(invalid) > 0 {
		return planned, nil
	}
	planned.Applies, planned.Deletes = applies(atom, children), deletes(children)
	if slices.ContainsFunc(children.Desired, func(c child.Child) bool { return c.Relation.IsTaken() }) {
		planned.RequeueAfter = backoff.Soonest(planned.RequeueAfter, namePollInterval)
	}
	return planned, nil
}

// chooseTemplate gives the desired workload the pod template that should run.
func chooseTemplate(observed Observed, desired []render.Child, now time.Time) (rollout.Decision, error) {
	atom, ref := observed.Atom, workload.RefOf(observed.Atom)
	rendered := desired[slices.IndexFunc(desired, func(c render.Child) bool { return child.RefOf(c) == ref })]
	wanted, running := workload.Of(rendered.Object), workload.Live(atom, observed.Live)
	if err := rollout.Reload(wanted, running, rollout.Sources(atom, observed.History), observed.Digests); err != nil || !atom.Spec.Upgradeable {
		return rollout.Decision{}, err
	}

	compared, err := child.New(atom, rendered, observed.Live[ref])
	if err != nil {
		return rollout.Decision{}, err
	}
	in := rollout.Input{
		History: observed.History, Desired: wanted.Template(), IsApplied: compared.State == child.UpToDate,
		UnfinishedSince: observed.UnfinishedSince, MissingSources: observed.MissingSources,
	}
	if compared.Relation == child.Owned && !child.ArePaused(atom) {
		in.Running, in.Cause = running, status.OfRollout(running, observed.PodFailure)
	}
	decision := rollout.Decide(in, now)
	return decision, decision.ApplyTo(wanted)
}
