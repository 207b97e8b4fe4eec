package v1

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Atom runs an app: a Deployment and, optionally, a Service, both named after it.
//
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
}

// Hub marks v1 as the version that every other converts through.
func (*Atom) Hub() {}
