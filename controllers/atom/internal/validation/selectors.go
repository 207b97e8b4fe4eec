package validation

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
)

// ServiceSelector is how one of an Atom's Services finds its pods.
type ServiceSelector struct {
	Path   string
	Labels labels.Set
	// IsDerived is true if the author left it out.
	IsDerived bool
}

// ServiceSelectors returns those of the children that are Services in front of pods.
func ServiceSelectors(children []child.Child) (selectors []ServiceSelector) {
	for _, c := range children {
		if service, ok := c.Object.(*corev1.Service); ok && service.Spec.Type != corev1.ServiceTypeExternalName && (c.DerivesSelector || len(service.Spec.Selector) > 0) {
			selectors = append(selectors, ServiceSelector{c.AtomPath("spec.selector"), service.Spec.Selector, c.DerivesSelector})
		}
	}
	return selectors
}

// EmptySelectors refuses Services that would never have an endpoint.
func EmptySelectors(selectors []ServiceSelector) (errs field.ErrorList) {
	for _, selector := range selectors {
		if len(selector.Labels) == 0 {
			errs = append(errs, field.Required(field.NewPath(selector.Path),
				"the Atom has no pods with a label that a Service could select them by; give the pod template one, or the Service a selector"))
		}
	}
	return errs
}

// SelectorWarnings points out Services that miss the workload's pods, or select more than those.
func SelectorWarnings(selectors []ServiceSelector, pods workload.Workload) (warnings []string) {
	for _, selector := range selectors {
		// Only a label with a value says the same as NotIn or DoesNotExist.
		unsaid := slices.IndexFunc(pods.Selector().MatchExpressions, func(requirement metav1.LabelSelectorRequirement) bool {
			excludes := requirement.Operator == metav1.LabelSelectorOpNotIn || requirement.Operator == metav1.LabelSelectorOpDoesNotExist
			return excludes && !selector.Labels.Has(requirement.Key)
		})
		switch {
		case !selector.IsDerived && !selector.Labels.AsSelectorPreValidated().Matches(labels.Set(pods.Template().Labels)):
			warnings = append(warnings, fmt.Sprintf("%s: does not match the labels of the pod template, %s", selector.Path, labels.FormatLabels(pods.Template().Labels)))
		case selector.IsDerived && len(selector.Labels) > 0 && unsaid >= 0:
			excluded := pods.Selector().MatchExpressions[unsaid]
			warnings = append(warnings, fmt.Sprintf("%s: a Service cannot say %s, so it selects every pod with %s, whatever its label %q",
				selector.Path, excluded.Operator, selector.Labels, excluded.Key))
		}
	}
	return warnings
}
