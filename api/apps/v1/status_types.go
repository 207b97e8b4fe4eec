package v1

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// AtomStatus is what is running and, when that is not what the spec asks for, why.
type AtomStatus struct {
	// ObservedGeneration is the generation of the spec that this status describes.
	// It is -1 until the operator has seen the Atom.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Conditions are Ready, Reconciling and Stalled, and Paused while it applies.
	// Ready is true only when the observed generation has fully rolled out.
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// Workflow is the Deployment's status.
	// +optional
	Workflow appsv1.DeploymentStatus `json:"workflow,omitzero"`

	// Network is the Service's status.
	// +optional
	Network corev1.ServiceStatus `json:"network,omitzero"`

	// Selector matches the app's pods, in the form that autoscalers and
	// `kubectl get pods -l` take.
	// +optional
	Selector string `json:"selector,omitempty"`

	// Summary holds the columns of `kubectl get`. It is for people: programs
	// should read the other fields.
	// +optional
	Summary Summary `json:"summary,omitzero"`

	// Children are the objects that the operator has written for this Atom.
	// +optional
	// +listType=atomic
	Children []ChildStatus `json:"children,omitempty"`
}

// Summary holds the columns of `kubectl get`.
type Summary struct {
	// Ready is the number of ready pods over the number wanted, such as "2/3".
	// +optional
	Ready string `json:"ready,omitempty"`

	// Image lists the containers' images, shortened to fit the column.
	// +optional
	Image string `json:"image,omitempty"`

	// Service is the Service's type.
	// +optional
	Service string `json:"service,omitempty"`

	// Ports lists the Service's ports, such as "80:30080/TCP".
	// +optional
	Ports string `json:"ports,omitempty"`

	// Status is Ready, or the reason why not.
	// +optional
	Status string `json:"status,omitempty"`
}

// ChildStatus records the operator's last write to a child, so that it can tell
// without writing again whether the child is still as it should be.
type ChildStatus struct {
	// Kind is the child's kind.
	// +required
	Kind string `json:"kind"`

	// Name is the child's name.
	// +required
	Name string `json:"name"`

	// Generation is the child's generation after the write.
	// +optional
	Generation int64 `json:"generation,omitempty"`

	// AppliedDigest is an opaque digest of what was written.
	// +optional
	AppliedDigest string `json:"appliedDigest,omitempty"`

	// OwnedDigest is an opaque digest of the fields that the operator owned
	// afterwards. An edit by anyone else to one of them changes it.
	// +optional
	OwnedDigest string `json:"ownedDigest,omitempty"`
}
