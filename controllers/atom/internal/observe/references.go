package observe

import (
	"context"
	"slices"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/flowcontrol"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/traffic"
	"github.com/atom-operator/atom-operator/controllers/internal/backlog"
)

const (
	missingInterval, presentInterval = 5 * time.Second, 30 * time.Second
	// unreadableInterval is the longest, so that a right that is withheld on purpose does not fill the audit log.
	unreadableInterval = 30 * time.Minute
	lookupsPerSecond   = 5
)

// references knows which of the objects that routes need are missing. It asks for each by
// name and at a bounded rate, which needs fewer rights and less memory than watching their kinds.
type references struct {
	apiServer client.Reader
	due       workqueue.TypedRateLimitingInterface[traffic.Reference]

	mutex    sync.Mutex
	byAtom   map[client.ObjectKey][]traffic.Reference
	neededBy map[traffic.Reference]sets.Set[client.ObjectKey]
	missing  sets.Set[traffic.Reference]
}

func newReferences(apiServer client.Reader) *references {
	return &references{
		apiServer: apiServer,
		due:       workqueue.NewTypedRateLimitingQueue(workqueue.NewTypedItemExponentialFailureRateLimiter[traffic.Reference](missingInterval, unreadableInterval)),
		byAtom:    map[client.ObjectKey][]traffic.Reference{},
		neededBy:  map[traffic.Reference]sets.Set[client.ObjectKey]{},
		missing:   sets.New[traffic.Reference](),
	}
}

// Start implements source.Source.
func (r *references) Start(ctx context.Context, queue backlog.Queue) error {
	context.AfterFunc(ctx, r.due.ShutDown)
	go func() {
		limiter := flowcontrol.NewTokenBucketRateLimiter(lookupsPerSecond, 1)
		for reference, stopped := r.due.Get(); !stopped && limiter.Wait(ctx) == nil; reference, stopped = r.due.Get() {
			for _, atom := range r.lookUp(ctx, reference) {
				queue.Add(reconcile.Request{NamespacedName: atom})
			}
			r.due.Done(reference)
		}
	}()
	return nil
}

func (*references) String() string { return "objects that routes need" }

// missingOf follows an Atom's references, and returns those that are known to be missing.
func (r *references) missingOf(ctx context.Context, atom client.ObjectKey, needed []traffic.Reference) []traffic.Reference {
	for _, unknown := range r.follow(atom, needed) {
		r.lookUp(ctx, unknown)
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.DeleteFunc(slices.Clone(needed), func(reference traffic.Reference) bool { return !r.missing.Has(reference) })
}

// follow replaces an Atom's references, and returns those that no Atom had.
func (r *references) follow(atom client.ObjectKey, needed []traffic.Reference) (unknown []traffic.Reference) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, reference := range needed {
		if r.neededBy[reference] == nil {
			r.neededBy[reference], unknown = sets.New[client.ObjectKey](), append(unknown, reference)
		}
		r.neededBy[reference].Insert(atom)
	}
	for _, reference := range r.byAtom[atom] {
		if !slices.Contains(needed, reference) && r.neededBy[reference].Delete(atom).Len() == 0 {
			delete(r.neededBy, reference)
		}
	}
	if r.byAtom[atom] = needed; len(needed) == 0 {
		delete(r.byAtom, atom)
	}
	return unknown
}

// lookUp asks for an object, and plans the next time. It returns the Atoms for which the answer is news.
func (r *references) lookUp(ctx context.Context, reference traffic.Reference) []client.ObjectKey {
	object := &metav1.PartialObjectMetadata{}
	object.SetGroupVersionKind(reference.Kind)
	err := r.apiServer.Get(ctx, reference.Key, object)

	r.mutex.Lock()
	defer r.mutex.Unlock()
	wasMissing := r.missing.Has(reference)
	switch {
	case r.neededBy[reference] == nil:
		r.missing.Delete(reference)
		r.due.Forget(reference)
	case err == nil:
		r.missing.Delete(reference)
		r.due.Forget(reference)
		r.due.AddAfter(reference, presentInterval)
	case apierrors.IsNotFound(err):
		r.missing.Insert(reference)
		r.due.Forget(reference)
		r.due.AddAfter(reference, missingInterval)
	case apierrors.IsForbidden(err):
		r.missing.Delete(reference)
		r.due.AddRateLimited(reference)
	default:
		r.due.AddAfter(reference, presentInterval)
	}
	if r.missing.Has(reference) == wasMissing {
		return nil
	}
	return r.neededBy[reference].UnsortedList()
}
