package podlabeler

import (
	"cmp"
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
	"github.com/atom-operator/atom-operator/controllers/podlabeler/plan"
)

// maxPodsToRestFor keeps a ClusterPodLabeler's status within ten seconds of its namespaces' counts.
const maxPodsToRestFor = 10_000

type clusterStatusReconciler struct {
	reporter
	tallies *clusterTallies
}

// Reconcile writes the status of one ClusterPodLabeler, from its namespaces' tallies.
func (r *clusterStatusReconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	labeler := &plv1.ClusterPodLabeler{}
	if err := r.cache.Get(ctx, request.NamespacedName, labeler); apierrors.IsNotFound(err) {
		r.tallies.forget(request.Name)
		r.pace.rest.Forget(request)
		return reconcile.Result{}, nil
	} else if err != nil {
		return reconcile.Result{}, err
	}
	if wait := r.pace.rest.Remaining(request); wait > 0 && labeler.Status.ObservedGeneration == labeler.Generation {
		return reconcile.Result{RequeueAfter: wait}, nil
	}
	total := r.tallies.sum(labeler, r.namespaces)
	defer r.pace.restAfter(request, min(int(total.matched), maxPodsToRestFor))

	_, mistakes := r.compileCluster(labeler)
	updated := labeler.DeepCopy()
	updated.Status = clusterStatusOf(labeler, &total, r.stalled(ctx, plan.AsPodLabeler(labeler), mistakes), r.clock.Now())
	return reconcile.Result{}, r.write(ctx, labeler, updated)
}

// clusterStatusOf keeps the stored status until every namespace has been counted, as after a restart.
// Only a new spec's first count is reported on the way, once for each tenth of the namespaces.
func clusterStatusOf(labeler *plv1.ClusterPodLabeler, total *clusterTally, stalled conditions.Condition, now time.Time) plv1.ClusterPodLabelerStatus {
	common := plan.AsPodLabeler(labeler)
	condition := conditionOf(common, &total.tally)
	if condition.Reason == plv1.ReasonNoMatchingPods {
		condition.Message = "no pod matches in a namespace that the rule picks; it picks kube-system and the operator's own only by name"
	}
	if total.awaited > 0 {
		condition = progressOf(common, total)
		stored := meta.FindStatusCondition(labeler.Status.Conditions, conditions.Reconciling)
		isOnItsWay := stored != nil && stored.Status == metav1.ConditionTrue && stored.Message != condition.Message
		if labeler.Status.ObservedGeneration == labeler.Generation && !isOnItsWay {
			return labeler.Status
		}
	}
	return plv1.ClusterPodLabelerStatus{Namespaces: total.matching, PodLabelerStatus: statusOf(common, &total.tally, cmp.Or(stalled, condition), now)}
}

func progressOf(labeler *plv1.PodLabeler, total *clusterTally) conditions.Condition {
	reason := plv1.ReasonLabelling
	if labeler.Spec.DryRun {
		reason = plv1.ReasonCounting
	}
	tenths := (total.all - total.awaited) * 10 / total.all
	return conditions.New(conditions.Reconciling, reason, "%d%% of the namespaces have been reached, and the counts are for those", tenths*10)
}
