package v2

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
)

// AtomStatus is what is running and, when that is not what the spec asks for, why.
type AtomStatus struct {
	v1.AtomStatus `json:",inline"`

	// URL is where spec.route, or else the first of the other routes, answers.
	// +optional
	URL string `json:"url,omitempty"`

	// Rollback is present while an earlier pod template runs in place of the spec's.
	// +optional
	Rollback *Rollback `json:"rollback,omitempty"`

	// Rollout is present while a revision is on its way through spec.rollout, or has failed there.
	// +optional
	Rollout *RolloutStatus `json:"rollout,omitempty"`

	// VolumeClaims says of each claim whether it is bound.
	// +optional
	// +listType=atomic
	VolumeClaims []VolumeClaimStatus `json:"volumeClaims,omitempty"`

	// CronJobs has the last result of each CronJob. None of them bears on Ready.
	// +optional
	// +listType=atomic
	CronJobs []CronJobStatus `json:"cronJobs,omitempty"`
}

// VolumeClaimStatus is the state of one claim.
type VolumeClaimStatus struct {
	// Name is the claim's name.
	// +required
	Name string `json:"name"`

	// Phase is Pending, Bound or Lost.
	// +optional
	Phase corev1.PersistentVolumeClaimPhase `json:"phase,omitempty"`

	// Message says why it is not bound.
	// +optional
	Message string `json:"message,omitempty"`
}

// CronJobStatus is the state of one CronJob.
type CronJobStatus struct {
	// Name is the CronJob's name.
	// +required
	Name string `json:"name"`

	// LastResult is that of the latest run: Running, Succeeded or Failed. It is absent before the first.
	// +optional
	LastResult JobResult `json:"lastResult,omitempty"`

	// LastRunTime is when that run was due or, if it was started by hand, made.
	// +optional
	LastRunTime *metav1.Time `json:"lastRunTime,omitempty"`

	// LastSuccessfulTime is when a run last succeeded.
	// +optional
	LastSuccessfulTime *metav1.Time `json:"lastSuccessfulTime,omitempty"`
}

// JobResult is Running, Succeeded or Failed.
type JobResult string

// The results of a run.
const (
	JobRunning   JobResult = "Running"
	JobSucceeded JobResult = "Succeeded"
	JobFailed    JobResult = "Failed"
)

// Rollback describes a rollout that failed and was undone.
type Rollback struct {
	// FailedRevision is the rollout's number in `kubectl rollout history` or, for a StatefulSet, the name of its revision.
	// +optional
	FailedRevision string `json:"failedRevision,omitempty"`

	// FailedImage lists the images of the template that failed.
	// +optional
	FailedImage string `json:"failedImage,omitempty"`

	// ChangedConfig lists the ConfigMaps and Secrets whose change the failed rollout was for.
	// +optional
	ChangedConfig string `json:"changedConfig,omitempty"`

	// ConfigRestored is true if all of those are in spec.configMaps, and so have gone back too.
	// +optional
	ConfigRestored bool `json:"configRestored,omitempty"`

	// Cause is why it failed.
	// +optional
	Cause string `json:"cause,omitempty"`

	// RunningImage lists the images of the template that was put back.
	// +optional
	RunningImage string `json:"runningImage,omitempty"`

	// Attempt is opaque. It lets the rollback hold until the template changes or
	// the annotation apps.atom/retry gets a new value.
	// +optional
	Attempt string `json:"attempt,omitempty"`
}
