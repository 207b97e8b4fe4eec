package podlabeler

import (
	"context"
	"errors"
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
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
	"github.com/atom-operator/atom-operator/controllers/podlabeler/plan"
)

var undoneByWebhook = plan.Hold{Reason: plv1.ReasonContested, Message: "an admission webhook undoes the change"}

type podReconciler struct {
	*planner
	client   client.Client
	recorder events.EventRecorder
	// recount is the namespaces' status controller.
	recount trigger
}

// Reconcile gives one pod the labels that the rules ask for, and no others of ours.
func (r *podReconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	defer r.recount.pull(ctx, request.Namespace)
	pod := r.pods.Get(request.NamespacedName)
	if pod == nil || pod.Terminating {
		r.history.forget(request.NamespacedName)
		return reconcile.Result{}, nil
	}
	labelers, err := r.labelersIn(ctx, pod.Namespace)
	if err != nil {
		return reconcile.Result{}, err
	}
	rules := r.rulesOf(labelers, pod.Namespace)
	retry, someRefused, err := r.label(ctx, pod, rules)
	if someRefused {
		// Those are held now, so the others go through.
		retry, _, err = r.label(ctx, pod, rules)
	}
	if wait, ok := errors.AsType[tooSoon](err); ok {
		return reconcile.Result{RequeueAfter: time.Duration(wait)}, nil
	}
	return reconcile.Result{RequeueAfter: retry}, err
}

// label patches the pod if need be, and returns how long until it should be looked at again, or zero.
func (r *podReconciler) label(ctx context.Context, pod *podcache.Pod, rules ruleSet) (retry time.Duration, someRefused bool, err error) {
	// Holding a change back is safe by selectors of any age, so only making one needs fresh ones.
	decided, err := r.decide(ctx, pod, rules, toCheck)
	if err == nil && len(decided.Changes()) > 0 {
		decided, err = r.decide(ctx, pod, rules, toPatch)
	}
	if err != nil {
		return 0, false, err
	}
	defer r.announceHeldUndo(pod, decided.Plan)
	if !decided.NeedsPatch() {
		return decided.retry, false, nil
	}
	// A patch of the record alone has no key to be held by.
	if len(decided.Changes()) == 0 {
		if wait := r.history.holdFailed(pod, decided.Plan, false); wait > 0 {
			return backoff.Soonest(wait, decided.retry), false, nil
		}
	}
	retry, someRefused, err = r.patch(ctx, pod, decided.Plan)
	if err != nil {
		return 0, false, err
	}
	return backoff.Soonest(retry, decided.retry), someRefused, nil
}

func (r *podReconciler) patch(ctx context.Context, pod *podcache.Pod, planned *plan.Plan) (retry time.Duration, someRefused bool, err error) {
	body, err := planned.Patch()
	if err != nil {
		return 0, false, err
	}
	stored, err := r.send(ctx, pod, body)
	switch {
	case apierrors.IsNotFound(err):
		return 0, false, nil
	case ctx.Err() != nil:
		return 0, false, ctx.Err()
	case apierrors.IsConflict(err) && !r.history.conflicted(pod):
		return backoff.ConflictDelay, false, nil
	case err != nil:
		failed := blame(planned.ChangesByRule(), err, func(keys []string) error { return r.try(ctx, pod, planned, keys) })
		someRefused = len(failed) < len(planned.Changes())
		return r.fail(ctx, pod, planned, failed), someRefused, nil
	}

	made, undone := planned.Changes(), map[string]plan.Hold{}
	for key, value := range made {
		if kept, found := stored[key]; found != (value != nil) || found && kept != *value {
			undone[key] = undoneByWebhook
			delete(made, key)
		}
	}
	r.history.patched(pod, made)
	if len(undone) > 0 {
		retry = r.fail(ctx, pod, planned, undone)
	}
	return retry, false, nil
}

// try asks whether the changes to some keys would be accepted.
func (r *podReconciler) try(ctx context.Context, pod *podcache.Pod, planned *plan.Plan, keys []string) error {
	body, err := planned.TrialPatch(keys)
	if err == nil {
		_, err = r.send(ctx, pod, body, client.DryRunAll)
	}
	return err
}

// send returns the labels that the pod has after the patch.
func (r *podReconciler) send(ctx context.Context, pod *podcache.Pod, patch []byte, options ...client.PatchOption) (map[string]string, error) {
	stored := &metav1.PartialObjectMetadata{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"},
		ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name},
	}
	err := r.client.Patch(ctx, stored, client.RawPatch(types.MergePatchType, patch), append(options, client.FieldOwner("atom-operator"))...)
	return stored.Labels, err
}

// fail holds the keys back, and returns how long until they are tried again.
func (r *podReconciler) fail(ctx context.Context, pod *podcache.Pod, planned *plan.Plan, keys map[string]plan.Hold) time.Duration {
	log.FromContext(ctx).V(1).Info("Could not label a pod", "reasons", keys)
	wait := r.history.failed(pod, planned, keys)
	for key, why := range keys {
		planned.HoldKey(key, why)
	}
	return wait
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
