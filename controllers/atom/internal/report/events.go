package report

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/utils/ptr"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/apply"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/status"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

// announceStatus records the transitions that a stored status has made.
func (r Reporter) announceStatus(atom *v2.Atom, before, after v2.AtomStatus) {
	conditions.Announce(r.Recorder, atom, before.Conditions, after.Conditions,
		v2.ReasonRollingOut, v2.ReasonPaused, v2.ReasonBeforeRunning, v2.ReasonCanary, v2.ReasonAwaitingPromotion)
	r.announceRollout(atom, ptr.Deref(before.Rollout, v2.RolloutStatus{}), ptr.Deref(after.Rollout, v2.RolloutStatus{}))
	if after.Rollback != nil && ptr.Deref(before.Rollback, v2.Rollback{}).Attempt != after.Rollback.Attempt {
		rollbacksMetric.Inc()
	}
	for _, job := range after.CronJobs {
		isKnown := func(was v2.CronJobStatus) bool {
			return was.Name == job.Name && was.LastResult == job.LastResult && was.LastRunTime.Equal(job.LastRunTime)
		}
		if job.LastResult == v2.JobFailed && !slices.ContainsFunc(before.CronJobs, isKnown) {
			r.Recorder.Eventf(atom, nil, corev1.EventTypeWarning, "CronJobFailed", "Reconcile", "The last run of CronJob %s failed", job.Name)
		}
	}
	for _, notice := range []string{v2.NotReloadingCondition, v2.UnreachableCondition} {
		was, is := meta.FindStatusCondition(before.Conditions, notice), meta.FindStatusCondition(after.Conditions, notice)
		if is != nil && (was == nil || was.Reason != is.Reason) {
			r.Recorder.Eventf(atom, nil, corev1.EventTypeWarning, is.Reason, "Reconcile", "%s", is.Message)
		}
	}
}

// announceRollout records what Ready's reason does not show of spec.rollout.
func (r Reporter) announceRollout(atom *v2.Atom, was, is v2.RolloutStatus) {
	isNewPhase := was.Phase != is.Phase || was.Revision != is.Revision || was.Retry != is.Retry
	switch {
	case is.Phase == v2.RolloutCanary && (is.StepID != was.StepID || is.Weight != was.Weight):
		r.Recorder.Eventf(atom, nil, corev1.EventTypeNormal, "CanaryStep", "Reconcile", "The canary is at step %d of %d, with %d%%", is.Step, is.Steps, is.Weight)
	case !isNewPhase:
	case is.Phase == v2.RolloutFailed && is.Step == 0:
		beforeFailuresMetric.Inc()
	case is.Phase == v2.RolloutFailed:
		canariesMetric.WithLabelValues(aborted).Inc()
	case is.Phase == v2.RolloutPromoting && is.Step > 0:
		canariesMetric.WithLabelValues(promoted).Inc()
		r.Recorder.Eventf(atom, nil, corev1.EventTypeNormal, "Promoted", "Reconcile", "The canary was promoted at step %d of %d, and the stable pods follow", is.Step, is.Steps)
	}
}

// announceHeldRollback is for one that status.rollback does not show, since the spec has moved on from the revision that failed.
func (r Reporter) announceHeldRollback(in status.Input) {
	if in.Gate.RollsBack && in.Children.Find(rollout.RecordRef(in.Atom)).State == child.UpToDate {
		rollbacksMetric.Inc()
		r.Recorder.Eventf(in.Atom, nil, corev1.EventTypeWarning, v2.ReasonRolledBack, "Reconcile", "Went back to the last good template while the next revision waits")
	}
}

// announceChanges records writes to children, which have happened whether or not the status was stored.
func (r Reporter) announceChanges(atom *v2.Atom, outcome apply.Outcome) {
	if err := outcome.HistoryErr; err != nil {
		r.Recorder.Eventf(atom, nil, corev1.EventTypeWarning, "RevisionNotRecorded", "Create",
			"The outgoing revision will be missing from the history: %s", conditions.Line(err.Error(), conditions.MaxCause))
	}
	for _, name := range outcome.ReplacedPods {
		r.Recorder.Eventf(atom, nil, corev1.EventTypeNormal, "ReplacedPod", "Delete", "Deleted pod %s, which was stuck on an earlier template", name)
	}
	for _, change := range outcome.Changes {
		switch change.Type {
		case apply.Adopted:
			r.Recorder.Eventf(atom, change.Object, corev1.EventTypeNormal, "Adopted", "Adopt", "Adopted %s", change.Ref)
		case apply.Recreated:
			repairsMetric.WithLabelValues(change.Kind.Kind).Inc()
			r.Recorder.Eventf(atom, change.Object, corev1.EventTypeWarning, "Repaired", "Create", "Recreated %s, which had been deleted", change.Ref)
		case apply.Reverted:
			repairsMetric.WithLabelValues(change.Kind.Kind).Inc()
			r.Recorder.Eventf(atom, change.Object, corev1.EventTypeWarning, "Repaired", "Apply",
				"Reverted an edit to %s; change the Atom instead, or annotate it with %s=true", change.Ref, v2.PausedAnnotation)
		case apply.Pruned:
			// Every healthy rollout replaces the last good template, or a copy of the config.
			if !child.IsHistory(change.Object) {
				r.Recorder.Eventf(atom, change.Object, corev1.EventTypeNormal, "Pruned", "Delete", "Deleted %s, which the Atom no longer asks for", change.Ref)
			}
		}
	}
}
