package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// RecordAnnotation is where the operator notes, on a pod, which labels it wrote
// and what they replaced.
const RecordAnnotation = "apps.atom/labels"

// ConflictCondition is true while another rule overrides this one on some pod.
const ConflictCondition = "Conflict"

// Reasons of a rule's Ready condition.
const (
	// ReasonLabelled means that every matching pod has the labels.
	ReasonLabelled = "Labelled"
	// ReasonNoMatchingPods means that the selector picks no pod. The rule is Ready.
	ReasonNoMatchingPods = "NoMatchingPods"
	// ReasonLabelling means that some pods are yet to be patched.
	ReasonLabelling = "Labelling"
	// ReasonCounting means that a ClusterPodLabeler's dry run has yet to reach some namespaces.
	ReasonCounting = "Counting"
	// ReasonDryRun means that the status reports what the rule would do.
	ReasonDryRun = "DryRun"
	// ReasonInvalid means that the rule got past admission and is not in force.
	ReasonInvalid = "Invalid"
	// ReasonSourceUnavailable means that some node or namespace label cannot be copied.
	ReasonSourceUnavailable = "SourceUnavailable"
)

// Reasons for skipping a pod. The first skip's is also the Ready condition's.
const (
	// ReasonConflict means that a ClusterPodLabeler or an older rule sets the key to another value.
	ReasonConflict = "Conflict"
	// ReasonWouldOrphan means that the change would take the pod from its controller.
	ReasonWouldOrphan = "WouldOrphan"
	// ReasonWouldAdopt means that the change would get the pod adopted by a controller.
	ReasonWouldAdopt = "WouldAdopt"
	// ReasonWouldDisconnect means that the change would take the pod out of a Service.
	ReasonWouldDisconnect = "WouldDisconnect"
	// ReasonContested means that something keeps undoing the change.
	ReasonContested = "Contested"
	// ReasonPatchFailed means that the pod could not be patched.
	ReasonPatchFailed = "PatchFailed"
)

// PodLabeler is a rule that keeps labels on the matching pods of its namespace,
// and takes them off again when it no longer applies.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=pl
// +kubebuilder:metadata:annotations="api-approved.kubernetes.io=unapproved, not a Kubernetes project API"
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name=Matched,type=integer,JSONPath=`.status.matched`
// +kubebuilder:printcolumn:name=Labelled,type=integer,JSONPath=`.status.labelled`
// +kubebuilder:printcolumn:name=Skipped,type=integer,JSONPath=`.status.skipped`
// +kubebuilder:printcolumn:name=Pending,type=integer,JSONPath=`.status.pending`
// +kubebuilder:printcolumn:name=Status,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name=Message,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`,priority=1
type PodLabeler struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec says which pods get which labels.
	// +required
	Spec PodLabelerSpec `json:"spec"`

	// Status says how many pods have them, and why others do not.
	// +optional
	// +kubebuilder:default={"observedGeneration":-1}
	Status PodLabelerStatus `json:"status,omitzero"`
}

// PodLabelerList is a list of PodLabelers.
//
// +kubebuilder:object:root=true
type PodLabelerList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []PodLabeler `json:"items"`
}

// PodLabelerSpec says which pods get which labels. It must name from 1 to 64 keys, each once.
type PodLabelerSpec struct {
	// Selector picks pods by their own labels, not by those that rules wrote.
	// Without it, every pod in the namespace matches. It may have 256 labels, and
	// 256 expressions with 1,024 values in all.
	// +optional
	Selector *metav1.LabelSelector `json:"selector,omitempty"`

	// LabelKey is the key of one label to set.
	// +optional
	LabelKey string `json:"labelKey,omitempty"`

	// LabelValue is the value for labelKey. It may be empty.
	// +optional
	LabelValue string `json:"labelValue,omitempty"`

	// Labels are further labels to set.
	// +optional
	Labels map[string]string `json:"labels,omitempty"`

	// FromNodeLabels are keys to copy from each pod's node. They must be on the
	// operator's --allowed-node-labels.
	// +optional
	// +listType=set
	FromNodeLabels []string `json:"fromNodeLabels,omitempty"`

	// FromNamespaceLabels are keys to copy from the namespace.
	// +optional
	// +listType=set
	FromNamespaceLabels []string `json:"fromNamespaceLabels,omitempty"`

	// CopyLabels are further labels to copy, each of which may have another key on the pod, and a fallback.
	// +optional
	// +listType=atomic
	CopyLabels []CopiedLabel `json:"copyLabels,omitempty"`

	// DryRun keeps the rule from changing any pod, and has the status report what it
	// would change. Labels that it has already set stay.
	// +optional
	DryRun bool `json:"dryRun,omitempty"`
}

// CopiedLabel is a label that is copied from a pod's node or from its namespace.
type CopiedLabel struct {
	// FromNode is a key of the node's. It must be on the operator's --allowed-node-labels.
	// +optional
	FromNode string `json:"fromNode,omitempty"`

	// FromNamespace is a key of the namespace's. Give either this or fromNode.
	// +optional
	FromNamespace string `json:"fromNamespace,omitempty"`

	// To is the key on the pod. It defaults to the key that is copied.
	// +optional
	To string `json:"to,omitempty"`

	// Fallback is the value for when the node or namespace lacks the key. It may be
	// empty. Without it, the label is then not set.
	// +optional
	Fallback *string `json:"fallback,omitempty"`
}

// PodLabelerStatus says how many pods have the labels, and why others do not.
type PodLabelerStatus struct {
	// ObservedGeneration is the generation of the spec that this status describes.
	// It is -1 until the operator has seen the rule.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Conditions are Ready, Reconciling, Stalled and Conflict.
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// Matched counts the pods that the selector picks, other than those being deleted.
	// +optional
	Matched int32 `json:"matched"`

	// Labelled counts the matched pods that have all of the rule's labels.
	// +optional
	Labelled int32 `json:"labelled"`

	// Skipped counts the pods on which a label cannot be set or undone.
	// +optional
	Skipped int32 `json:"skipped"`

	// Pending counts the pods that are about to be changed or, in a dry run, would be.
	// +optional
	Pending int32 `json:"pending"`

	// Skips gives the reason for up to ten of the skipped pods.
	// +optional
	// +listType=atomic
	Skips []Skip `json:"skips,omitempty"`

	// WouldChange gives, in a dry run, the change to up to ten of the pending pods.
	// +optional
	// +listType=atomic
	WouldChange []Change `json:"wouldChange,omitempty"`

	// FirstObservedVersion is the resource version at which the operator first saw
	// the rule. It tells which is older of two rules made in the same second.
	// +optional
	FirstObservedVersion string `json:"firstObservedVersion,omitempty"`
}

// Skip is why a label cannot be set or undone on a pod.
type Skip struct {
	// Pod is the pod's name.
	Pod string `json:"pod"`

	// Key is the label's key.
	Key string `json:"key"`

	// Reason is Conflict, WouldOrphan, WouldAdopt, WouldDisconnect, Contested or PatchFailed.
	Reason string `json:"reason"`

	// Message names what stands in the way.
	Message string `json:"message"`
}

// Change is what a rule would do to a pod.
type Change struct {
	// Pod is the pod's name.
	Pod string `json:"pod"`

	// Labels are those that would be added or overwritten.
	// +optional
	Labels map[string]string `json:"labels,omitempty"`

	// Undone are the keys that would be removed or get their old value back.
	// +optional
	// +listType=atomic
	Undone []string `json:"undone,omitempty"`
}
