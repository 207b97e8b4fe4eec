// Package v1 is the API of PodLabeler and ClusterPodLabeler.
//
// +kubebuilder:object:generate=true
// +groupName=custom.k8s.io
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion identifies this API.
var GroupVersion = schema.GroupVersion{Group: "custom.k8s.io", Version: "v1"}

// AddToScheme registers this API's kinds.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, &PodLabeler{}, &PodLabelerList{}, &ClusterPodLabeler{}, &ClusterPodLabelerList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
