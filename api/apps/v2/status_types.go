package v2

import v1 "github.com/atom-operator/atom-operator/api/apps/v1"

// AtomStatus is what is running and, when that is not what the spec asks for, why.
type AtomStatus struct {
	v1.AtomStatus `json:",inline"`

	// URL is where spec.route answers.
	// +optional
	URL string `json:"url,omitempty"`

	// Rollback is present while an earlier pod template runs in place of the spec's.
	// +optional
	Rollback *Rollback `json:"rollback,omitempty"`
}

// Rollback describes a rollout that failed and was undone.
type Rollback struct {
	// FailedRevision is the rollout's number in `kubectl rollout history`.
	// +optional
	FailedRevision string `json:"failedRevision,omitempty"`

	// FailedImage lists the images of the template that failed.
	// +optional
	FailedImage string `json:"failedImage,omitempty"`

	// ChangedConfig lists the ConfigMaps and Secrets whose change the failed rollout was for.
	// +optional
	ChangedConfig string `json:"changedConfig,omitempty"`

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
