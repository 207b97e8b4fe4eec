// Package noderequest keeps a Noderequest for each Node.
package noderequest

import (
	"context"
	"maps"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/utils/clock"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/controllers/internal/backlog"
	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// +kubebuilder:rbac:groups=noderequest.example.com,resources=noderequests,verbs=list;watch;create;patch;delete
// +kubebuilder:rbac:groups=noderequest.example.com,resources=noderequests/status,verbs=patch
// +kubebuilder:rbac:groups="",resources=nodes,verbs=list;watch

// writeInterval lets the first change after a quiet second show at once, and folds a burst into one write a second.
const writeInterval = time.Second

var (
	writePace = backoff.Policy{First: writeInterval, Max: writeInterval}
	// A retry sooner than writeInterval would be put off without an error, which resets the backoff.
	errorBackoff = backoff.Policy{First: writeInterval, Max: 30 * time.Second}
)

// SetupController adds the Noderequest controller to the manager. The cache must
// hold the pods of every namespace.
func SetupController(mgr ctrl.Manager, pods *podcache.Cache) error {
	if err := serveMetrics(mgr); err != nil {
		return err
	}
	clock := clock.RealClock{}
	return ctrl.NewControllerManagedBy(mgr).
		For(&nrv1.Noderequest{}).
		Watches(&corev1.Node{}, &handler.EnqueueRequestForObject{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: nodeChanged})).
		WatchesRawSource(pods.Source(shareChanged, enqueueNode)).
		WithOptions(controller.Options{RateLimiter: backoff.NewLimiter(errorBackoff, clock)}).
		Complete(&reconciler{
			client:   mgr.GetClient(),
			pods:     pods,
			recorder: mgr.GetEventRecorder(string(fieldOwner)),
			clock:    clock,
			writes:   backoff.NewLimiter(writePace, clock),
		})
}

// nodeChanged ignores heartbeats.
func nodeChanged(update event.UpdateEvent) bool {
	before, _ := update.ObjectOld.(*corev1.Node)
	after, _ := update.ObjectNew.(*corev1.Node)
	return before.UID != after.UID || !maps.Equal(before.Labels, after.Labels) || stateOf(before) != stateOf(after) ||
		!equality.Semantic.DeepEqual(before.Spec.Taints, after.Spec.Taints) || !equality.Semantic.DeepEqual(allocatable(before), allocatable(after))
}

func shareChanged(before, after *podcache.Pod) bool {
	return before.Node != after.Node || before.Finished != after.Finished || before.MakesWay() != after.MakesWay() ||
		before.Requests != after.Requests || before.Limits != after.Limits
}

func enqueueNode(_ context.Context, pod *podcache.Pod, queue backlog.Queue) {
	if pod.Node != "" {
		queue.Add(reconcile.Request{NamespacedName: client.ObjectKey{Name: pod.Node}})
	}
}
