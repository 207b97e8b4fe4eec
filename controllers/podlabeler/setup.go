// Package podlabeler keeps the labels that PodLabelers ask for on pods.
//
// One controller works pod by pod, with all of a namespace's rules at once, so
// that a pod gets one patch and no pod holds up another. A second works
// namespace by namespace and writes the rules' status.
package podlabeler

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/clock"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/access"
	"github.com/atom-operator/atom-operator/controllers/internal/backlog"
	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
	"github.com/atom-operator/atom-operator/controllers/internal/scope"
	"github.com/atom-operator/atom-operator/controllers/podlabeler/plan"
)

// +kubebuilder:rbac:groups=custom.k8s.io,resources=podlabelers,verbs=list;watch
// +kubebuilder:rbac:groups=custom.k8s.io,resources=podlabelers/status,verbs=update
// +kubebuilder:rbac:groups="",resources=pods,verbs=patch
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch

// Options are an administrator's limits on PodLabelers.
type Options struct {
	Scope             scope.Scope
	AllowedNodeLabels []string
}

// SetupController adds the PodLabeler controllers to the manager.
func SetupController(ctx context.Context, mgr ctrl.Manager, pods *podcache.Cache, options Options) error {
	clock := clock.RealClock{}
	shared := &planner{
		Options:   options,
		clock:     clock,
		cache:     mgr.GetCache(),
		pods:      pods,
		selectors: newSelectorReader(listSelectors(mgr.GetAPIReader()), clock),
		history:   newHistory(clock),
	}
	var err error
	if shared.readsNodes, err = access.MayWatch(ctx, mgr.GetClient(), "nodes"); err != nil {
		return err
	}
	if shared.readsNamespaces, err = access.MayWatch(ctx, mgr.GetClient(), "namespaces"); err != nil {
		return err
	}

	if err := serveMetrics(mgr); err != nil {
		return err
	}

	recorder := mgr.GetEventRecorder("atom-operator")
	failures := make(chan event.TypedGenericEvent[*podcache.Pod])
	err = shared.watch(mgr, "podlabeler", enqueuePod).
		WithOptions(controller.Options{RateLimiter: backoff.NewLimiter(backoff.Errors, clock)}).
		Complete(&podReconciler{planner: shared, client: mgr.GetClient(), recorder: recorder, failures: failures})
	if err != nil {
		return err
	}
	status := shared.watch(mgr, "podlabeler-status", enqueueNamespace)
	if shared.readsNamespaces {
		status.Watches(&corev1.Namespace{}, onChange(func(_ context.Context, namespace client.Object, queue backlog.Queue) {
			if options.Scope.Has(namespace.GetName()) {
				enqueueNamespace(client.ObjectKey{Namespace: namespace.GetName()}, queue)
			}
		}))
	}
	reporter := &statusReconciler{planner: shared, client: mgr.GetClient(), recorder: recorder, pace: newPace(clock)}
	return status.
		// A rule that matches no pod has a status too, and so has one whose status was lost.
		Watches(&plv1.PodLabeler{}, onChange(func(_ context.Context, rule client.Object, queue backlog.Queue) {
			enqueueNamespace(client.ObjectKeyFromObject(rule), queue)
		})).
		WatchesRawSource(source.Channel(failures, handler.TypedFuncs[*podcache.Pod, reconcile.Request]{
			GenericFunc: func(_ context.Context, e event.TypedGenericEvent[*podcache.Pod], queue backlog.Queue) {
				enqueueNamespace(keyOf(e.Object), queue)
			},
		})).
		WithOptions(controller.Options{RateLimiter: reporter.pace}).
		Complete(reporter)
}

// watch returns a controller that calls enqueue for each pod whose plan may have changed.
func (p *planner) watch(mgr ctrl.Manager, name string, enqueue func(pod client.ObjectKey, queue backlog.Queue)) *builder.Builder {
	enqueueConcerned := func(ctx context.Context, pod *podcache.Pod, queue backlog.Queue) {
		if p.Scope.Has(pod.Namespace) && (pod.Record != "" || p.history.knows(keyOf(pod)) || p.hasRules(ctx, pod.Namespace)) {
			enqueue(keyOf(pod), queue)
		}
	}
	eachPod := func(podsOf func(client.Object) []*podcache.Pod) handler.EventHandler {
		return onChange(func(ctx context.Context, object client.Object, queue backlog.Queue) {
			changed := p.clock.Now()
			for _, pod := range podsOf(object) {
				p.selectors.invalidate(pod.Namespace, changed)
				enqueueConcerned(ctx, pod, queue)
			}
		})
	}

	watches := ctrl.NewControllerManagedBy(mgr).Named(name).
		WatchesRawSource(p.pods.Source(planInputsDiffer, enqueueConcerned)).
		Watches(&plv1.PodLabeler{}, eachPod(func(rule client.Object) []*podcache.Pod { return p.pods.InNamespace(rule.GetNamespace()) }),
			builder.WithPredicates(predicate.Funcs{UpdateFunc: ruleChanged}))
	if p.readsNodes {
		watches.Watches(&corev1.Node{}, eachPod(func(node client.Object) []*podcache.Pod { return p.pods.OnNode(node.GetName()) }),
			builder.WithPredicates(predicate.LabelChangedPredicate{}))
	}
	if p.readsNamespaces {
		watches.Watches(&corev1.Namespace{}, eachPod(func(namespace client.Object) []*podcache.Pod { return p.pods.InNamespace(namespace.GetName()) }),
			builder.WithPredicates(predicate.LabelChangedPredicate{}))
	}
	return watches
}

func onChange(enqueue func(context.Context, client.Object, backlog.Queue)) handler.EventHandler {
	return handler.Funcs{
		CreateFunc: func(ctx context.Context, e event.CreateEvent, queue backlog.Queue) { enqueue(ctx, e.Object, queue) },
		UpdateFunc: func(ctx context.Context, e event.UpdateEvent, queue backlog.Queue) { enqueue(ctx, e.ObjectNew, queue) },
		DeleteFunc: func(ctx context.Context, e event.DeleteEvent, queue backlog.Queue) { enqueue(ctx, e.Object, queue) },
	}
}

func ruleChanged(update event.UpdateEvent) bool {
	before, _ := update.ObjectOld.(*plv1.PodLabeler)
	after, _ := update.ObjectNew.(*plv1.PodLabeler)
	return before.UID != after.UID || before.Generation != after.Generation || plan.FirstVersion(before) != plan.FirstVersion(after)
}

func planInputsDiffer(before, after *podcache.Pod) bool {
	return before.Labels != after.Labels || before.Record != after.Record || before.Node != after.Node ||
		before.Controller() != after.Controller() || before.Terminating != after.Terminating || before.Finished != after.Finished
}

func keyOf(pod *podcache.Pod) client.ObjectKey {
	return client.ObjectKey{Namespace: pod.Namespace, Name: pod.Name}
}

func enqueuePod(pod client.ObjectKey, queue backlog.Queue) {
	queue.Add(reconcile.Request{NamespacedName: pod})
}

// statusDelay folds a burst of changes into one pass over the namespace.
const statusDelay = time.Second

func enqueueNamespace(member client.ObjectKey, queue backlog.Queue) {
	queue.AddAfter(reconcile.Request{NamespacedName: client.ObjectKey{Name: member.Namespace}}, statusDelay)
}
