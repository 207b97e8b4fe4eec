package rollout

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"k8s.io/utils/ptr"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

// Action is what spec.rollout does next. Its Record must be stored before any pod or Job is made or deleted for it.
type Action struct {
	Record Record
	// IsHeld is true if the workload is to keep an earlier revision than the spec's.
	IsHeld bool
	// RollsBack is true in the one action that gives up that revision, since it has failed, for the last good one.
	RollsBack bool

	// RunsCanary is true if the candidate is to have one, of CanarySize pods. The routes are to send it Weight.
	RunsCanary         bool
	CanarySize, Weight int32
	// IsDraining is true if the objects of a canary that is over are to stay as they are. Otherwise they go.
	IsDraining bool

	// Job is the one that the candidate waits for. StartsJob is true if it is to be made.
	Job        string
	StartsJob  bool
	DeleteJobs []string

	// Waiting says what the candidate waits for in the phases Before and Canary.
	Waiting conditions.Condition
	// RequeueAfter, if not zero, is when time alone changes the action.
	RequeueAfter time.Duration
}

// SpecOf returns the Atom's spec.rollout, which may be empty.
func SpecOf(atom *v2.Atom) v2.Rollout { return ptr.Deref(atom.Spec.Rollout, v2.Rollout{}) }

// IsGated reports whether a new revision of the Atom has anything to pass.
func IsGated(atom *v2.Atom) bool { return SpecOf(atom) != v2.Rollout{} }

// advancer is one call of Advance.
type advancer struct {
	Facts
	Action
	spec v2.Rollout
	now  time.Time
}

// Advance takes the spec's revision as far as it may go. Stored is nil if the Atom has no record.
func Advance(stored *Record, facts Facts, now time.Time) Action {
	a := advancer{Facts: facts, spec: SpecOf(facts.Atom), now: now.UTC()}
	if stored != nil {
		a.Record = stored.clone()
	} else {
		a.Record = firstRecord(facts)
	}
	a.Record.IsAdopting = a.Stable.IsAdopting && (stored == nil || stored.Released == "" || stored.IsAdopting)
	if a.Record.IsAdopting {
		a.Record.Candidate = nil
		a.Record.release(a.Revision)
	}
	a.notePrepared()
	a.chooseCandidate()
	// Each phase can lead to the next.
	if a.Record.Phase() == v2.RolloutBefore {
		a.runBefore()
	}
	if a.Record.Phase() == v2.RolloutCanary {
		a.runCanary()
	}
	if a.Record.Phase() == v2.RolloutPromoting {
		a.runPromotion()
	}
	a.IsHeld = a.Record.Released != a.Revision && !a.Stable.IsRolledBack
	if a.IsHeld && a.Stable.ShouldRollBack && a.Record.Released != a.Stable.LastGood {
		a.Record.Released, a.Record.IsRolledBack, a.RollsBack = a.Stable.LastGood, true, true
	}
	a.drainCanary()
	a.pruneJobs()
	return a.Action
}

// firstRecord takes what runs as released. If a record was lost, the status may remember a failure.
func firstRecord(facts Facts) (record Record) {
	record.release(facts.Stable.Revision)
	if shown := facts.Atom.Status.Rollout; shown != nil && shown.Phase == v2.RolloutFailed {
		record.Candidate = &Candidate{Revision: shown.Revision, Phase: shown.Phase, Restarts: facts.Restarts, Step: shown.Step, Failure: &Failure{
			Cause: "the record of the cause was deleted", Job: shown.Job, Retry: shown.Retry,
		}}
	}
	return record
}

// chooseCandidate makes the spec's revision the candidate, unless that has nothing to prove.
func (a *advancer) chooseCandidate() {
	record := &a.Record
	isCandidate := record.Candidate != nil && record.Candidate.Revision == a.Revision
	if isCandidate && !a.Stable.IsRolledBack && !a.isRetried() {
		return
	}
	ending := ptr.Deref(record.Candidate, Candidate{})
	record.Candidate = nil
	switch {
	case a.Stable.IsRolledBack:
		if record.Released == a.Revision {
			record.release(cmp.Or(ending.Replaces, a.Stable.LastGood))
		}
	case !IsGated(a.Atom) || slices.Contains([]string{record.Released, a.Stable.Revision, a.Stable.LastGood}, a.Revision):
		record.release(a.Revision)
		record.prepare(a.RevisionWithCopies)
	case !a.MustWait:
		a.startCandidate()
	}
}

func (a *advancer) startCandidate() {
	record := &a.Record
	// The history has the running template as a webhook has rewritten it, and an undo may bring that.
	record.prepare(a.Stable.Revision)
	record.Try = max(record.Try+1, a.now.UnixMilli())
	record.Candidate = &Candidate{Revision: a.Revision, Phase: v2.RolloutBefore, Restarts: a.Restarts}
	if record.Released == a.Stable.LastGood {
		record.Candidate.Replaces = record.Released
	}
}

// isRetried reports whether the candidate has failed, and the Atom asks for another try or no longer has what it failed in.
func (a *advancer) isRetried() bool {
	candidate := a.Record.Candidate
	if candidate.Failure == nil {
		return false
	}
	return isNewRetry(retryOf(a.Atom), candidate.Failure.Retry) || candidate.Step == 0 && a.spec.Before == nil || candidate.Step > 0 && a.spec.Canary == nil
}

func (a *advancer) fail(failure Failure) {
	candidate := a.Record.Candidate
	failure.Cause, failure.Retry = conditions.Line(strings.TrimSuffix(failure.Cause, "."), conditions.MaxCause), retryOf(a.Atom)
	*candidate = Candidate{Revision: candidate.Revision, Phase: v2.RolloutFailed, Restarts: candidate.Restarts, Step: candidate.Step, Failure: &failure}
}

func (a *advancer) promote() {
	a.Record.Candidate.Phase = v2.RolloutPromoting
	a.Record.release(a.Revision)
}

// runPromotion keeps the canary serving, and the log of `before` readable, until the workload has rolled.
func (a *advancer) runPromotion() {
	switch {
	case a.Stable.IsRolledOut || !a.hasOwnCanary() && a.jobNamed(a.beforeJob()) == nil:
		a.Record.Candidate = nil
	case a.hasOwnCanary():
		a.sizeCanary(a.Record.Candidate.SizedFor)
	}
}

func (a *advancer) waitFor(reason, format string, args ...any) {
	a.Waiting = conditions.New(conditions.Reconciling, reason, format, args...)
}

// await reports whether a time is yet to come, and then asks to be called again at it.
func (a *advancer) await(moment time.Time) bool {
	a.RequeueAfter = backoff.Soonest(a.RequeueAfter, moment.Sub(a.now))
	return moment.After(a.now)
}
