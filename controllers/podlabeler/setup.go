// Package podlabeler keeps the labels that PodLabelers and ClusterPodLabelers ask for on pods.
//
// One controller works pod by pod, with all the rules at once, so that a pod gets
// one patch and no pod holds up another. A second follows it namespace by namespace,
// counts, and writes the PodLabelers' status. A third adds those counts up for each
// ClusterPodLabeler.
package podlabeler

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/clock"
	"k8s.io/utils/lru"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/access"
	"github.com/atom-operator/atom-operator/controllers/internal/backlog"
	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
	"github.com/atom-operator/atom-operator/controllers/internal/scope"
)

// +kubebuilder:rbac:groups=custom.k8s.io,resources=podlabelers,verbs=list;watch
// +kubebuilder:rbac:groups=custom.k8s.io,resources=podlabelers/status,verbs=update
// +kubebuilder:rbac:groups="",resources=pods,verbs=patch
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch

// Options are an administrator's limits on the rules.
type Options struct {
	Scope             scope.Scope
	AllowedNodeLabels []string
	// ClusterRules puts ClusterPodLabelers in force. The operator must be allowed to watch them, and namespaces.
	ClusterRules bool
	// Namespace is the operator's own.
	Namespace string
}

// SetupController adds the controllers of both kinds of rule to the manager.
func SetupController(ctx context.Context, mgr ctrl.Manager, pods *podcache.Cache, options Options) (err error) {
	clock := clock.RealClock{}
	shared := &planner{
		Options:   options,
		clock:     clock,
		cache:     mgr.GetCache(),
		pods:      pods,
		selectors: newSelectorReader(listSelectors(mgr.GetAPIReader()), listIfScarce(mgr.GetAPIReader()), clock),
		history:   newHistory(clock),
		compiled:  lru.New(rememberedRules),
	}
	if shared.readsNodes, err = access.MayWatch(ctx, mgr.GetClient(), corev1.Resource("nodes")); err != nil {
		return err
	}
	if shared.readsNamespaces, err = access.MayWatch(ctx, mgr.GetClient(), corev1.Resource("namespaces")); err != nil {
		return err
	}

	recorder := mgr.GetEventRecorder("atom-operator")
	tallies := newClusterTallies()
	clusterStatus := &clusterStatusReconciler{reporter{shared, mgr.GetClient(), recorder, newPace(clock)}, tallies}
	status := &statusReconciler{reporter{shared, mgr.GetClient(), recorder, newPace(clock)}, tallies, make(trigger)}
	labelling := &podReconciler{shared, mgr.GetClient(), recorder, make(trigger)}
	return errors.Join(shared.serveMetrics(mgr), labelling.setup(mgr), status.setup(mgr, labelling.recount), clusterStatus.setup(mgr, status.resum))
}

func (r *podReconciler) setup(mgr ctrl.Manager) error {
	return r.watchPlanInputs(ctrl.NewControllerManagedBy(mgr).Named("podlabeler")).
		WithOptions(controller.Options{RateLimiter: backoff.NewLimiter(backoff.Errors, r.clock)}).
		Complete(r)
}

func (r *statusReconciler) setup(mgr ctrl.Manager, recount trigger) error {
	watches := r.newController(mgr, "podlabeler-status", recount).
		// A rule that matches no pod has a status too, and so has one whose status was lost.
		Watches(&plv1.PodLabeler{}, onChange(func(_ context.Context, rule client.Object, queue backlog.Queue) {
			enqueueSoon(rule.GetNamespace(), queue)
		}))
	if r.readsNamespaces {
		watches.Watches(&corev1.Namespace{}, onChange(func(_ context.Context, namespace client.Object, queue backlog.Queue) {
			if r.Scope.Has(namespace.GetName()) {
				enqueueSoon(namespace.GetName(), queue)
			}
		}))
	}
	return watches.Complete(r)
}

func (r *clusterStatusReconciler) setup(mgr ctrl.Manager, resum trigger) error {
	if !r.ClusterRules {
		return nil
	}
	return r.newController(mgr, "clusterpodlabeler-status", resum).
		Watches(&plv1.ClusterPodLabeler{}, onChange(func(_ context.Context, rule client.Object, queue backlog.Queue) { enqueueSoon(rule.GetName(), queue) })).
		Complete(r)
}

// newController returns one that starts when all that a plan reads has been cached.
func (r *reporter) newController(mgr ctrl.Manager, name string, work trigger) *builder.Builder {
	watches := ctrl.NewControllerManagedBy(mgr).Named(name).WithOptions(controller.Options{RateLimiter: r.pace}).
		WatchesRawSource(work.source()).
		WatchesRawSource(r.pods.Synced())
	for _, input := range r.planInputs() {
		watches.Watches(input.kind, handler.Funcs{})
	}
	return watches
}
