package podlabeler

import (
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

type statusReconciler struct {
	*planner
	client   client.Client
	recorder events.EventRecorder
	pace     pace
}

// Reconcile writes the status of every rule in the namespace that the request names.
func (r *statusReconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	if wait := r.pace.rest.Remaining(request); wait > 0 {
		return reconcile.Result{RequeueAfter: wait}, nil
	}
	r.pace.rest.Forget(request)
	labelers, err := r.labelers(ctx, request.Name)
	if err != nil || len(labelers) == 0 {
		return reconcile.Result{}, err
	}
	pods := r.pods.InNamespace(request.Name)
	defer r.pace.restAfter(request, len(pods))
	tallies, err := r.count(ctx, labelers, pods)
	if wait, ok := errors.AsType[tooSoon](err); ok {
		return reconcile.Result{RequeueAfter: time.Duration(wait)}, nil
	} else if err != nil {
		return reconcile.Result{}, err
	}
	var errs []error
	var result reconcile.Result
	for i := range labelers {
		labeler := &labelers[i]
		err := r.write(ctx, labeler, statusOf(labeler, tallies[labeler.Name], r.unavailableSource(ctx, labeler), r.clock.Now()))
		result.RequeueAfter = backoff.Soonest(result.RequeueAfter, recountAfter(labeler, tallies[labeler.Name]))
		// After a conflict, the change that caused it brings us back.
		if !apierrors.IsConflict(err) && !apierrors.IsNotFound(err) {
			errs = append(errs, err)
		}
	}
	if err := errors.Join(errs...); err != nil {
		return reconcile.Result{}, err
	}
	return result, nil
}

// recountAfter returns when counts that can change without an event should be taken again, or zero.
func recountAfter(labeler *plv1.PodLabeler, t *tally) time.Duration {
	switch {
	case t.pending > 0 && !labeler.Spec.DryRun:
		// Fresher selectors may yet hold the change back.
		return statusDelay
	case t.pending+t.skipped > 0:
		return heldPollInterval
	default:
		return 0
	}
}

// count takes one pass over the pods for the rules in force, and one for each dry run.
func (r *statusReconciler) count(ctx context.Context, labelers []plv1.PodLabeler, pods []*podcache.Pod) (map[string]*tally, error) {
	tallies, passes := map[string]*tally{}, map[string][]string{}
	for i := range labelers {
		name, onTrial := labelers[i].Name, ""
		if labelers[i].Spec.DryRun {
			onTrial = name
		}
		tallies[name], passes[onTrial] = &tally{}, append(passes[onTrial], name)
	}
	for onTrial, counted := range passes {
		rules := rulesOf(labelers, onTrial)
		for _, pod := range pods {
			if pod.Terminating {
				continue
			}
			decided, err := r.decide(ctx, pod, rules, toReport)
			if decided.Plan == nil {
				return nil, err
			}
			for _, name := range counted {
				tallies[name].add(pod.Name, decided.Outcome(name))
			}
		}
	}
	return tallies, nil
}

func (r *statusReconciler) write(ctx context.Context, labeler *plv1.PodLabeler, status plv1.PodLabelerStatus) error {
	if equality.Semantic.DeepEqual(labeler.Status, status) {
		return nil
	}
	updated := labeler.DeepCopy()
	updated.Status = status
	// Not a merge patch, which would leave out a count that is still zero.
	if err := r.client.Status().Update(ctx, updated); err != nil {
		return fmt.Errorf("writing the status of PodLabeler %s: %w", labeler.Name, err)
	}
	conditions.Announce(r.recorder, updated, labeler.Status.Conditions, status.Conditions, plv1.ReasonLabelling)
	return nil
}
