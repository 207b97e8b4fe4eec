package render

import (
	"fmt"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
)

// Backend is somewhere that a route sends requests.
type Backend struct {
	// Path is the route's field that names it.
	Path string
	// Service is empty unless it is a Service in the route's namespace.
	Service string
	Port    intstr.IntOrString
}

// Backends returns those of an Ingress or HTTPRoute, and none for any other object.
func Backends(route client.Object) []Backend {
	switch route := route.(type) {
	case *networkingv1.Ingress:
		return ingressBackends(&route.Spec)
	case *gatewayv1.HTTPRoute:
		return httpRouteBackends(route)
	default:
		return nil
	}
}

func ingressBackends(spec *networkingv1.IngressSpec) (backends []Backend) {
	add := func(path string, written *networkingv1.IngressBackend) {
		service := ptr.Deref(written.Service, networkingv1.IngressServiceBackend{})
		backend := Backend{path, service.Name, intstr.FromInt32(service.Port.Number)}
		if service.Port.Name != "" {
			backend.Port = intstr.FromString(service.Port.Name)
		}
		backends = append(backends, backend)
	}
	if spec.DefaultBackend != nil {
		add("spec.defaultBackend", spec.DefaultBackend)
	}
	for i, rule := range spec.Rules {
		for j, path := range ptr.Deref(rule.HTTP, networkingv1.HTTPIngressRuleValue{}).Paths {
			add(fmt.Sprintf("spec.rules[%d].http.paths[%d].backend", i, j), &path.Backend)
		}
	}
	return backends
}

func httpRouteBackends(route *gatewayv1.HTTPRoute) (backends []Backend) {
	own := gatewayv1.Namespace(route.Namespace)
	add := func(path string, ref gatewayv1.BackendObjectReference) {
		backend := Backend{Path: path, Port: intstr.FromInt32(ptr.Deref(ref.Port, 0))}
		if ptr.Deref(ref.Group, "") == "" && ptr.Deref(ref.Kind, "Service") == "Service" && ptr.Deref(ref.Namespace, own) == own {
			backend.Service = string(ref.Name)
		}
		backends = append(backends, backend)
	}
	addFilters := func(path string, filters []gatewayv1.HTTPRouteFilter) {
		for i, filter := range filters {
			if filter.RequestMirror != nil {
				add(fmt.Sprintf("%s.filters[%d].requestMirror.backendRef", path, i), filter.RequestMirror.BackendRef)
			}
			if filter.ExternalAuth != nil {
				add(fmt.Sprintf("%s.filters[%d].externalAuth.backendRef", path, i), filter.ExternalAuth.BackendRef)
			}
		}
	}
	for i, rule := range route.Spec.Rules {
		addFilters(fmt.Sprintf("spec.rules[%d]", i), rule.Filters)
		for j, ref := range rule.BackendRefs {
			path := fmt.Sprintf("spec.rules[%d].backendRefs[%d]", i, j)
			add(path, ref.BackendObjectReference)
			addFilters(path, ref.Filters)
		}
	}
	return backends
}
