package reload

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/metadata"
	toolscache "k8s.io/client-go/tools/cache"
	toolswatch "k8s.io/client-go/tools/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/atom-operator/atom-operator/controllers/internal/backlog"
)

// rewatchDelay does not grow, so that a right to read Secrets takes effect within seconds of being granted.
const rewatchDelay = 3 * time.Second

type feedKey struct{ namespace, kind string }

// feed watches one kind in one namespace. It has no informer, which would first
// list every object's metadata, and a Secret's can hold its content.
type feed struct {
	feedKey
	stop  context.CancelFunc
	queue backlog.Queue

	mutex   sync.Mutex
	entries map[string]*entry
	refusal error
}

type entry struct {
	followers sets.Set[client.ObjectKey]
	// digest is empty if the object must be read again.
	digest  string
	changes int
}

func newFeed(key feedKey) *feed {
	return &feed{feedKey: key, entries: map[string]*entry{}}
}

func (f *feed) run(ctx context.Context, client metadata.Interface) {
	objects := client.Resource(corev1.SchemeGroupVersion.WithResource(strings.ToLower(f.kind) + "s")).Namespace(f.namespace)
	wait.JitterUntilWithContext(ctx, func(ctx context.Context) {
		if err := f.watch(ctx, objects); apierrors.IsForbidden(err) {
			f.reset(err)
		}
	}, rewatchDelay, 0.5, true)
}

// watch returns once it may have missed a change.
func (f *feed) watch(ctx context.Context, objects metadata.ResourceInterface) error {
	list, err := objects.List(ctx, metav1.ListOptions{Limit: 1})
	if err != nil {
		return err
	}
	// What changed before the first watch was opened is unknown.
	opened := sync.OnceFunc(func() { f.reset(nil) })
	// After an outage the version to go on from may be one that etcd has lost, so only a watch that ends cleanly is resumed.
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	// RetryWatcher would log an error for each feed.
	events, err := toolswatch.NewRetryWatcherWithContext(logr.NewContext(ctx, logr.Discard()), list.ResourceVersion, &toolscache.ListWatch{
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			events, err := objects.Watch(ctx, options)
			if err != nil {
				giveUp(err)
				return nil, err
			}
			opened()
			return events, nil
		},
	})
	if err != nil {
		return err
	}
	defer events.Stop()
	for event := range events.ResultChan() {
		object, ok := event.Object.(*metav1.PartialObjectMetadata)
		if !ok {
			return apierrors.FromObject(event.Object)
		}
		f.outdate(object.Name)
	}
	return context.Cause(ctx)
}

func (f *feed) outdate(name string) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if changed := f.entries[name]; changed != nil {
		changed.outdate(f.queue)
	}
}

// reset outdates every digest, unless the feed was refused and still is.
func (f *feed) reset(refusal error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if refusal == nil || f.refusal == nil {
		for _, e := range f.entries {
			e.outdate(backlog.Of(f.queue))
		}
	}
	f.refusal = refusal
}

func (e *entry) outdate(queue backlog.Queue) {
	e.digest, e.changes = "", e.changes+1
	for follower := range e.followers {
		queue.Add(reconcile.Request{NamespacedName: follower})
	}
}

func (f *feed) add(name string, follower client.ObjectKey) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.entries[name] == nil {
		f.entries[name] = &entry{followers: sets.New[client.ObjectKey]()}
	}
	f.entries[name].followers.Insert(follower)
}

// remove returns how many objects are still followed.
func (f *feed) remove(name string, follower client.ObjectKey) int {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.entries[name].followers.Delete(follower).Len() == 0 {
		delete(f.entries, name)
	}
	return len(f.entries)
}

func (f *feed) digest(name string, read func() (string, error)) (string, error) {
	f.mutex.Lock()
	e, refusal := f.entries[name], f.refusal
	digest, changes := e.digest, e.changes
	f.mutex.Unlock()
	if digest != "" || refusal != nil {
		return digest, refusal
	}

	digest, err := read()
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if e.changes == changes {
		e.digest = digest
	}
	return digest, err
}
