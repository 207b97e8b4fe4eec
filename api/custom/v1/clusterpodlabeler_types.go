package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ClusterPodLabeler is a rule that keeps labels on the matching pods of many namespaces,
// and takes them off again when it no longer applies. It wins over any PodLabeler.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,shortName=cpl
// +kubebuilder:metadata:annotations="api-approved.kubernetes.io=unapproved, not a Kubernetes project API"
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name=Namespaces,type=integer,JSONPath=`.status.namespaces`
// +kubebuilder:printcolumn:name=Matched,type=integer,JSONPath=`.status.matched`
// +kubebuilder:printcolumn:name=Labelled,type=integer,JSONPath=`.status.labelled`
// +kubebuilder:printcolumn:name=Skipped,type=integer,JSONPath=`.status.skipped`
// +kubebuilder:printcolumn:name=Pending,type=integer,JSONPath=`.status.pending`
// +kubebuilder:printcolumn:name=Status,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name=Message,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`,priority=1
type ClusterPodLabeler struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec says which pods of which namespaces get which labels.
	// +required
	Spec ClusterPodLabelerSpec `json:"spec"`

	// Status says how many pods have them, and why others do not. It names a pod as NAMESPACE/NAME.
	// +optional
	// +kubebuilder:default={"observedGeneration":-1}
	Status ClusterPodLabelerStatus `json:"status,omitzero"`
}

// ClusterPodLabelerList is a list of ClusterPodLabelers.
//
// +kubebuilder:object:root=true
type ClusterPodLabelerList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []ClusterPodLabeler `json:"items"`
}

// ClusterPodLabelerSpec is a PodLabeler's spec, and the namespaces in which it holds.
type ClusterPodLabelerSpec struct {
	// NamespaceSelector picks namespaces by their labels; without it, all match. It picks
	// kube-system and the operator's own only if it gives their names as values of
	// kubernetes.io/metadata.name. Its limits are those of selector.
	// +optional
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector,omitempty"`

	PodLabelerSpec `json:",inline"`
}

// ClusterPodLabelerStatus is a PodLabeler's status, summed over the namespaces.
type ClusterPodLabelerStatus struct {
	// Namespaces counts the namespaces that have a matched pod.
	// +optional
	Namespaces int32 `json:"namespaces"`

	PodLabelerStatus `json:",inline"`
}
