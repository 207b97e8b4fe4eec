package render

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

const routePath = "spec.route"

// RoutePost is the Post of both kinds of route.
const RoutePost = "route"

// RoutePort returns the number of the port of spec.service that spec.route names, or zero if there is none such.
//
// Deprecated: a route can lead to any of the Atom's Services. Use PortNumber.
func RoutePort(spec *v2.AtomSpec) int32 {
	if spec.Service == nil {
		return 0
	}
	return PortNumber(spec.Service, spec.Route.Port)
}

// PortNumber returns that of a Service's port, or zero if there is none such. With no name or number it takes the first.
func PortNumber(service *corev1.ServiceSpec, asked *intstr.IntOrString) int32 {
	for _, port := range service.Ports {
		if asked == nil || *asked == intstr.FromString(port.Name) || asked.IntValue() == int(port.Port) {
			return port.Port
		}
	}
	return 0
}

// routeBackend returns where spec.route leads.
func routeBackend(atom *v2.Atom, with inputs) Backend {
	backend := Backend{Service: cmp.Or(atom.Spec.Route.Service, ServiceName(atom))}
	for _, child := range services(atom, with) {
		if service, ok := child.Object.(*corev1.Service); ok && service.Name == backend.Service {
			backend.Port = intstr.FromInt32(PortNumber(&service.Spec, atom.Spec.Route.Port))
		}
	}
	return backend
}

func metadataOf(route *v2.Route) *v2.ChildMetadata {
	return &v2.ChildMetadata{Name: route.Name, Labels: route.Labels, Annotations: route.Annotations}
}

func pathOf(route *v2.Route) string {
	return cmp.Or(route.Path, "/")
}
