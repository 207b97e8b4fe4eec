package v2

// Rollout is what a new revision must pass before the workload gets it. A revision is the pod template with the Atom's config.
type Rollout struct {
	// Before runs once for each revision, in its template and config. No pod of the revision starts until it has succeeded.
	// +optional
	Before *Hook `json:"before,omitempty"`

	// Canary runs each new revision in a second Deployment, and gives that a share of the requests step by step.
	// +optional
	Canary *Canary `json:"canary,omitempty"`
}

// Hook is a command that a Job runs in the new revision's pod template, as a CronJob in the short form would.
type Hook struct {
	// Command replaces the container's command, and its arguments too.
	// +optional
	// +listType=atomic
	Command []string `json:"command,omitempty"`

	// Args replace the container's arguments. Without a command, they go to the one that it has.
	// +optional
	// +listType=atomic
	Args []string `json:"args,omitempty"`

	// Container names the one to run. The default is the one that `kubectl exec` would pick.
	// +optional
	Container string `json:"container,omitempty"`

	// PodLabels are set on the Job's pod, which has none of the app's. No Service or budget of the Atom's may select them.
	// +optional
	PodLabels map[string]string `json:"podLabels,omitempty"`

	// PodAnnotations are added to those of the app's template, and win over them.
	// +optional
	PodAnnotations map[string]string `json:"podAnnotations,omitempty"`

	// ActiveDeadlineSeconds is how long the Job may take. The default is the workload's progressDeadlineSeconds.
	// +optional
	ActiveDeadlineSeconds *int64 `json:"activeDeadlineSeconds,omitempty"`
}

// Canary describes how a new revision earns the app's requests.
type Canary struct {
	// Steps are up to 20 shares of the requests, taken in order. The default is one of weight 10 that waits to be promoted.
	// +optional
	// +listType=atomic
	Steps []CanaryStep `json:"steps,omitempty"`

	// Check must succeed at each step. It finds the canary's host and port in the variable CANARY_ADDRESS.
	// +optional
	Check *Hook `json:"check,omitempty"`

	// ScaleDownDelaySeconds is how long the canary's pods stay once the gateway has taken up a route
	// that no longer leads to them. The default is 15.
	// +optional
	ScaleDownDelaySeconds *int32 `json:"scaleDownDelaySeconds,omitempty"`
}

// CanaryStep is one share of the requests.
type CanaryStep struct {
	// Weight is a percentage: of the requests through an HTTPRoute or, without one, of the pods behind the Services.
	// +required
	Weight int32 `json:"weight"`

	// Pause is how long the step lasts at the least, such as 30s or 5m. Without it, the step waits to be promoted.
	// +optional
	Pause string `json:"pause,omitempty"`
}

// RolloutStatus describes a revision on its way through spec.rollout.
type RolloutStatus struct {
	// Revision is an opaque digest of the pod template and its config.
	// +optional
	Revision string `json:"revision,omitempty"`

	// Phase is Before, Canary, Promoting or Failed.
	// +optional
	Phase RolloutPhase `json:"phase,omitempty"`

	// Step is the canary's present step, counted from 1. It is absent if there has been no canary.
	// +optional
	Step int32 `json:"step,omitempty"`

	// Steps is the number of the canary's steps.
	// +optional
	Steps int32 `json:"steps,omitempty"`

	// Weight is the percentage of the requests, or of the ready pods, that the canary really has.
	// +optional
	Weight int32 `json:"weight"`

	// StepID names this step of this try at the revision. It is present in the phase Canary, and is the
	// value to give the annotations apps.atom/promote and apps.atom/abort.
	// +optional
	StepID string `json:"stepID,omitempty"`

	// Job is the one that runs, or that has failed.
	// +optional
	Job string `json:"job,omitempty"`

	// Retry is opaque. It lets a failure hold until the annotation apps.atom/retry gets a new value.
	// +optional
	Retry string `json:"retry,omitempty"`
}

// RolloutPhase is Before, Canary, Promoting or Failed.
type RolloutPhase string

// The phases of a rollout.
const (
	// RolloutBefore means that the revision waits for spec.rollout.before.
	RolloutBefore RolloutPhase = "Before"
	// RolloutCanary means that it is at one of the canary's steps.
	RolloutCanary RolloutPhase = "Canary"
	// RolloutPromoting means that it has passed, and the workload rolls its pods to it.
	RolloutPromoting RolloutPhase = "Promoting"
	// RolloutFailed means that it failed or was aborted, and the workload keeps the revision that it had.
	RolloutFailed RolloutPhase = "Failed"
)
