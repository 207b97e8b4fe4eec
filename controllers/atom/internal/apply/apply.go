// Package apply carries out a plan. One child's failure stops no other.
package apply

import (
	"context"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/plan"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
)

// Applier writes children.
type Applier struct {
	Client client.Client
	// APIServer reads what is not cached.
	APIServer client.Reader
	Clock     clock.PassiveClock
}

// Outcome is what came of a plan.
type Outcome struct {
	// Children are as they stand after the writes, each with the error, if any, that it met.
	Children child.Set
	// Changes are the writes that users are told of.
	Changes []Change
	// ReplacedPods name the stuck pods that were deleted, and PodErr is why one could not be.
	ReplacedPods []string
	PodErr       error
	// JobErr is why a Job of spec.rollout could not be made or deleted.
	JobErr error
	// HistoryErr is why a revision could not be recorded, which holds up no rollout.
	HistoryErr error
	// Interrupted is true if the plan was dropped because an object changed after it was read.
	Interrupted bool
	// RequeueAfter, if not zero, is when the first retry is due.
	RequeueAfter time.Duration
}

// Change is a write to a child that is not a plain update.
type Change struct {
	Type ChangeType
	child.Ref
	Object client.Object
}

// ChangeType says what was done to a child.
type ChangeType int

// The types of change.
const (
	Adopted ChangeType = iota
	Recreated
	Reverted
	Pruned
)

// Apply makes those of the plan's writes that are due and are not backing off.
func (a Applier) Apply(ctx context.Context, planned plan.Plan, memory *Memory) Outcome {
	before := planned.Status.Children
	run := pass{a, memory, Outcome{Children: child.Set{Desired: slices.Clone(before.Desired), Obsolete: slices.Clone(before.Obsolete), Untouched: before.Untouched}}}
	if planned.Status.Err != nil {
		return run.Outcome
	}
	memory.keepOnly(before)
	for _, write := range planned.Applies {
		if !run.Interrupted && write.IsDue(run.Children) {
			run.apply(ctx, run.Children.Find(write.Ref), planned)
		}
	}
	for _, write := range planned.Deletes {
		if !run.Interrupted && write.IsDue(run.Children) {
			run.delete(ctx, write.Ref)
		}
	}
	if !run.Interrupted {
		run.writeJobs(ctx, planned.Jobs)
	}
	if !run.Interrupted {
		run.deletePods(ctx, planned.StuckPods)
		memory.conflicts.Reset()
	}
	return run.Outcome
}

// pass is one call of Apply.
type pass struct {
	Applier
	memory *Memory
	Outcome
}

func (p *pass) apply(ctx context.Context, c *child.Child, planned plan.Plan) {
	var applied client.Object
	digest := c.Digest
	if c.Ref() == rollout.RecordRef(planned.Status.Atom) {
		// It holds the time, so each try would count as the first.
		digest = ""
	}
	past := p.memory.attemptsAt(c.Ref(), digest, c.Live)
	written, err := p.try(past, func() (err error) {
		if atom := planned.Status.Atom; planned.Ending != nil && c.Ref() == workload.RefOf(atom) {
			p.HistoryErr = p.record(ctx, atom, c.Live, *planned.Ending)
		}
		applied, err = child.Apply(ctx, p.Client, *c)
		return err
	})
	if c.Err = err; !written {
		return
	}
	log.FromContext(ctx).V(1).Info("Applied a child", "child", c.String())
	p.memory.succeeded(c.Ref(), c.State != child.Outdated, p.Clock.Now())
	if changeType, notable := changeOf(*c, applied); notable {
		p.Changes = append(p.Changes, Change{changeType, c.Ref(), applied})
	}
	*c = c.Applied(applied)
}

func changeOf(before child.Child, applied client.Object) (changeType ChangeType, notable bool) {
	switch before.Relation {
	case child.Orphaned, child.Adoptable:
		return Adopted, true
	case child.Absent:
		return Recreated, before.State == child.Drifted
	default:
		return Reverted, before.State == child.Drifted && applied.GetResourceVersion() != before.Live.GetResourceVersion()
	}
}

func (p *pass) delete(ctx context.Context, ref child.Ref) {
	i := slices.IndexFunc(p.Children.Obsolete, func(old child.Obsolete) bool { return old.Ref == ref })
	old := &p.Children.Obsolete[i]
	deleted, err := p.try(p.memory.attemptsAt(ref, "", old.Live), func() error {
		unchanged := client.Preconditions{UID: new(old.Live.GetUID()), ResourceVersion: new(old.Live.GetResourceVersion())}
		return client.IgnoreNotFound(p.Client.Delete(ctx, old.Live, unchanged))
	})
	if old.Err = err; deleted {
		p.Changes = append(p.Changes, Change{Pruned, ref, old.Live})
		p.Children.Obsolete = slices.Delete(p.Children.Obsolete, i, i+1)
	}
}

// try makes a write, unless the same one failed or was undone a moment ago. It then returns that error again.
func (p *pass) try(past *attempts, write func() error) (written bool, err error) {
	if past.remaining(p.Clock.Now()) == 0 {
		switch err := write(); {
		case err == nil:
			return true, nil
		case apierrors.IsConflict(err) && p.memory.conflicts.Next(conflictBackoff, p.Clock.Now()) == 0:
			p.Interrupted, p.RequeueAfter = true, backoff.ConflictDelay
			return false, err
		default:
			past.failed(err, p.Clock.Now())
		}
	}
	p.RequeueAfter = backoff.Soonest(p.RequeueAfter, max(past.remaining(p.Clock.Now()), time.Millisecond))
	return false, past.err
}
