package podlabeler

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/clock"
	"k8s.io/utils/lru"

	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
	"github.com/atom-operator/atom-operator/controllers/podlabeler/plan"
)

const (
	// A kind is listed once a second in a namespace, or less often if there are thousands of it.
	minListRest       = time.Second
	listRestPerObject = time.Millisecond
	// patchingGrace is how long a list serves for patches once another could be made.
	patchingGrace = time.Second

	rememberedNamespaces = 1024
)

var adoptingKinds = slices.SortedFunc(maps.Keys(controllerKinds), func(a, b schema.GroupKind) int { return cmp.Compare(a.Kind, b.Kind) })

// freshness says which lists serve a plan.
type freshness struct {
	purpose purpose
	// since is when the cause of the plan was known.
	since time.Time
	// spansNamespaces is true if other namespaces are likely to need the same lists.
	spansNamespaces bool
}

// tooSoon is how long until selectors that are too old may be read again.
type tooSoon time.Duration

func (t tooSoon) Error() string {
	return "the selectors are read again in " + time.Duration(t).String()
}

// selectorReader finds the controllers and Services that a change of labels could
// upset. It asks the API server only when a label is about to change; watching six
// more kinds would cost memory in every cluster, with rules or without. A namespace's
// pods share each list, and one that needs a newer list waits for it.
type selectorReader struct {
	list   lister
	scarce *scarceKinds
	clock  clock.PassiveClock

	mutex      sync.Mutex
	namespaces *lru.Cache
	// invalidated is the latest of all namespaces', and stands for that of one which is not remembered.
	invalidated time.Time
}

type namespaceReads struct {
	// invalidated is when a rule or a source of labels last changed. The reader's mutex guards it.
	invalidated time.Time

	// mutex is held through a read, for others to share it.
	mutex sync.Mutex
	last  map[schema.GroupKind]read
}

type read struct {
	listing
	err error
	// next is the earliest time for another.
	started, next time.Time
}

func newSelectorReader(list lister, listScarce func(context.Context, schema.GroupKind) map[string]listing, clock clock.PassiveClock) *selectorReader {
	scarce := &scarceKinds{list: listScarce, clock: clock, last: map[schema.GroupKind]clusterRead{}}
	return &selectorReader{list: list, scarce: scarce, clock: clock, namespaces: lru.New(rememberedNamespaces)}
}

// invalidate makes sure that whatever existed before a cause for relabelling is seen.
func (r *selectorReader) invalidate(namespace string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.invalidated = r.clock.Now()
	if reads := r.remembered(namespace); reads != nil {
		reads.invalidated = r.invalidated
	}
}

// lastInvalidated is read once, with the rules, so that rules which never stop changing cannot keep every list too old.
func (r *selectorReader) lastInvalidated(namespace string) time.Time {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if reads := r.remembered(namespace); reads != nil {
		return reads.invalidated
	}
	return r.invalidated
}

func (r *selectorReader) remembered(namespace string) *namespaceReads {
	found, _ := r.namespaces.Get(namespace)
	reads, _ := found.(*namespaceReads)
	return reads
}

func (r *selectorReader) readsIn(namespace string) *namespaceReads {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	reads := r.remembered(namespace)
	if reads == nil {
		reads = &namespaceReads{invalidated: r.invalidated, last: map[schema.GroupKind]read{}}
		r.namespaces.Add(namespace, reads)
	}
	return reads
}

// concerning returns the pod's controller or, for a bare pod, all that could adopt it, and the Services if asked.
func (r *selectorReader) concerning(ctx context.Context, pod *podcache.Pod, services bool, needed freshness) (found plan.Selectors, err error) {
	owner := pod.Controller()
	bare := owner == podcache.Controller{}
	var kinds []schema.GroupKind
	switch _, builtIn := controllerKinds[owner.GroupKind]; {
	case bare:
		kinds = slices.Clone(adoptingKinds)
	case builtIn:
		kinds = append(kinds, owner.GroupKind)
	case owner.GroupKind != schema.GroupKind{Kind: "Node"}: // No controller selects the mirror of a static pod.
		found.Controllers = append(found.Controllers, plan.Controller{Name: owner.Kind + " " + owner.Name})
	}
	if services {
		kinds = append(kinds, serviceKind)
	}

	reads := r.readsIn(pod.Namespace)
	reads.mutex.Lock()
	defer reads.mutex.Unlock()
	if err := r.refresh(ctx, reads, pod, kinds, needed); err != nil {
		return plan.Selectors{}, err
	}
	for _, kind := range kinds {
		last := reads.last[kind]
		if i, listed := last.byUID[owner.UID]; bare {
			found.Controllers = append(found.Controllers, last.Controllers...)
		} else if listed {
			found.Controllers = append(found.Controllers, last.Controllers[i])
		}
		found.Services = append(found.Services, last.Services...)
	}
	return found, nil
}

// refresh lists the kinds whose last list does not serve: all of them, or none if one must wait.
func (r *selectorReader) refresh(ctx context.Context, reads *namespaceReads, pod *podcache.Pod, kinds []schema.GroupKind, needed freshness) error {
	var stale []schema.GroupKind
	var wait time.Duration
	now := r.clock.Now()
	for _, kind := range kinds {
		last := reads.last[kind]
		if last.err != nil && now.Before(last.next) {
			return last.err
		}
		if last.serves(kind, pod, needed, now) {
			continue
		}
		if needed.spansNamespaces {
			if shared := r.scarce.read(ctx, pod.Namespace, kind); shared.serves(kind, pod, needed, r.clock.Now()) {
				reads.last[kind] = shared
				continue
			}
		}
		stale, wait = append(stale, kind), max(wait, last.next.Sub(now))
	}
	if wait > 0 {
		return tooSoon(wait)
	}
	for _, kind := range stale {
		started := r.clock.Now()
		found, err := r.list(ctx, pod.Namespace, kind)
		reads.last[kind] = read{found, err, started, r.clock.Now().Add(max(minListRest, time.Duration(found.objects)*listRestPerObject))}
		if err != nil {
			return err
		}
	}
	return nil
}

// serves reports whether a list of the kind is fresh enough.
func (r read) serves(kind schema.GroupKind, pod *podcache.Pod, needed freshness, now time.Time) bool {
	_, hasOwner := r.byUID[pod.Controller().UID]
	age := now.Sub(r.next)
	switch {
	case r.started.IsZero() || r.err != nil:
		return false
	case hasOwner && kind.Kind != "ReplicationController":
		// No other controller's selector can change.
		return true
	case r.started.Before(needed.since):
		return false
	case needed.purpose == toPatch:
		return age < patchingGrace && !r.started.Before(pod.Seen())
	case kind == serviceKind:
		return age < servicePollInterval/2
	default:
		return age < heldPollInterval/2
	}
}
