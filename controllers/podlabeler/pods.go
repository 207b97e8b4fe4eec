package podlabeler

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
	"github.com/atom-operator/atom-operator/controllers/podlabeler/plan"
)

// heldPollInterval is how often a held change is tried again. No event says
// that the controller which would adopt a pod has gone.
const heldPollInterval = time.Minute

type podReconciler struct {
	*planner
	client   client.Client
	recorder events.EventRecorder
	// failures tells the status controller of a failure, which causes no pod event.
	failures chan<- event.TypedGenericEvent[*podcache.Pod]
}

// Reconcile gives one pod the labels that its namespace's rules ask for, and no others of ours.
func (r *podReconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	pod := r.pods.Get(request.NamespacedName)
	if pod == nil || pod.Terminating {
		r.history.forget(request.NamespacedName)
		return reconcile.Result{}, nil
	}
	labelers, err := r.labelers(ctx, pod.Namespace)
	if err != nil {
		return reconcile.Result{}, err
	}
	planned, err := r.plan(ctx, pod, rulesOf(labelers, ""), forPatching)
	if err != nil {
		return reconcile.Result{}, err
	}
	next := r.history.holdContested(pod, planned)
	if next == 0 && len(planned.Held()) > 0 {
		next = heldPollInterval
	}
	r.announceHeldUndo(pod, planned)
	if !planned.NeedsPatch() {
		return reconcile.Result{RequeueAfter: next}, nil
	}
	_, retry := r.history.lastFailure(pod, planned)
	if retry == 0 {
		if retry, err = r.patch(ctx, pod, planned); err != nil {
			return reconcile.Result{}, err
		}
	}
	return reconcile.Result{RequeueAfter: cmp.Or(retry, next)}, nil
}

// patch returns how long to wait before trying again, or zero.
func (r *podReconciler) patch(ctx context.Context, pod *podcache.Pod, planned *plan.Plan) (time.Duration, error) {
	body, err := planned.Patch()
	if err != nil {
		return 0, err
	}
	stored := &metav1.PartialObjectMetadata{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"},
		ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name},
	}
	var why plan.Hold
	switch err := r.client.Patch(ctx, stored, client.RawPatch(types.MergePatchType, body), client.FieldOwner("atom-operator")); {
	case apierrors.IsNotFound(err):
		return 0, nil
	case ctx.Err() != nil:
		return 0, ctx.Err()
	case apierrors.IsConflict(err) && !r.history.conflicted(pod):
		return backoff.ConflictDelay, nil
	case err != nil:
		why = plan.Hold{Reason: plv1.ReasonPatchFailed, Message: conditions.Line(err.Error(), maxSkipMessage)}
	case !planned.IsDone(stored.Labels):
		why = plan.Hold{Reason: plv1.ReasonContested, Message: "an admission webhook undoes the change"}
	default:
		r.history.patched(pod, planned.Changes())
		return 0, nil
	}

	log.FromContext(ctx).V(1).Info("Could not label a pod", "reason", why.Message)
	wait := r.history.failed(pod, planned, why)
	planned.Hold(why)
	r.announceHeldUndo(pod, planned)
	select {
	case r.failures <- event.TypedGenericEvent[*podcache.Pod]{Object: pod}:
	case <-ctx.Done():
	}
	return wait, nil
}

// announceHeldUndo reports on the pod, since the rule that would may be gone.
func (r *podReconciler) announceHeldUndo(pod *podcache.Pod, planned *plan.Plan) {
	held := planned.Held()
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(held)), func(key string) bool { return !planned.IsUndo(key) })
	if len(keys) == 0 {
		return
	}
	why := held[keys[0]]
	message := conditions.Line(fmt.Sprintf("Cannot undo the label %s: %s", keys[0], why.Message), 2*maxSkipMessage)
	if r.history.isNews(pod, message) {
		subject := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name, UID: pod.UID}}
		r.recorder.Eventf(subject, nil, corev1.EventTypeWarning, why.Reason, "Unlabel", "%s", message)
	}
}
