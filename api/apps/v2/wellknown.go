package v2

// Labels and annotations. They mean the same in every version.
const (
	// KeyPrefix starts each label and annotation of the operator's.
	KeyPrefix = "apps.atom/"

	// NameLabel marks a child with its Atom's name. It also selects the pods of
	// an Atom that gives neither a selector nor template labels.
	NameLabel = KeyPrefix + "name"

	// DigestLabel, on a child, is an opaque digest of what the operator last applied.
	DigestLabel = KeyPrefix + "digest"

	// OwnerLabel stands in for the owner reference on the children of an Atom
	// whose deletion policy is Orphan, and on every claim. Its value is opaque.
	OwnerLabel = KeyPrefix + "owner"

	// WorkloadLabel joins NameLabel in a StatefulSet's default selector. With NameLabel alone,
	// the StatefulSet would adopt the Atom's own ControllerRevisions.
	WorkloadLabel = KeyPrefix + "workload"

	// CronJobLabel, on the pods of a CronJob in the short form, is that CronJob's name.
	CronJobLabel = KeyPrefix + "cronjob"

	// CanaryLabel marks a canary's Deployment, pods, Services and monitor with the Atom's name.
	CanaryLabel = KeyPrefix + "canary"

	// BeforeLabel and CheckLabel mark the Jobs of spec.rollout, and their pods, with the Atom's name.
	BeforeLabel = KeyPrefix + "before"
	CheckLabel  = KeyPrefix + "check"

	// RevisionLabel, on those, is the status.rollout.revision that they are for.
	RevisionLabel = KeyPrefix + "revision"

	// CanaryIDLabel tells a canary's pods from an earlier one's. Its value is opaque.
	CanaryIDLabel = KeyPrefix + "canary-id"

	// HistoryLabel marks the ControllerRevisions that record an Atom's past revisions with its name.
	HistoryLabel = KeyPrefix + "history"

	// CopyOfAnnotation, on a ConfigMap that keeps one version of another's content, is that other's name.
	CopyOfAnnotation = KeyPrefix + "copy-of"

	// DeadlineAnnotation, on a StatefulSet, is the Atom's statefulSet.progressDeadlineSeconds.
	DeadlineAnnotation = KeyPrefix + "progress-deadline-seconds"

	// AdoptAnnotation, set to "true" on an Atom, lets it take over ownerless
	// objects that have its children's names.
	AdoptAnnotation = KeyPrefix + "adopt"

	// PausedAnnotation, set to "true" on an Atom, stops all writes to its children.
	PausedAnnotation = KeyPrefix + "paused"

	// UncheckedAnnotation, on an Atom, names fields that an earlier release admitted during an upgrade without
	// checking them. No child is written while it is there, and removing it is checked as creating the Atom would be.
	UncheckedAnnotation = KeyPrefix + "unchecked"

	// MaxReplicasAnnotation, on a Namespace, is the most replicas that an Atom there may ask for.
	MaxReplicasAnnotation = KeyPrefix + "max-replicas"

	// RetryAnnotation, given any new value on an Atom, tries a revision again that was rolled back or failed in spec.rollout.
	RetryAnnotation = KeyPrefix + "retry"

	// PromoteAnnotation, set on an Atom to its status.rollout.stepID, ends that step's pause.
	// With PromoteFullSuffix after the ID, it skips the rest of the canary.
	PromoteAnnotation = KeyPrefix + "promote"
	PromoteFullSuffix = "/full"

	// AbortAnnotation, set on an Atom to its status.rollout.stepID, aborts the canary.
	AbortAnnotation = KeyPrefix + "abort"

	// RolloutAnnotation, on a ControllerRevision, is the operator's record of spec.rollout. Its value is opaque.
	RolloutAnnotation = KeyPrefix + "rollout"

	// WeightAnnotation, on an HTTPRoute, is the percentage of requests that it sends to a canary.
	WeightAnnotation = KeyPrefix + "canary-weight"

	// RollbackAnnotation and SourcesAnnotation are the operator's records on a workload,
	// and ReloadedAnnotation the one on its pod template. Their values are opaque.
	RollbackAnnotation = KeyPrefix + "rollback"
	SourcesAnnotation  = KeyPrefix + "sources"
	ReloadedAnnotation = KeyPrefix + "reloaded"

	// PreviousAnnotation, on a Service, records how it reached the pods from before a rollout. Its value is opaque.
	PreviousAnnotation = KeyPrefix + "previous"

	// FieldsAnnotation carries, in an Atom's v1 form, the fields that v1 lacks.
	// Its value is a JSON object with the optional keys "spec" and "status".
	FieldsAnnotation = KeyPrefix + "v2-fields"

	// VersionProbeAnnotation, on an Atom in a dry run, asks the operator for its version. The Atom
	// is refused, with a cause that has this key as its type and the version as its message.
	VersionProbeAnnotation = KeyPrefix + "version-probe"
)

// PausedCondition is present, and true, while an Atom has PausedAnnotation.
const PausedCondition = "Paused"

// NotReloadingCondition is present, and true, while a ConfigMap or Secret cannot
// be read for spec.reloadOnChange. Its reason is ReasonSourceUnreadable.
const (
	NotReloadingCondition  = "NotReloading"
	ReasonSourceUnreadable = "SourceUnreadable"
)

// UnreachableCondition is present, and true, while a Service or the route leads nowhere. It does not bear on Ready.
const UnreachableCondition = "Unreachable"

// Reasons of UnreachableCondition.
const (
	// ReasonNoPodsSelected means that a Service's selector matches none of the Atom's pods.
	ReasonNoPodsSelected = "NoPodsSelected"
	// ReasonPortNotFound means that a Service's target port has a name that its pods lack.
	ReasonPortNotFound = "PortNotFound"
	// ReasonIngressClassNotFound means that the route's IngressClass does not exist.
	ReasonIngressClassNotFound = "IngressClassNotFound"
	// ReasonSecretNotFound means that the route's TLS Secret does not exist.
	ReasonSecretNotFound = "SecretNotFound"
	// ReasonGatewayNotFound means that the route's Gateway does not exist.
	ReasonGatewayNotFound = "GatewayNotFound"
	// ReasonRouteNotAccepted means that the route was refused, or that no controller has taken it up.
	ReasonRouteNotAccepted = "RouteNotAccepted"
)

// Reasons of an Atom's Ready condition.
const (
	// ReasonRolledOut means that every pod runs the current spec and is available.
	ReasonRolledOut = "RolledOut"
	// ReasonRollingOut means that pods are being started or replaced.
	ReasonRollingOut = "RollingOut"
	// ReasonDeadlineExceeded means that a rollout made no progress in time.
	ReasonDeadlineExceeded = "ProgressDeadlineExceeded"
	// ReasonRolledBack means that a rollout failed and an earlier pod template was put back.
	ReasonRolledBack = "RolledBack"
	// ReasonBeforeRunning means that a new revision waits for spec.rollout.before.
	ReasonBeforeRunning = "BeforeRunning"
	// ReasonBeforeFailed means that spec.rollout.before failed or passed its deadline.
	ReasonBeforeFailed = "BeforeFailed"
	// ReasonCanary means that a canary's step waits for its pods, its check or its pause.
	ReasonCanary = "Canary"
	// ReasonAwaitingPromotion means that a canary's step waits for nothing but to be promoted.
	ReasonAwaitingPromotion = "AwaitingPromotion"
	// ReasonCanaryAborted means that a canary failed, or that a user aborted it.
	ReasonCanaryAborted = "CanaryAborted"
	// ReasonPodsRefused means that a quota or a policy refuses the app's pods.
	ReasonPodsRefused = "PodsRefused"
	// ReasonUnschedulable means that the scheduler finds no node for a pod.
	ReasonUnschedulable = "Unschedulable"
	// ReasonImagePullBackOff means that an image cannot be pulled.
	ReasonImagePullBackOff = "ImagePullBackOff"
	// ReasonCannotStart means that a container cannot be started, as for want of a Secret.
	ReasonCannotStart = "CannotStart"
	// ReasonCrashLoopBackOff means that a container keeps exiting.
	ReasonCrashLoopBackOff = "CrashLoopBackOff"
	// ReasonOOMKilled means that a container ran out of memory.
	ReasonOOMKilled = "OOMKilled"
	// ReasonPodNotReady means that the kubelet warns of something else, such as a volume or a probe.
	ReasonPodNotReady = "PodNotReady"
	// ReasonClaimUnbound means that one of spec.volumeClaims has no volume, and is not just waiting for a pod.
	ReasonClaimUnbound = "ClaimUnbound"
	// ReasonNameTaken means that an object the Atom does not own has a child's name.
	ReasonNameTaken = "NameTaken"
	// ReasonChildRefused means that the API server refuses a child as specified.
	ReasonChildRefused = "ChildRefused"
	// ReasonKindNotServed means that the cluster lacks the CRD of a child.
	ReasonKindNotServed = "KindNotServed"
	// ReasonInvalidSpec means that admission was bypassed and would have refused the spec.
	ReasonInvalidSpec = "InvalidSpec"
	// ReasonUnchecked means that the Atom has UncheckedAnnotation, or is about to get it.
	ReasonUnchecked = "Unchecked"
	// ReasonContested means that something keeps undoing the operator's repairs.
	ReasonContested = "Contested"
	// ReasonRetrying means that a child could not be written for a passing reason.
	ReasonRetrying = "Retrying"
	// ReasonPaused means that a change waits for the Atom, or its rollout, to be resumed.
	ReasonPaused = "Paused"
)
