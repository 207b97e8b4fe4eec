package observe

import (
	"context"
	"sync"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/controllers/internal/backlog"
)

// addons watches the kinds of children that a cluster may lack: each from the start if
// it is served then, or else from when a child of it is first seen. They have a cache
// of their own, since the manager's must know its kinds at start.
type addons struct {
	cache   cache.Cache
	mapper  meta.RESTMapper
	handler handler.EventHandler

	mutex      sync.Mutex
	startWatch func(*render.Kind)
	// synced has an entry for each kind whose watch has been started.
	synced map[*render.Kind]bool
}

// Start implements source.Source.
func (a *addons) Start(ctx context.Context, queue backlog.Queue) error {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.startWatch = func(kind *render.Kind) {
		a.synced[kind] = false
		go a.watch(ctx, kind, queue)
	}
	for _, kind := range render.Kinds {
		if _, err := a.mapper.RESTMapping(kind.GroupKind(), kind.Version); err == nil && kind.Addon != "" {
			a.startWatch(kind)
		}
	}
	return nil
}

func (*addons) String() string { return "children of add-on kinds" }

// watch waits for the cache to fill before it asks for any Atom, so that the Atom finds its children there.
func (a *addons) watch(ctx context.Context, kind *render.Kind, queue backlog.Queue) {
	object := &metav1.PartialObjectMetadata{}
	object.SetGroupVersionKind(kind.GroupVersionKind)
	informer, err := a.cache.GetInformer(ctx, object)
	if err == nil {
		err = a.cache.IndexField(ctx, object, atomIndex, indexByAtom)
	}

	a.mutex.Lock()
	defer a.mutex.Unlock()
	if err == nil {
		err = (&source.Informer{Informer: informer, Handler: a.handler}).Start(ctx, queue)
	}
	if a.synced[kind] = true; err != nil {
		log.FromContext(ctx).Error(err, "Could not watch children", "kind", kind.Kind)
		delete(a.synced, kind)
	}
}

// watchKindsOf makes sure that the objects' kinds get watched, and reports whether all are yet.
func (a *addons) watchKindsOf(live child.Objects) bool {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	all := true
	for ref := range live {
		if ref.Kind.Addon == "" {
			continue
		}
		synced, started := a.synced[ref.Kind]
		if !started {
			a.startWatch(ref.Kind)
		}
		all = all && synced
	}
	return all
}

func (a *addons) isWatched(kind *render.Kind) bool {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	return a.synced[kind]
}

func metadataListOf(kind *render.Kind) client.ObjectList {
	list := &metav1.PartialObjectMetadataList{}
	list.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
	return list
}
