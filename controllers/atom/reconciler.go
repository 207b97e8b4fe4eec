package atom

import (
	"context"
	"sync"

	"k8s.io/client-go/util/flowcontrol"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/apply"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/observe"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/plan"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/report"
)

// rechecksPerSecond paces the first look at Atoms that need nothing. After a restart
// that would take every core, and hold up the webhooks and the Atoms that are edited.
const rechecksPerSecond = 500

type reconciler struct {
	observer *observe.Observer
	applier  apply.Applier
	reporter report.Reporter
	clock    clock.PassiveClock
	rechecks flowcontrol.RateLimiter
	// memories holds a *memory for each Atom, by its key.
	memories sync.Map
}

// memory is what the steps know of one Atom and the cluster does not show. Losing it costs
// only time. It needs no lock, since the queue gives an Atom to one worker at a time.
type memory struct {
	observe observe.Memory
	apply   apply.Memory
	report  report.Memory
}

// Reconcile brings one Atom's children in line with it and reports the outcome.
func (r *reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	key, now := request.NamespacedName, r.clock.Now()
	memory, isKnown := r.memoryOf(key)

	observed := r.observer.FromCache(ctx, key, &memory.observe, now)
	if observed.Atom != nil && memory.report.IsReplaced(observed.Atom) {
		// Our own write is on its way to the cache, and will bring us back.
		return reconcile.Result{}, nil
	}
	planned := plan.For(observed, now)
	if observed.Atom != nil && (!planned.IsConverged() || observed.LagsBehindStatus()) {
		observed = r.observer.FromAPIServer(ctx, key, &memory.observe, now)
		planned = plan.For(observed, now)
	} else if observed.Atom != nil && !isKnown {
		r.rechecks.Accept()
	}
	if observed.Atom == nil {
		return reconcile.Result{}, r.forgetUnless(observed.Err, key)
	}
	outcome := r.applier.Apply(ctx, planned, &memory.apply)
	return r.reporter.Report(ctx, planned, outcome, &memory.report)
}

func (r *reconciler) memoryOf(key client.ObjectKey) (found *memory, isKnown bool) {
	stored, isKnown := r.memories.LoadOrStore(key, &memory{})
	found, _ = stored.(*memory)
	return found, isKnown
}

// forgetUnless drops what is kept for an Atom that is gone, unless it only could not be read.
func (r *reconciler) forgetUnless(err error, key client.ObjectKey) error {
	if err == nil {
		r.memories.Delete(key)
		r.observer.Forget(key)
		r.reporter.Forget(key)
	}
	return err
}
