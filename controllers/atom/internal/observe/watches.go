package observe

import (
	"cmp"
	"context"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/client-go/metadata"
	ctrl "sigs.k8s.io/controller-runtime"
	ctrlbuilder "sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/upgrade"
	"github.com/atom-operator/atom-operator/controllers/atom/reload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/controllers/internal/backlog"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
	"github.com/atom-operator/atom-operator/controllers/internal/scope"
)

// New returns an Observer for a manager whose cache has CacheOptions.
func New(ctx context.Context, mgr ctrl.Manager, pods *podcache.Cache, watched scope.Scope, window *upgrade.Window) (*Observer, error) {
	metadataClient, err := metadata.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return nil, err
	}
	addonCache, err := addAddonCache(mgr, watched)
	if err != nil {
		return nil, err
	}
	for _, kind := range builtInKinds() {
		if err := mgr.GetFieldIndexer().IndexField(ctx, kind.New(), atomIndex, indexByAtom); err != nil {
			return nil, fmt.Errorf("indexing each %s by its Atom: %w", kind.Kind, err)
		}
	}
	if err := mgr.GetFieldIndexer().IndexField(ctx, &v2.Atom{}, markIndex, indexByMark); err != nil {
		return nil, fmt.Errorf("indexing Atoms with long names: %w", err)
	}
	observer := &Observer{
		cache:      mgr.GetCache(),
		apiServer:  mgr.GetAPIReader(),
		addons:     &addons{cache: addonCache, mapper: mgr.GetRESTMapper(), synced: map[*render.Kind]bool{}},
		sources:    reload.NewWatcher(mgr.GetAPIReader(), metadataClient),
		references: newReferences(mgr.GetAPIReader()),
		pods:       pods,
		scope:      watched,
		upgrade:    window,
	}
	observer.addons.handler = observer.enqueueAtomOfChild()
	return observer, nil
}

// Watch has a controller reconcile an Atom whenever something that is observed of it changes.
func (o *Observer) Watch(builder *ctrl.Builder) *ctrl.Builder {
	for _, kind := range builtInKinds() {
		builder = builder.Watches(kind.New(), o.enqueueAtomOfChild(), ctrlbuilder.WithPredicates(predicate.Funcs{UpdateFunc: hasNews}))
	}
	return builder.
		Watches(&v2.Atom{}, &editsFirst{}).
		Watches(&batchv1.Job{}, o.enqueueAtomOfChild()).
		WatchesRawSource(o.addons).
		WatchesRawSource(o.sources).
		WatchesRawSource(o.references).
		WatchesRawSource(o.pods.Source(readinessChanged, o.enqueueAtomOfPod))
}

// editsFirst keeps an Atom that was edited while no operator ran out of the start-up backlog.
type editsFirst struct {
	handler.EnqueueRequestForObject
}

func (h *editsFirst) Create(ctx context.Context, e event.CreateEvent, queue backlog.Queue) {
	if atom, ok := e.Object.(*v2.Atom); ok && atom.Status.ObservedGeneration != atom.Generation {
		e.IsInInitialList = false
	}
	h.EnqueueRequestForObject.Create(ctx, e, queue)
}

func (o *Observer) enqueueAtomOfChild() handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, object client.Object) []reconcile.Request {
		return []reconcile.Request{o.atomOf(ctx, object)}
	})
}

func (o *Observer) atomOf(ctx context.Context, object client.Object) reconcile.Request {
	return o.atomMarked(ctx, client.ObjectKey{Namespace: object.GetNamespace(), Name: child.AtomOf(object)})
}

// atomMarked takes an Atom's name as a label has it.
func (o *Observer) atomMarked(ctx context.Context, key client.ObjectKey) reconcile.Request {
	// Only a value that fills the label can stand for a longer name.
	if len(key.Name) != content.LabelValueMaxLength {
		return reconcile.Request{NamespacedName: key}
	}
	var atoms v2.AtomList
	if err := o.cache.List(ctx, &atoms, client.InNamespace(key.Namespace), client.MatchingFields{markIndex: key.Name}, client.UnsafeDisableDeepCopy); err != nil {
		log.FromContext(ctx).V(1).Info("Could not look for an Atom with a long name", "error", err)
	} else if len(atoms.Items) > 0 {
		key.Name = atoms.Items[0].Name
	}
	return reconcile.Request{NamespacedName: key}
}

func readinessChanged(before, after *podcache.Pod) bool {
	return before.Failure() != after.Failure() || before.Ready != after.Ready || before.Terminating != after.Terminating ||
		before.Finished != after.Finished || before.LastExit() != after.LastExit()
}

// enqueueAtomOfPod asks for the Atom, if any, that has the pod's workload or hook. One that is not yet cached will bring its own event.
func (o *Observer) enqueueAtomOfPod(ctx context.Context, pod *podcache.Pod, queue backlog.Queue) {
	if !o.scope.Has(pod.Namespace) {
		return
	}
	if pod.Controller().Kind == "Job" {
		if mark := cmp.Or(pod.Labels.Get(v2.BeforeLabel), pod.Labels.Get(v2.CheckLabel)); mark != "" {
			queue.Add(o.atomMarked(ctx, client.ObjectKey{Namespace: pod.Namespace, Name: mark}))
		}
	}
	name := pod.Controller().Workload()
	if name.Name == "" || pod.Ready && !pod.Terminating && pod.LastExit() == "" {
		return
	}
	running := render.KindNamed(name.Kind).New()
	if o.cache.Get(ctx, client.ObjectKey{Namespace: pod.Namespace, Name: name.Name}, running, client.UnsafeDisableDeepCopy) == nil {
		queue.Add(o.atomOf(ctx, running))
	}
}
