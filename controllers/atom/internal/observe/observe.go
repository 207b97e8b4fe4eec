// Package observe reads all that a plan for an Atom is made from. It writes nothing.
package observe

import (
	"context"
	"sync"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/conversion"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/plan"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/traffic"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/upgrade"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/reload"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
	"github.com/atom-operator/atom-operator/controllers/internal/scope"
)

// Observer reads Atoms and their children.
type Observer struct {
	cache      client.Reader
	apiServer  client.Reader
	addons     *addons
	sources    *reload.Watcher
	references *references
	pods       *podcache.Cache
	scope      scope.Scope
	upgrade    *upgrade.Window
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
func (o *Observer) Forget(key client.ObjectKey) {
	o.sources.Follow(key, nil)
	o.references.follow(key, nil)
}

func (o *Observer) observe(ctx context.Context, reader client.Reader, key client.ObjectKey, memory *Memory, now time.Time) plan.Observed {
	// If the upgrade is over before the Atom is read, the Atom has any mark that it needs.
	isUpgrading := o.upgrade.IsOpen()
	atom, err := conversion.ReadAtom(ctx, reader, key)
	if err != nil || atom.DeletionTimestamp != nil {
		// The garbage collector decides about the children, and any write of ours would race with it.
		return plan.Observed{Err: client.IgnoreNotFound(err)}
	}
	observed := plan.Observed{Atom: atom, Pods: sync.OnceValue(func() []*podcache.Pod { return o.pods.InNamespace(key.Namespace) })}
	if isUpgrading {
		if observed.NeedsPolling, observed.Err = o.upgrade.Mark(atom); observed.Err != nil {
			return observed
		}
	}
	desired, _ := plan.Desired(atom, nil)
	if observed.Live, observed.Err = o.readChildren(ctx, reader, atom, desired); observed.Err != nil {
		return observed
	}
	if observed.History, observed.Err = rollout.HistoryOf(atom, observed.Live); observed.Err != nil {
		return observed
	}
	if observed.Jobs, observed.Err = readJobs(ctx, reader, atom, observed.Live); observed.Err != nil {
		return observed
	}
	sources := rollout.Sources(atom, observed.History, observed.Live)
	observed.Digests, observed.UnreadSources = o.readSources(ctx, key, sources)
	if observed.SettlesAt, observed.Err = memory.changes.track(atom, sources, observed.Digests, now); observed.Err != nil {
		return observed
	}
	observed.MissingReferences = o.references.missingOf(ctx, key, traffic.References(desired, observed.Live))
	observed.UnboundClaims = o.unboundClaims(ctx, atom, observed.Live)
	if running := workload.Live(atom, observed.Live); running != nil {
		o.observePods(ctx, &observed, running, memory, now)
	}
	o.observeRollout(ctx, &observed, now)
	for _, claim := range observed.UnboundClaims {
		observed.NeedsPolling = observed.NeedsPolling || !claim.AwaitsPod
	}
	watched := o.addons.watchKindsOf(observed.Live)
	observed.NeedsPolling = observed.NeedsPolling || !watched || len(observed.UnreadSources)+len(observed.MissingSources) > 0
	return observed
}

func (o *Observer) observePods(ctx context.Context, observed *plan.Observed, running workload.Workload, memory *Memory, now time.Time) {
	atom := observed.Atom
	observed.Unready = o.pods.Unready(atom.Namespace, running.Name())
	observed.PodFailure = o.podFailure(ctx, running, observed.Unready, now)
	observed.NeedsPolling = observed.NeedsPolling || mayChangeUnseen(observed.Unready, observed.PodFailure)
	if running.Progress().MayBeRefused && len(observed.Unready) == 0 {
		observed.PodFailure, observed.NeedsPolling = o.refusal(ctx, running.Object()), true
	}
	observed.UnfinishedSince = memory.progress.track(atom, running, now)
	if observed.History.IsRollbackDue(running, observed.UnfinishedSince, now) && !child.ArePaused(atom) {
		observed.MissingSources, observed.Err = o.missingSources(ctx, atom.Namespace, observed.History.LastGood)
	}
}
