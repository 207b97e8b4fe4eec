package workload

import (
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// ResultOf says how a Job has ended, if it has.
func ResultOf(job *batchv1.Job) v2.JobResult {
	switch EndOf(job).Type {
	case batchv1.JobComplete:
		return v2.JobSucceeded
	case batchv1.JobFailed:
		return v2.JobFailed
	default:
		return v2.JobRunning
	}
}

// EndOf returns the condition with which a Job has ended, or an empty one.
func EndOf(job *batchv1.Job) batchv1.JobCondition {
	for _, condition := range job.Status.Conditions {
		if condition.Status == corev1.ConditionTrue && (condition.Type == batchv1.JobComplete || condition.Type == batchv1.JobFailed) {
			return condition
		}
	}
	return batchv1.JobCondition{}
}
