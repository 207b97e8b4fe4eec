package podlabeler

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
	"github.com/atom-operator/atom-operator/controllers/podlabeler/plan"
)

type statusReconciler struct {
	reporter
	clusterTallies *clusterTallies
	// resum is the ClusterPodLabelers' status controller.
	resum trigger
}

// Reconcile counts the pods of the namespace that the request names, for every rule.
func (r *statusReconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	if wait := r.pace.rest.Remaining(request); wait > 0 {
		return reconcile.Result{RequeueAfter: wait}, nil
	}
	r.pace.rest.Forget(request)
	all, err := r.labelersIn(ctx, request.Name)
	if err != nil || all.isEmpty() {
		return reconcile.Result{}, err
	}
	pods := r.pods.InNamespace(request.Name)
	defer r.pace.restAfter(request, len(pods))
	tallies, err := r.count(ctx, all, r.rulesOf(all, request.Name), pods)
	if err != nil {
		return reconcile.Result{}, err
	}

	var result reconcile.Result
	for i := range all.cluster {
		labeler, counted := &all.cluster[i], tallies[plan.ClusterID(all.cluster[i].Name)]
		r.clusterTallies.set(labeler, request.Name, counted)
		r.resum.pull(ctx, labeler.Name)
		result.RequeueAfter = backoff.Soonest(result.RequeueAfter, recountAfter(labeler.Spec.DryRun, counted))
	}
	for i := range all.namespaced {
		labeler, counted := &all.namespaced[i], tallies[all.namespaced[i].Name]
		err = errors.Join(err, r.report(ctx, labeler, counted))
		result.RequeueAfter = backoff.Soonest(result.RequeueAfter, recountAfter(labeler.Spec.DryRun, counted))
	}
	if err != nil {
		return reconcile.Result{}, err
	}
	return result, nil
}

// recountAfter returns when a dry run should be counted again, or zero. The pod
// controller does not come back to its pods, and no event says that a selector has changed.
func recountAfter(isDryRun bool, t *tally) time.Duration {
	if isDryRun && t.pending+t.skipped > 0 {
		return heldPollInterval
	}
	return 0
}

// count takes one pass over the pods for the rules in force, and one for each dry run. It returns tallies by the rules' IDs.
func (r *statusReconciler) count(ctx context.Context, all labelers, rules ruleSet, pods []*podcache.Pod) (map[string]*tally, error) {
	tallies := map[string]*tally{}
	for i := range all.namespaced {
		tallies[all.namespaced[i].Name] = &tally{}
	}
	for i := range all.cluster {
		tallies[plan.ClusterID(all.cluster[i].Name)] = &tally{}
	}
	others := maps.Clone(tallies)
	for i, rule := range rules.valid {
		if rule.Frozen {
			onTrial := rules
			onTrial.valid = slices.Clone(rules.valid)
			onTrial.valid[i].Frozen = false
			delete(others, rule.ID())
			if err := r.pass(ctx, onTrial, pods, map[string]*tally{rule.ID(): tallies[rule.ID()]}); err != nil {
				return nil, err
			}
		}
	}
	return tallies, r.pass(ctx, rules, pods, others)
}

func (r *statusReconciler) pass(ctx context.Context, rules ruleSet, pods []*podcache.Pod, tallies map[string]*tally) error {
	for _, pod := range pods {
		if pod.Terminating || len(tallies) == 0 {
			continue
		}
		decided, err := r.awaitDecision(ctx, pod, rules)
		if decided.Plan == nil {
			return err
		}
		for id, t := range tallies {
			t.add(pod.Name, decided.Outcome(id))
		}
	}
	return nil
}

// awaitDecision waits for a list's turn. A pass that started over would take newer rules,
// which need newer lists, and so would never end while the rules keep changing.
func (r *statusReconciler) awaitDecision(ctx context.Context, pod *podcache.Pod, rules ruleSet) (decision, error) {
	for {
		decided, err := r.decide(ctx, pod, rules, toReport)
		wait, mustWait := errors.AsType[tooSoon](err)
		if !mustWait {
			return decided, err
		}
		select {
		case <-time.After(time.Duration(wait)):
		case <-ctx.Done():
			return decision{}, ctx.Err()
		}
	}
}

func (r *statusReconciler) report(ctx context.Context, labeler *plv1.PodLabeler, counted *tally) error {
	_, mistakes := plan.Compile(labeler)
	updated := labeler.DeepCopy()
	updated.Status = statusOf(labeler, counted, cmp.Or(r.stalled(ctx, labeler, mistakes), conditionOf(labeler, counted)), r.clock.Now())
	return r.write(ctx, labeler, updated)
}
