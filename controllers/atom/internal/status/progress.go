package status

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

// IsRollingOut reports whether a status tells of a rollout with nothing wrong.
func IsRollingOut(status v2.AtomStatus) bool {
	reconciling := meta.FindStatusCondition(status.Conditions, conditions.Reconciling)
	return reconciling != nil && reconciling.Status == metav1.ConditionTrue && reconciling.Reason == v2.ReasonRollingOut
}

// IsOnlyProgress reports whether two statuses tell of the same such rollout, and differ at most in how far its pods have come.
// Losing ready pods is no progress.
func IsOnlyProgress(before, after v2.AtomStatus) bool {
	return IsRollingOut(after) && after.Workflow.ReadyReplicas >= before.Workflow.ReadyReplicas &&
		equality.Semantic.DeepEqual(withoutProgress(before), withoutProgress(after))
}

func withoutProgress(status v2.AtomStatus) v2.AtomStatus {
	status.Workflow, status.Summary.Ready, status.Conditions = appsv1.DeploymentStatus{}, "", slices.Clone(status.Conditions)
	for i, condition := range status.Conditions {
		if condition.Reason == v2.ReasonRollingOut {
			status.Conditions[i].Message = ""
		}
	}
	return status
}
