// Package plan decides what to write for an Atom, from what was observed and the time. It does no I/O.
package plan

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/history"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/status"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/validation"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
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
	// Ending, if not nil, is the revision to record ahead of the workload's write.
	Ending *history.Revision
	Jobs   Jobs
	// StuckPods are to be deleted, so that the workload replaces them.
	StuckPods []*podcache.Pod
	// RequeueAfter, if not zero, is when to look again.
	RequeueAfter time.Duration
}

// For returns the plan for an observed Atom. It is empty if the Atom is gone, and has only Status.Err if there can be none.
func For(observed Observed, now time.Time) Plan {
	planned, err := Plan{}, observed.Err
	if err == nil && observed.Atom != nil {
		planned, err = build(observed, now)
	}
	if err != nil {
		return Plan{Status: status.Input{Atom: observed.Atom, Err: err}}
	}
	return planned
}

// IsConverged reports whether there is nothing to write, and nothing in the way.
func (p Plan) IsConverged() bool {
	return p.Status.Err == nil && len(p.Applies)+len(p.StuckPods) == 0 && p.Jobs.IsEmpty() && p.Status.Children.IsAsDesired()
}

// Desired returns the children that the spec asks for. Of an invalid or unchecked spec, only the workload is looked at.
func Desired(atom *v2.Atom, live child.Objects) ([]render.Child, field.ErrorList) {
	desired := child.Render(atom, live)
	invalid := validation.Spec(atom, desired)
	if child.IsUnchecked(atom) {
		invalid = append(invalid, field.Forbidden(field.NewPath("spec"), "it has not been checked"))
	}
	if len(invalid) > 0 {
		desired = slices.DeleteFunc(desired, func(c render.Child) bool { return child.RefOf(c) != workload.RefOf(atom) })
	}
	return desired, invalid
}

func build(observed Observed, now time.Time) (Plan, error) {
	atom := observed.Atom
	desired, invalid := Desired(atom, observed.Live)
	next, err := newRelease(observed, desired, len(invalid) == 0, now)
	if err != nil {
		return Plan{}, err
	}
	if len(invalid) == 0 {
		next.followTemplate(observed)
	}
	children, err := child.NewSet(atom, next.desired, observed.Live, next.untouched(observed)...)
	if err != nil {
		return Plan{}, err
	}

	planned := Plan{RequeueAfter: backoff.Soonest(next.DeadlineIn, next.gate.RequeueAfter), Status: status.Input{
		Atom: atom, Children: children, Invalid: invalid, Rollout: next.Decision, Gate: next.gate.progress(),
		PodFailure: observed.PodFailure, UnreadSources: observed.UnreadSources, Jobs: observed.Jobs, UnboundClaims: observed.UnboundClaims,
	}}
	planned.checkDeadline(observed, now)
	planned.checkTraffic(observed, next.pods, now)
	if observed.NeedsPolling {
		planned.requeueIn(pollInterval)
	}
	planned.requeueIn(observed.SettlesAt.Sub(now))
	if !child.ArePaused(atom) && len(invalid) == 0 {
		planned.addWrites(next.leading, observed.SettlesAt.After(now))
		planned.Jobs = next.jobs(observed, children)
		planned.addStuckPods(observed.Unready)
		err = planned.addEnding(observed, now)
	}
	return planned, err
}

func (p *Plan) requeueIn(wait time.Duration) { p.RequeueAfter = backoff.Soonest(p.RequeueAfter, wait) }

// addWrites has the leading children written before the workload, and that only once its changes have settled.
func (p *Plan) addWrites(leading []child.Ref, isSettling bool) {
	atom, children := p.Status.Atom, p.Status.Children
	p.Applies, p.Deletes = applies(atom, children, leading), deletes(atom, children)
	if c := children.Find(workload.RefOf(atom)); isSettling && c != nil && c.Relation == child.Owned && c.State == child.Outdated {
		p.Applies = slices.DeleteFunc(p.Applies, func(write Write) bool { return write.Ref == c.Ref() })
		p.Status.IsSettling = true
	}
	if slices.ContainsFunc(children.Desired, func(c child.Child) bool { return c.Relation.IsTaken() }) {
		p.requeueIn(namePollInterval)
	}
}

// addStuckPods waits until the workload has its template, or the pods would come back as they are.
func (p *Plan) addStuckPods(unready []*podcache.Pod) {
	if running := p.Status.Workload(); running != nil && p.Status.Children.Find(workload.RefOf(p.Status.Atom)).State == child.UpToDate {
		p.StuckPods = running.Stuck(unready, p.Status.Rollout.Rollback != nil || p.Status.Gate.Record.IsRolledBack)
	}
}

// checkDeadline times a workload whose own controller does not, as when pods are lost outside a rollout.
func (p *Plan) checkDeadline(observed Observed, now time.Time) {
	running := p.Status.Workload()
	if running == nil || running.Progress().Untimed == 0 {
		return
	}
	if left := observed.UnfinishedSince.Add(running.Progress().Untimed).Sub(now); left > 0 {
		p.requeueIn(left)
	} else {
		p.Status.IsOverdue = true
	}
}
