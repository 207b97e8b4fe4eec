package status

import (
	"time"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
)

func cronJobsOf(in Input) (all []v2.CronJobStatus) {
	for _, c := range in.Children.Desired {
		if live, ok := c.Live.(*batchv1.CronJob); ok && c.Relation == child.Owned {
			all = append(all, lastRun(live, in.Jobs))
		}
	}
	return all
}

// lastRun goes by the CronJob's own status, unless a Job is at least as new. Only the short form's Jobs have
// the Atom's label, since adding it to a whole spec would change a CronJob that is adopted.
func lastRun(cronJob *batchv1.CronJob, jobs []batchv1.Job) v2.CronJobStatus {
	own := cronJob.Status
	last := v2.CronJobStatus{Name: cronJob.Name, LastRunTime: own.LastScheduleTime, LastSuccessfulTime: own.LastSuccessfulTime}
	switch {
	case len(own.Active) > 0:
		last.LastResult = v2.JobRunning
	case own.LastScheduleTime == nil:
	case own.LastSuccessfulTime != nil && !own.LastSuccessfulTime.Before(own.LastScheduleTime):
		last.LastResult = v2.JobSucceeded
	default:
		last.LastResult = v2.JobFailed
	}
	for i := range jobs {
		if due := dueTime(&jobs[i]); metav1.IsControlledBy(&jobs[i], cronJob) && !due.Before(last.LastRunTime) {
			last.LastResult, last.LastRunTime = workload.ResultOf(&jobs[i]), due
		}
	}
	return last
}

func dueTime(job *batchv1.Job) *metav1.Time {
	if scheduled, err := time.Parse(time.RFC3339, job.Annotations[batchv1.CronJobScheduledTimestampAnnotation]); err == nil {
		return &metav1.Time{Time: scheduled}
	}
	return &job.CreationTimestamp
}
