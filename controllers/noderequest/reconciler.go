package noderequest

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/events"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

const fieldOwner = client.FieldOwner("atom-operator")

type reconciler struct {
	client   client.Client
	pods     *podcache.Cache
	recorder events.EventRecorder
	clock    clock.PassiveClock
	// writes spaces out the writes for each node.
	writes *backoff.Limiter
}

// Reconcile brings the Noderequest of one name in line with the Node of that name.
func (r *reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	// Either stays zero, and so without a UID, if it does not exist.
	node, current := &corev1.Node{}, &nrv1.Noderequest{}
	for _, object := range []client.Object{node, current} {
		if err := r.client.Get(ctx, request.NamespacedName, object); client.IgnoreNotFound(err) != nil {
			return reconcile.Result{}, err
		}
	}
	if node.UID == "" && (current.UID == "" || hadNode(current)) {
		r.writes.Forget(request)
		return reconcile.Result{}, r.delete(ctx, current)
	}

	pods := r.pods.OnNode(request.Name)
	if current.DeletionTimestamp != nil || mirrors(current, node) && equality.Semantic.DeepEqual(current.Status, statusOf(current, node, pods, r.clock.Now())) {
		return reconcile.Result{}, nil
	}
	if wait := r.writes.Remaining(request); wait > 0 {
		return reconcile.Result{RequeueAfter: wait}, nil
	}
	r.writes.When(request)
	err := r.mirror(ctx, current, node)
	if err == nil {
		err = r.writeStatus(ctx, current, statusOf(current, node, pods, r.clock.Now()))
	}
	if apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		return reconcile.Result{RequeueAfter: writeInterval}, nil
	}
	return reconcile.Result{}, err
}

// hadNode tells the operator's Noderequests from one made by hand for no Node.
func hadNode(request *nrv1.Noderequest) bool {
	return request.Status.NodeName == request.Name || slices.ContainsFunc(request.OwnerReferences, func(owner metav1.OwnerReference) bool {
		return owner.Kind == "Node" && owner.Name == request.Name
	})
}

func (r *reconciler) delete(ctx context.Context, request *nrv1.Noderequest) error {
	if request.UID == "" {
		return nil
	}
	return client.IgnoreNotFound(r.client.Delete(ctx, request, client.Preconditions{UID: &request.UID}))
}

func (r *reconciler) writeStatus(ctx context.Context, request *nrv1.Noderequest, status nrv1.NoderequestStatus) error {
	if equality.Semantic.DeepEqual(request.Status, status) {
		return nil
	}
	before := request.DeepCopy()
	request.Status = status
	if err := r.client.Status().Patch(ctx, request, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})); err != nil {
		return fmt.Errorf("writing status: %w", err)
	}
	// A first count is no news, and would be an Event for each Node.
	if len(before.Status.Conditions) > 0 || status.NodeName == "" {
		conditions.Announce(r.recorder, request, before.Status.Conditions, status.Conditions)
	}
	return nil
}
