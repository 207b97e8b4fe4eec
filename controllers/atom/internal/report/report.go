// Package report tells users of a pass over an Atom: in its status, in Events and in metrics.
package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/tools/events"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/apply"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/conversion"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/plan"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/status"
	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
)

// firstStatusWait is the longest that a new Atom goes without a status while its workload has none.
const firstStatusWait = 5 * time.Second

// A replica can lead a few seconds before the API server reaches it for conversion. That is no error.
var outageBackoff = backoff.Policy{Free: 15, First: time.Second}

// A conflict counts as an error once the free ones are used up.
var conflictBackoff = backoff.Policy{Free: 10, First: time.Second}

// Reporter writes Atoms' status.
type Reporter struct {
	Client    client.Client
	APIServer client.Reader
	Recorder  events.EventRecorder
	Clock     clock.PassiveClock
	rollouts  *rollouts
}

// NewReporter returns a Reporter that knows of no Atom yet.
func NewReporter(writer client.Client, apiServer client.Reader, recorder events.EventRecorder, clock clock.PassiveClock) Reporter {
	return Reporter{writer, apiServer, recorder, clock, &rollouts{keys: sets.New[client.ObjectKey]()}}
}

// Forget is for an Atom that is gone.
func (r Reporter) Forget(atom client.ObjectKey) { r.rollouts.set(atom, false) }

// Memory is what a Reporter keeps of one Atom from pass to pass. It only saves requests.
type Memory struct {
	uid                    types.UID
	firstSeen, lastWritten time.Time
	// progressWait does not shrink as other rollouts end, or the last of many would all write just before they do.
	progressWait time.Duration
	// replaced is the resource version that the last write of the status replaced.
	replaced           string
	conflicts, outages backoff.Backoff
	// tooLargeAt is the generation, if any, at which the whole status did not fit.
	tooLargeAt int64
}

// IsReplaced reports whether a status has since been written over this version of the Atom.
func (m *Memory) IsReplaced(atom *v2.Atom) bool { return atom.ResourceVersion == m.replaced }

// Report writes the status at most once, records Events, and says when to look again.
func (r Reporter) Report(ctx context.Context, planned plan.Plan, outcome apply.Outcome, memory *Memory) (reconcile.Result, error) {
	in := planned.Status
	in.Children, in.PodErr, in.JobErr = outcome.Children, outcome.PodErr, outcome.JobErr
	defer r.announceChanges(in.Atom, outcome)
	defer r.announceHeldRollback(in)
	if memory.uid != in.Atom.UID {
		*memory = Memory{uid: in.Atom.UID, firstSeen: r.Clock.Now()}
	}

	var wait time.Duration
	var err error
	// What an interrupted pass read is known to be out of date, and the next follows at once.
	if !outcome.Interrupted {
		wait, err = r.writeStatus(ctx, in, memory)
	}
	if err := errors.Join(in.Err, cmp.Or(err, ctx.Err())); err != nil {
		return reconcile.Result{}, err
	}
	return reconcile.Result{RequeueAfter: backoff.Soonest(wait, planned.RequeueAfter, outcome.RequeueAfter)}, nil
}

// writeStatus returns when to try again, if the write is put off.
func (r Reporter) writeStatus(ctx context.Context, in status.Input, memory *Memory) (time.Duration, error) {
	stored, now := in.Atom, r.Clock.Now()
	updated := &v2.Atom{ObjectMeta: stored.ObjectMeta, Status: status.For(in, now)}
	isBrief := memory.tooLargeAt == stored.Generation
	if isBrief {
		updated.Status = status.Brief(updated.Status)
	}
	r.rollouts.set(client.ObjectKeyFromObject(stored), status.IsRollingOut(updated.Status))
	if equality.Semantic.DeepEqual(stored.Status, updated.Status) {
		return 0, nil
	}
	if wait := firstStatusWait - now.Sub(memory.firstSeen); wait > 0 && couldOnlySayWaiting(in) {
		return wait, nil
	}
	memory.progressWait = max(memory.progressWait, r.rollouts.interval())
	if wait := memory.progressWait - now.Sub(memory.lastWritten); wait > 0 && status.IsOnlyProgress(stored.Status, updated.Status) {
		return wait, nil
	}

	if err := conversion.CheckBeforeWrite(ctx, r.APIServer, stored); err != nil {
		if memory.outages.Next(outageBackoff, now) == 0 {
			return outageBackoff.First, nil
		}
		return 0, err
	}
	memory.outages.Reset()
	err := r.patchStatus(ctx, stored, updated)
	if (apierrors.IsConflict(err) || apierrors.IsNotFound(err)) && memory.conflicts.Next(conflictBackoff, now) == 0 {
		return backoff.ConflictDelay, nil
	}
	if isTooLarge(err) && !isBrief {
		memory.tooLargeAt = stored.Generation
		r.Recorder.Eventf(stored, nil, corev1.EventTypeWarning, "TooLarge", "Reconcile", "The Atom is too large to be stored with its whole status; make it smaller")
		return r.writeStatus(ctx, in, memory)
	}
	if err != nil {
		return 0, fmt.Errorf("writing status: %w", err)
	}
	memory.conflicts.Reset()
	memory.lastWritten, memory.progressWait = now, 0
	if updated.ResourceVersion != stored.ResourceVersion {
		memory.replaced = stored.ResourceVersion
	}
	r.announceStatus(updated, stored.Status, updated.Status)
	return 0, nil
}

// patchStatus fails with a conflict if the Atom is no longer as stored, and otherwise gives updated its new version.
func (r Reporter) patchStatus(ctx context.Context, stored, updated *v2.Atom) error {
	patch, err := client.MergeFromWithOptions(&v2.Atom{ObjectMeta: stored.ObjectMeta, Status: stored.Status}, client.MergeFromWithOptimisticLock{}).Data(updated)
	if err != nil {
		return err
	}
	// Asking for no more spares both sides the Atom's JSON.
	answer := &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Namespace: stored.Namespace, Name: stored.Name}}
	answer.SetGroupVersionKind(v2.GroupVersion.WithKind("Atom"))
	err = r.Client.Status().Patch(ctx, answer, client.RawPatch(types.MergePatchType, patch))
	updated.ResourceVersion = answer.ResourceVersion
	return err
}

// isTooLarge goes by the text too, since the API server passes on etcd's refusal as an internal error.
func isTooLarge(err error) bool {
	return apierrors.IsRequestEntityTooLargeError(err) ||
		err != nil && (strings.Contains(err.Error(), "request is too large") || strings.Contains(err.Error(), "ResourceExhausted"))
}

// couldOnlySayWaiting is true of a first status while all is written and the workload has no status of its own.
func couldOnlySayWaiting(in status.Input) bool {
	running := in.Workload()
	return len(in.Atom.Status.Conditions) == 0 && in.Err == nil && in.Children.IsAsDesired() && running != nil && running.Status().ObservedGeneration == 0
}
