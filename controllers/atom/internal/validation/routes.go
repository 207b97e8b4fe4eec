package validation

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	utilvalidation "k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

func validateRoute(atom *v2.Atom, children []render.Child) (errs field.ErrorList) {
	path, route := specPath.Child("route"), atom.Spec.Route
	if route == nil {
		return nil
	}
	name := cmp.Or(route.Service, render.ServiceName(atom))
	switch service := serviceNamed(name, children); {
	case route.Service == "" && (atom.Spec.Service == nil || len(service.Ports) == 0):
		errs = append(errs, field.Required(specPath.Child("service", "ports"), "spec.route leads to one of them"))
	case service == nil || len(service.Ports) == 0:
		errs = append(errs, field.Invalid(path.Child("service"), name, "must be the whole name of one of the Atom's Services that has a port"))
	case render.PortNumber(service, route.Port) == 0 && route.Port != nil:
		errs = append(errs, field.Invalid(path.Child("port"), route.Port.String(), "must be the name or number of one of the ports of Service "+name))
	}
	for i, host := range route.Hosts {
		if len(utilvalidation.IsDNS1123Subdomain(strings.TrimPrefix(host, "*."))) > 0 {
			errs = append(errs, field.Invalid(path.Child("hosts").Index(i), host, "must be a DNS name in lower case, with no scheme, port or path"))
		}
	}
	if route.Path != "" && !strings.HasPrefix(route.Path, "/") {
		errs = append(errs, field.Invalid(path.Child("path"), route.Path, `must start with "/"`))
	}
	return append(errs, validateGateway(path, route)...)
}

func validateGateway(path *field.Path, route *v2.Route) (errs field.ErrorList) {
	if route.Gateway == nil {
		return nil
	}
	if route.Gateway.Name == "" {
		errs = append(errs, field.Required(path.Child("gateway", "name"), ""))
	}
	if route.IngressClassName != "" {
		errs = append(errs, field.Forbidden(path.Child("ingressClassName"), "name either a class or a gateway"))
	}
	if route.TLSSecretName != "" {
		errs = append(errs, field.Forbidden(path.Child("tlsSecretName"), "with a gateway, the certificate is set on the Gateway's listener"))
	}
	return errs
}

// validateBackends keeps a route from publishing what is not the Atom's.
func validateBackends(children []render.Child) (errs field.ErrorList) {
	for _, c := range children {
		for _, backend := range render.Backends(c.Object) {
			switch path, service := field.NewPath(c.AtomPath(backend.Path)), serviceNamed(backend.Service, children); {
			case service == nil:
				errs = append(errs, field.Invalid(path, backend.Service, "must be one of the Atom's own Services"))
			case len(service.Ports) > 0 && !slices.ContainsFunc(service.Ports, func(port corev1.ServicePort) bool {
				return port.Port == backend.Port.IntVal || port.Name != "" && port.Name == backend.Port.StrVal
			}):
				errs = append(errs, field.Invalid(path, backend.Port.String(), "must name one of the ports of Service "+backend.Service))
			}
		}
	}
	return errs
}

func serviceNamed(name string, children []render.Child) *corev1.ServiceSpec {
	for _, c := range children {
		if service, ok := c.Object.(*corev1.Service); ok && service.Name == name {
			return &service.Spec
		}
	}
	return nil
}
