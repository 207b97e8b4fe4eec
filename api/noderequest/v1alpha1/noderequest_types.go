package v1alpha1

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Reasons of a Noderequest's Ready condition.
const (
	// ReasonCounted means that the status adds up the Node's pods.
	ReasonCounted = "Counted"
	// ReasonNodeNotFound means that no Node has the Noderequest's name.
	ReasonNodeNotFound = "NodeNotFound"
)

// The words of a Noderequest's state, which are those of `kubectl get nodes`.
const (
	// StateReady means that the Node's Ready condition is true.
	StateReady = "Ready"
	// StateNotReady means that the Node is unhealthy, or has stopped reporting.
	StateNotReady = "NotReady"
	// StateUnknown means that the Node has never reported.
	StateUnknown = "Unknown"
	// StateSchedulingDisabled follows one of the others, after a comma, if the Node is cordoned.
	StateSchedulingDisabled = "SchedulingDisabled"
)

// Noderequest shows what the pods on the Node of the same name request. The
// operator keeps one for each Node, with the Node's labels.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,shortName=nr
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name=CPU,type=string,JSONPath=`.status.NodeCpu`
// +kubebuilder:printcolumn:name="CPU%",type=integer,JSONPath=`.status.resources.cpu.percent`
// +kubebuilder:printcolumn:name=Memory,type=string,JSONPath=`.status.NodeMem`
// +kubebuilder:printcolumn:name="Memory%",type=integer,JSONPath=`.status.resources.memory.percent`
// +kubebuilder:printcolumn:name=Pods,type=string,JSONPath=`.status.resources.pods.requested`
// +kubebuilder:printcolumn:name=State,type=string,JSONPath=`.status.state`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name=Free-CPU,type=string,JSONPath=`.status.resources.cpu.free`,priority=1
// +kubebuilder:printcolumn:name=Free-Memory,type=string,JSONPath=`.status.resources.memory.free`,priority=1
// +kubebuilder:printcolumn:name=Free-Pods,type=string,JSONPath=`.status.resources.pods.free`,priority=1
// +kubebuilder:printcolumn:name=Status,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`,priority=1
// +kubebuilder:printcolumn:name=Devices,type=string,JSONPath=`.status.devices`,priority=1
type Noderequest struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is empty: there is nothing to configure.
	// +optional
	Spec NoderequestSpec `json:"spec"`

	// Status is what is requested on the Node.
	// +optional
	Status NoderequestStatus `json:"status,omitzero"`
}

// NoderequestList is a list of Noderequests.
//
// +kubebuilder:object:root=true
type NoderequestList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Noderequest `json:"items"`
}

// NoderequestSpec is empty: there is nothing to configure.
type NoderequestSpec struct{}

// NoderequestStatus is what is requested on a Node, summed as the scheduler does.
type NoderequestStatus struct {
	// NodeName is the Node's name.
	// +optional
	NodeName string `json:"NodeName,omitempty"`

	// NodeCpu is the CPU requested, such as "2832m".
	// +optional
	NodeCPU string `json:"NodeCpu,omitempty"`

	// NodeCpuRate is the CPU requested as a whole percentage of the allocatable, such as "70".
	// +optional
	NodeCPURate string `json:"NodeCpuRate,omitempty"`

	// NodeMem is the memory requested, such as "2493Mi".
	// +optional
	NodeMem string `json:"NodeMem,omitempty"`

	// NodeMemRate is the memory requested as a whole percentage of the allocatable, such as "33".
	// +optional
	NodeMemRate string `json:"NodeMemRate,omitempty"`

	// Resources has an entry for each resource that the Node offers or a pod asks
	// for, and "pods" for the number of pods.
	// +optional
	Resources map[corev1.ResourceName]ResourceStatus `json:"resources,omitempty"`

	// Reclaimable is the part of what is requested that an ordinary pod could get: that of pods
	// which are terminating, or have a negative priority. A resource with none is left out.
	// +optional
	Reclaimable corev1.ResourceList `json:"reclaimable,omitempty"`

	// State is Ready, NotReady or Unknown, followed by ",SchedulingDisabled" if the Node is cordoned.
	// +optional
	State string `json:"state,omitempty"`

	// Taints are the Node's taints.
	// +optional
	// +listType=atomic
	Taints []corev1.Taint `json:"taints,omitempty"`

	// Devices gives the requested and the allocatable amount of each extended resource, such as "nvidia.com/gpu=2/8".
	// +optional
	Devices string `json:"devices,omitempty"`

	// AntiAffinityKeys are the topology keys by which pods on the Node keep others away,
	// through required anti-affinity. It has the first 16 by name.
	// +optional
	// +listType=atomic
	AntiAffinityKeys []string `json:"antiAffinityKeys,omitempty"`

	// ObservedGeneration is the generation that this status describes.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Conditions are Ready, Reconciling and Stalled. Stalled is true if there is no such Node.
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// IsReady reports whether the Node is Ready, cordoned or not.
func (s *NoderequestStatus) IsReady() bool { return strings.HasPrefix(s.State, StateReady) }

// IsCordoned reports whether the Node is marked unschedulable.
func (s *NoderequestStatus) IsCordoned() bool {
	return strings.HasSuffix(s.State, StateSchedulingDisabled)
}

// ResourceStatus is the use of one resource on a Node.
type ResourceStatus struct {
	// Requested is the sum of the pods' requests.
	Requested resource.Quantity `json:"requested"`

	// Limits is the sum of the limits that pods have set.
	Limits resource.Quantity `json:"limits"`

	// Allocatable is what the Node offers to pods.
	Allocatable resource.Quantity `json:"allocatable"`

	// Free is what is allocatable and not requested. It is never negative.
	Free resource.Quantity `json:"free"`

	// Percent is requested over allocatable, rounded down; 0 if nothing is allocatable.
	Percent int32 `json:"percent"`
}
