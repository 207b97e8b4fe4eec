// Package observe reads all that a plan for an Atom is made from. It writes nothing.
package observe

import (
	"context"
	"fmt"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/conversion"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/plan"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/ownership"
	"github.com/atom-operator/atom-operator/controllers/atom/reload"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
	"github.com/atom-operator/atom-operator/controllers/internal/scope"
)

// Observer reads Atoms and their children.
type Observer struct {
	cache     client.Reader
	apiServer client.Reader
	addons    *addons
	sources   *reload.Watcher
	pods      *podcache.Cache
	scope     scope.Scope
}

// Memory is what an Observer keeps of one Atom from pass to pass.
type Memory struct {
	// rollout identifies the write that started the unfinished rollout. A restart only lengthens the wait for its deadline.
	rollout         string
	unfinishedSince time.Time
}

// FromCache is quick, but lags, and sees only objects that have an Atom's label. It is
// good enough to find that nothing needs doing, not to decide on a write.
func (o *Observer) FromCache(ctx context.Context, key client.ObjectKey, memory *Memory, now time.Time) plan.Observed {
	return o.observe(ctx, o.cache, key, memory, now)
}

// FromAPIServer reads the Atom and its children as they are now.
func (o *Observer) FromAPIServer(ctx context.Context, key client.ObjectKey, memory *Memory, now time.Time) plan.Observed {
	return o.observe(ctx, o.apiServer, key, memory, now)
}

// Forget stops the watches that an Atom needed.
func (o *Observer) Forget(key client.ObjectKey) { o.sources.Follow(key, nil) }

func (o *Observer) observe(ctx context.Context, reader client.Reader, key client.ObjectKey, memory *Memory, now time.Time) plan.Observed {
	atom, err := conversion.ReadAtom(ctx, reader, key)
	if err != nil || atom.DeletionTimestamp != nil {
		// The garbage collector decides about the children, and any write of ours would race with it.
		return plan.Observed{Err: client.IgnoreNotFound(err)}
	}
	observed := plan.Observed{Atom: atom}
	if observed.Live, observed.Err = o.readChildren(ctx, reader, atom); observed.Err != nil {
		return observed
	}
	if observed.History, observed.Err = rollout.HistoryOf(atom, observed.Live); observed.Err != nil {
		return observed
	}
	observed.Digests, observed.UnreadSources = o.readSources(ctx, key, rollout.Sources(atom, observed.History))

	var pods []*podcache.Pod
	if running := workload.Live(atom, observed.Live); running != nil {
		pods = running.UnreadyPods(o.pods)
		observed.PodFailure = o.podFailure(ctx, pods, now)
		observed.UnfinishedSince = memory.track(atom, running, now)
		if observed.History.IsRollbackDue(running, observed.UnfinishedSince, now) && !child.ArePaused(atom) {
			observed.MissingSources, observed.Err = o.missingSources(ctx, atom.Namespace, observed.History.LastGood)
		}
	}
	watched := o.addons.watchKindsOf(observed.Live)
	observed.NeedsPolling = !watched || len(observed.UnreadSources)+len(observed.MissingSources) > 0 || mayChangeUnseen(pods, observed.PodFailure)
	return observed
}

// track returns since when the workload's present rollout has been seen unfinished.
func (m *Memory) track(atom *v2.Atom, running workload.Workload, now time.Time) time.Time {
	if running.Progress().IsComplete() || child.ArePaused(atom) {
		*m = Memory{}
		return now
	}
	object := running.Object()
	applied, _ := ownership.Ours(object.GetManagedFields())
	if current := fmt.Sprint(object.GetUID(), object.GetLabels()[v2.DigestLabel], applied.Time); current != m.rollout {
		*m = Memory{current, now}
	}
	return m.unfinishedSince
}
