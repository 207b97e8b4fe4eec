// Package validation finds the mistakes in an Atom that the Atom and its children show. It does no I/O.
package validation

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	utilvalidation "k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

const maxExtraServices = 16

// Spec finds the mistakes that trying the children would miss or misname.
// The schema cannot: it does not see fields that arrive in a v1 Atom's annotation.
func Spec(spec *v2.AtomSpec) field.ErrorList {
	return slices.Concat(validateAutoscaling(spec.Autoscaling), validateExtraServices(spec.ExtraServices), validateRoute(spec), validateDeletionPolicy(spec.DeletionPolicy))
}

func validateDeletionPolicy(policy v2.DeletionPolicy) field.ErrorList {
	known := []v2.DeletionPolicy{v2.DeletionPolicyDelete, v2.DeletionPolicyOrphan}
	if policy == "" || slices.Contains(known, policy) {
		return nil
	}
	return field.ErrorList{field.NotSupported(specPath.Child("deletionPolicy"), string(policy), known)}
}

func validateAutoscaling(scaling *v2.Autoscaling) (errs field.ErrorList) {
	if scaling == nil {
		return nil
	}
	mustBePositive := func(name string, value *int32) {
		if value != nil && *value < 1 {
			errs = append(errs, field.Invalid(specPath.Child("autoscaling", name), *value, "must be at least 1"))
		}
	}
	mustBePositive("targetCPUUtilizationPercentage", scaling.TargetCPUUtilizationPercentage)
	mustBePositive("targetMemoryUtilizationPercentage", scaling.TargetMemoryUtilizationPercentage)
	if scaling.MinReplicas != nil && *scaling.MinReplicas > scaling.MaxReplicas {
		errs = append(errs, field.Invalid(specPath.Child("autoscaling", "minReplicas"), *scaling.MinReplicas, "must not be more than maxReplicas"))
	}
	return errs
}

func validateExtraServices(services []v2.ExtraService) (errs field.ErrorList) {
	path, names := specPath.Child("extraServices"), sets.New[string]()
	if len(services) > maxExtraServices {
		return field.ErrorList{field.TooMany(path, len(services), maxExtraServices)}
	}
	for i, service := range services {
		if names.Has(service.Name) {
			errs = append(errs, field.Duplicate(path.Index(i).Child("name"), service.Name))
		}
		names.Insert(service.Name)
		for _, message := range utilvalidation.IsDNS1123Label(service.Name) {
			errs = append(errs, field.Invalid(path.Index(i).Child("name"), service.Name, message))
		}
		errs = append(errs, validateOwnKeys(path.Index(i), &service.ChildMetadata)...)
	}
	return errs
}

func validateRoute(spec *v2.AtomSpec) (errs field.ErrorList) {
	path, route := specPath.Child("route"), spec.Route
	switch {
	case route == nil:
		return nil
	case spec.Service == nil || len(spec.Service.Ports) == 0:
		errs = append(errs, field.Required(specPath.Child("service", "ports"), "spec.route leads to one of them"))
	case route.Port != nil && render.RoutePort(spec) == 0:
		errs = append(errs, field.Invalid(path.Child("port"), route.Port.String(), "must be the name or number of one of spec.service.ports"))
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
