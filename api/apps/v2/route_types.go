package v2

import (
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// Route describes how HTTP requests from outside the cluster reach one port of one Service.
type Route struct {
	// Name is that of the Ingress or HTTPRoute. The default is the Atom's.
	// +optional
	Name string `json:"name,omitempty"`

	// Hosts are the names to answer for. None means any.
	// +optional
	// +listType=atomic
	Hosts []string `json:"hosts,omitempty"`

	// Path is the prefix to answer for. The default is "/".
	// +optional
	Path string `json:"path,omitempty"`

	// Service is the whole name of one of the Atom's Services. The default is spec.service.
	// +optional
	Service string `json:"service,omitempty"`

	// Port is the name or number of one of the Service's ports. The default is its first.
	// +optional
	Port *intstr.IntOrString `json:"port,omitempty"`

	// TLSSecretName names the Secret with an Ingress's certificate. A Gateway has its own.
	// +optional
	TLSSecretName string `json:"tlsSecretName,omitempty"`

	// Labels are set on the Ingress or HTTPRoute, beside those inherited from the Atom.
	// +optional
	Labels map[string]string `json:"labels,omitempty"`

	// Annotations are set on the Ingress or HTTPRoute.
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`

	// IngressClassName picks the Ingress's controller. The default is the cluster's.
	// +optional
	IngressClassName string `json:"ingressClassName,omitempty"`

	// Gateway makes the route an HTTPRoute on that Gateway instead of an Ingress.
	// +optional
	Gateway *GatewayReference `json:"gateway,omitempty"`
}

// GatewayReference names a Gateway of the Gateway API.
type GatewayReference struct {
	// Name is the Gateway's name.
	// +required
	Name string `json:"name"`

	// Namespace is the Gateway's namespace. The default is the Atom's.
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// SectionName picks one of its listeners. The default is all that admit the route.
	// +optional
	SectionName string `json:"sectionName,omitempty"`
}

// Ingress describes an Ingress in full.
type Ingress struct {
	ChildMetadata `json:",inline"`

	// Spec is any Ingress's spec whose backends are the Atom's Services; see `kubectl explain ingress.spec`.
	// +required
	Spec networkingv1.IngressSpec `json:"spec"`
}

// HTTPRoute describes an HTTPRoute in full.
type HTTPRoute struct {
	ChildMetadata `json:",inline"`

	// Spec is any HTTPRoute's spec whose backends are the Atom's Services; see `kubectl explain httproute.spec`.
	// +required
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	Spec HTTPRouteSpec `json:"spec"`
}
