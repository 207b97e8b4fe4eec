package v2

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Atom runs an app: a Deployment and, optionally, Services, a route, an autoscaler and a disruption budget.
//
// +kubebuilder:storageversion
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=at
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.deployment.replicas,statuspath=.status.workflow.replicas,selectorpath=.status.selector
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.summary.ready`
// +kubebuilder:printcolumn:name=Image,type=string,JSONPath=`.status.summary.image`
// +kubebuilder:printcolumn:name=Service,type=string,JSONPath=`.status.summary.service`
// +kubebuilder:printcolumn:name=Ports,type=string,JSONPath=`.status.summary.ports`
// +kubebuilder:printcolumn:name=Status,type=string,JSONPath=`.status.summary.status`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name=Selector,type=string,JSONPath=`.status.selector`,priority=1
// +kubebuilder:printcolumn:name=URL,type=string,JSONPath=`.status.url`,priority=1
// +kubebuilder:printcolumn:name=Message,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`,priority=1
type Atom struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is the app to run.
	// +required
	Spec AtomSpec `json:"spec,omitzero"`

	// Status is what is running and, when that is not what the spec asks for, why.
	// +optional
	// +kubebuilder:default={"observedGeneration":-1}
	Status AtomStatus `json:"status,omitzero"`
}

// AtomList is a list of Atoms.
//
// +kubebuilder:object:root=true
type AtomList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Atom `json:"items"`
}

// AtomSpec is the app to run.
type AtomSpec struct {
	// Deployment is any Deployment's spec; see `kubectl explain deployment.spec`.
	// Missing template labels come from the selector. A missing selector comes
	// from the template's labels, or else from the Atom's name. Without replicas,
	// whoever scales the Deployment is left alone.
	// +required
	Deployment appsv1.DeploymentSpec `json:"deployment"`

	// Service is any Service's spec; see `kubectl explain service.spec`. A missing
	// selector comes from the Deployment's. Removing this field deletes the Service.
	// +optional
	Service *corev1.ServiceSpec `json:"service,omitempty"`

	// DeploymentMetadata holds labels and annotations for the Deployment itself,
	// not for its pods.
	// +optional
	DeploymentMetadata *ChildMetadata `json:"deploymentMetadata,omitempty"`

	// ServiceMetadata holds labels and annotations for the Service, such as a
	// load balancer's settings.
	// +optional
	ServiceMetadata *ChildMetadata `json:"serviceMetadata,omitempty"`

	// Upgradeable has the operator guard the app's upgrades. When a rollout passes its
	// progress deadline, it puts back the last pod template that was fully available.
	// +optional
	Upgradeable bool `json:"upgradeable,omitempty"`

	// ReloadOnChange rolls the pods when the content of a ConfigMap or Secret that they use changes.
	// +optional
	ReloadOnChange bool `json:"reloadOnChange,omitempty"`

	// Autoscaling leaves the number of pods to a HorizontalPodAutoscaler.
	// +optional
	Autoscaling *Autoscaling `json:"autoscaling,omitempty"`

	// DisruptionBudget limits how many pods a drain may evict at once. Empty, it allows one.
	// +optional
	DisruptionBudget *DisruptionBudget `json:"disruptionBudget,omitempty"`

	// ExtraServices are up to 16 further Services for the same pods.
	// +optional
	// +listType=map
	// +listMapKey=name
	ExtraServices []ExtraService `json:"extraServices,omitempty"`

	// Route leads HTTP requests to spec.service through an Ingress or an HTTPRoute.
	// Setting it needs the right to create that kind.
	// +optional
	Route *Route `json:"route,omitempty"`

	// DeletionPolicy says what becomes of the children when the Atom is deleted. With Delete,
	// the default, they go too. With Orphan they keep running, and a new Atom of this name takes them back.
	// +optional
	DeletionPolicy DeletionPolicy `json:"deletionPolicy,omitempty"`
}

// DeletionPolicy is Delete or Orphan.
type DeletionPolicy string

// The deletion policies.
const (
	DeletionPolicyDelete DeletionPolicy = "Delete"
	DeletionPolicyOrphan DeletionPolicy = "Orphan"
)
