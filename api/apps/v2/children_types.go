package v2

import (
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// ChildMetadata holds the name, labels and annotations of one child.
type ChildMetadata struct {
	// Name is the child's name. In a list it is required, and elsewhere the default is the Atom's.
	// That of an extra Service follows the Atom's name and a hyphen, unless exactName is set.
	// +optional
	Name string `json:"name,omitempty"`

	// Labels are added to those inherited from the Atom, and win over them.
	// +optional
	Labels map[string]string `json:"labels,omitempty"`

	// Annotations are set on the child. The Atom's own are not inherited.
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`
}

// Autoscaling describes a HorizontalPodAutoscaler. With no target and no metric,
// it aims at 80% of the requested CPU.
type Autoscaling struct {
	ChildMetadata `json:",inline"`

	// MinReplicas is the fewest pods to run. The default is 1.
	// +optional
	MinReplicas *int32 `json:"minReplicas,omitempty"`

	// MaxReplicas is the most pods to run. The namespace's replica limit bounds it.
	// +required
	MaxReplicas int32 `json:"maxReplicas"`

	// TargetCPUUtilizationPercentage is the average use of CPU to aim at, as a
	// percentage of what the pods request.
	// +optional
	TargetCPUUtilizationPercentage *int32 `json:"targetCPUUtilizationPercentage,omitempty"`

	// TargetMemoryUtilizationPercentage is the same for memory.
	// +optional
	TargetMemoryUtilizationPercentage *int32 `json:"targetMemoryUtilizationPercentage,omitempty"`

	// Metrics are further targets; see `kubectl explain hpa.spec.metrics`.
	// +optional
	// +listType=atomic
	Metrics []autoscalingv2.MetricSpec `json:"metrics,omitempty"`

	// Behavior says how fast to scale; see `kubectl explain hpa.spec.behavior`.
	// +optional
	Behavior *autoscalingv2.HorizontalPodAutoscalerBehavior `json:"behavior,omitempty"`
}

// DisruptionBudget describes a PodDisruptionBudget. Set at most one of
// minAvailable and maxUnavailable; with neither, maxUnavailable is 1.
type DisruptionBudget struct {
	// It is a pointer so that the type stays comparable, and is nil if none of its fields is set.
	*ChildMetadata `json:",inline"`

	// MinAvailable is how many pods, or what percentage, an eviction must leave available.
	// +optional
	MinAvailable *intstr.IntOrString `json:"minAvailable,omitempty"`

	// MaxUnavailable is how many pods, or what percentage, an eviction may leave unavailable.
	// +optional
	MaxUnavailable *intstr.IntOrString `json:"maxUnavailable,omitempty"`

	// UnhealthyPodEvictionPolicy is IfHealthyBudget, the default, or AlwaysAllow.
	// +optional
	UnhealthyPodEvictionPolicy *policyv1.UnhealthyPodEvictionPolicyType `json:"unhealthyPodEvictionPolicy,omitempty"`
}

// ExtraService is a further Service for the app's pods.
type ExtraService struct {
	// Name follows the Atom's name and a hyphen in the Service's name, unless exactName is set.
	// +required
	Name string `json:"name"`

	// ExactName gives the Service just that name.
	// +optional
	ExactName bool `json:"exactName,omitempty"`

	// Name hides the one in here.
	ChildMetadata `json:",inline"`

	// Spec is any Service's spec. A missing selector comes from the workload's, unless noSelector is set.
	// +required
	Spec corev1.ServiceSpec `json:"spec"`

	// NoSelector leaves the Service without one, for endpoints that something else keeps.
	// +optional
	NoSelector bool `json:"noSelector,omitempty"`
}

// HeadlessService describes a StatefulSet's own Service. It has the ports that the containers declare.
type HeadlessService struct {
	ChildMetadata `json:",inline"`

	// PublishNotReadyAddresses gives pods their DNS names before they are ready, so that peers can find each other.
	// +optional
	PublishNotReadyAddresses bool `json:"publishNotReadyAddresses,omitempty"`
}

// ServiceAccount describes the app's identity. It is named after the Atom unless it has a name.
type ServiceAccount struct {
	ChildMetadata `json:",inline"`

	// AutomountServiceAccountToken, if false, keeps the account's token out of pods that do not ask for it.
	// +optional
	AutomountServiceAccountToken *bool `json:"automountServiceAccountToken,omitempty"`

	// ImagePullSecrets are given to pods that name none.
	// +optional
	// +listType=atomic
	ImagePullSecrets []corev1.LocalObjectReference `json:"imagePullSecrets,omitempty"`

	// Secrets are as in `kubectl explain serviceaccount.secrets`.
	// +optional
	// +listType=atomic
	Secrets []corev1.ObjectReference `json:"secrets,omitempty"`
}

// ConfigMap describes config that is part of the app's revision.
type ConfigMap struct {
	ChildMetadata `json:",inline"`

	// Data is the text, by key.
	// +optional
	Data map[string]string `json:"data,omitempty"`

	// BinaryData is any other content, in base64.
	// +optional
	BinaryData map[string][]byte `json:"binaryData,omitempty"`

	// Immutable forbids any later change of the content under this name.
	// +optional
	Immutable *bool `json:"immutable,omitempty"`
}

// VolumeClaim describes a PersistentVolumeClaim.
type VolumeClaim struct {
	ChildMetadata `json:",inline"`

	// Spec is any claim's spec; see `kubectl explain pvc.spec`. The storage that it requests can grow, and nothing else can change.
	// +required
	Spec corev1.PersistentVolumeClaimSpec `json:"spec"`
}

// CronJob describes a CronJob. Give either a schedule and a command, which runs in
// the app's own pod template, or a whole spec.
type CronJob struct {
	ChildMetadata `json:",inline"`

	// Schedule is in cron format.
	// +optional
	Schedule string `json:"schedule,omitempty"`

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

	// PodLabels are set on a run's pod, which has none of the app's. No Service or budget of the Atom's may select them.
	// +optional
	PodLabels map[string]string `json:"podLabels,omitempty"`

	// PodAnnotations are added to those of the app's template, and win over them.
	// +optional
	PodAnnotations map[string]string `json:"podAnnotations,omitempty"`

	// TimeZone is that of the schedule, such as Europe/Paris. The default is the control plane's.
	// +optional
	TimeZone *string `json:"timeZone,omitempty"`

	// ConcurrencyPolicy is Allow, the default, Forbid or Replace.
	// +optional
	ConcurrencyPolicy batchv1.ConcurrencyPolicy `json:"concurrencyPolicy,omitempty"`

	// Suspend stops further runs.
	// +optional
	Suspend *bool `json:"suspend,omitempty"`

	// Spec, in place of all the above, is any CronJob's spec; see `kubectl explain cronjob.spec`.
	// +optional
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	Spec *CronJobSpec `json:"spec,omitempty"`
}

// Monitor describes a PodMonitor of the Prometheus Operator. Its labels decide which Prometheus takes it up.
type Monitor struct {
	ChildMetadata `json:",inline"`

	// Port is the name or number of a port that a container declares.
	// +required
	Port intstr.IntOrString `json:"port"`

	// Path is where the metrics are. The default is /metrics.
	// +optional
	Path string `json:"path,omitempty"`

	// Interval is how often to scrape, such as 30s. The default is Prometheus's own.
	// +optional
	Interval string `json:"interval,omitempty"`

	// ScrapeTimeout is how long a scrape may take.
	// +optional
	ScrapeTimeout string `json:"scrapeTimeout,omitempty"`
}
