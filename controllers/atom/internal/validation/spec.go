// Package validation finds the mistakes in an Atom that the Atom and its children show. It does no I/O.
package validation

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/sets"
	utilvalidation "k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// Spec finds the mistakes that trying the children would miss or misname, given those that it renders to.
// The schema cannot: it does not see fields that arrive in a v1 Atom's annotation.
func Spec(atom *v2.Atom, children []render.Child) field.ErrorList {
	spec := &atom.Spec
	// The rest would only repeat these, or take long.
	if errs := slices.Concat(validateCounts(spec), spec.Mistakes(specPath)); len(errs) > 0 {
		return errs
	}
	errs := slices.Concat(
		validateWorkload(atom), validateAutoscaling(spec.Autoscaling), validateExtraServices(spec.ExtraServices), validateRoute(atom, children),
		validateCronJobs(atom), validateRollout(atom), validateMonitor(spec.Monitor), validateDeletionPolicy(spec.DeletionPolicy), validateNames(spec),
	)
	if len(errs) > 0 {
		return errs
	}
	return slices.Concat(validateDistinct(children), validateBackends(children), validatePodLabels(atom, children),
		validateCanaryNames(atom, children), validateClaimsStay(atom))
}

// ValidChildren returns all that a stored Atom asks for, or nothing if Spec finds a mistake in it.
func ValidChildren(atom *v2.Atom) []render.Child {
	children := child.Render(atom, nil)
	if len(Spec(atom, children)) > 0 {
		return nil
	}
	return children
}

func validateCounts(spec *v2.AtomSpec) (errs field.ErrorList) {
	for _, list := range []struct {
		name         string
		items, limit int
	}{
		{"extraServices", len(spec.ExtraServices), 16}, {"ingresses", len(spec.Ingresses), 16}, {"httpRoutes", len(spec.HTTPRoutes), 16},
		{"configMaps", len(spec.ConfigMaps), 32}, {"volumeClaims", len(spec.VolumeClaims), 32}, {"cronJobs", len(spec.CronJobs), 32},
	} {
		if list.items > list.limit {
			errs = append(errs, field.TooMany(specPath.Child(list.name), list.items, list.limit))
		}
	}
	return errs
}

func validateMonitor(monitor *v2.Monitor) field.ErrorList {
	if monitor == nil {
		return nil
	}
	mistakes := utilvalidation.IsValidPortNum(int(monitor.Port.IntVal))
	if monitor.Port.Type == intstr.String {
		mistakes = utilvalidation.IsValidPortName(monitor.Port.StrVal)
	}
	if len(mistakes) == 0 {
		return nil
	}
	return field.ErrorList{field.Invalid(specPath.Child("monitor", "port"), monitor.Port.String(), mistakes[0])}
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
	for i, service := range services {
		if names.Has(service.Name) {
			errs = append(errs, field.Duplicate(path.Index(i).Child("name"), service.Name))
		}
		names.Insert(service.Name)
		for _, message := range utilvalidation.IsDNS1123Label(service.Name) {
			errs = append(errs, field.Invalid(path.Index(i).Child("name"), service.Name, message))
		}
		if service.NoSelector && len(service.Spec.Selector) > 0 {
			errs = append(errs, field.Forbidden(path.Index(i).Child("noSelector"), "may not be set beside a selector"))
		}
		errs = append(errs, validateOwnKeys(path.Index(i), &service.ChildMetadata)...)
	}
	return errs
}
