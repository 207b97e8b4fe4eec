package status

import (
	"k8s.io/utils/ptr"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// OfRollout says whether a workload has rolled out and, if not, why.
func OfRollout(running workload.Workload, failure podcache.Failure) conditions.Condition {
	progress := running.Progress()
	current := conditions.Condition{Type: conditions.Reconciling, Reason: v2.ReasonRollingOut, Message: progress.Remaining}
	switch {
	case !progress.Started:
		return conditions.New(conditions.Reconciling, v2.ReasonRollingOut, "waiting for the rollout to start")
	case progress.IsComplete() && !workload.HasOnlyLatest(running):
		return conditions.New(conditions.Ready, v2.ReasonRolledOut, "%d of %[1]d pods are available, and the update strategy leaves %d of an earlier revision",
			ptr.Deref(running.Replicas(), 1), running.Status().Replicas-running.Status().UpdatedReplicas)
	case progress.IsComplete():
		return conditions.New(conditions.Ready, v2.ReasonRolledOut, "%d of %[1]d pods are available", ptr.Deref(running.Replicas(), 1))
	case progress.Refusal != "":
		current.Reason, current.Message = v2.ReasonPodsRefused, progress.Refusal
	case failure.Reason != "":
		current.Reason, current.Message = failure.Reason, failure.Message
	case progress.Paused:
		return conditions.New("", v2.ReasonPaused, "the Deployment's rollout is paused: %s", progress.Remaining)
	}
	// A verdict from before the last edit stands only while there is a cause, or a tool that waits would take the cure for a failure.
	if progress.DeadlineExceeded && (progress.Untimed == 0 || current.Reason != v2.ReasonRollingOut) {
		return overdue(current)
	}
	return current
}

// overdue is what an unfinished rollout becomes at its deadline.
func overdue(current conditions.Condition) conditions.Condition {
	if current.Type = conditions.Stalled; current.Reason == v2.ReasonRollingOut {
		current.Reason = v2.ReasonDeadlineExceeded
	}
	return current
}
