package plan

import (
	"cmp"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
)

const (
	// MaxLabels is how many keys a rule may set.
	MaxLabels = 64

	maxSelectorTerms  = 256
	maxSelectorValues = 1024
)

// ValidateSize returns an error for each part of a rule that is too large, and
// only counts. A selector may stay as large as the stored rule's, if there is one:
// its limits hold at admission alone, so that a rule which predates them works on.
func ValidateSize(spec, stored *plv1.PodLabelerSpec) field.ErrorList {
	return append(validateLabelCount(spec), validateSelectorSize("selector", spec.Selector, cmp.Or(stored, &plv1.PodLabelerSpec{}).Selector)...)
}

// ValidateClusterSize is ValidateSize for a ClusterPodLabeler.
func ValidateClusterSize(spec, stored *plv1.ClusterPodLabelerSpec) field.ErrorList {
	stored = cmp.Or(stored, &plv1.ClusterPodLabelerSpec{})
	return append(ValidateSize(&spec.PodLabelerSpec, &stored.PodLabelerSpec),
		validateSelectorSize("namespaceSelector", spec.NamespaceSelector, stored.NamespaceSelector)...)
}

func validateSelectorSize(name string, selector, stored *metav1.LabelSelector) (errs field.ErrorList) {
	before := selectorSizes(stored)
	for i, part := range selectorSizes(selector) {
		if part.count > max(part.limit, before[i].count) {
			errs = append(errs, field.Forbidden(field.NewPath("spec", name, part.field),
				fmt.Sprintf("it has %d %s, and the limit is %d", part.count, part.unit, part.limit)))
		}
	}
	return errs
}

type size struct {
	field, unit  string
	count, limit int
}

func selectorSizes(selector *metav1.LabelSelector) []size {
	selector = orEverything(selector)
	values := 0
	for _, expression := range selector.MatchExpressions {
		values += len(expression.Values)
	}
	return []size{
		{"matchLabels", "labels", len(selector.MatchLabels), maxSelectorTerms},
		{"matchExpressions", "expressions", len(selector.MatchExpressions), maxSelectorTerms},
		{"matchExpressions", "values", values, maxSelectorValues},
	}
}

// validateLabelCount blames the field that gives the most keys.
func validateLabelCount(spec *plv1.PodLabelerSpec) field.ErrorList {
	count := min(len(spec.LabelKey), 1) + len(spec.Labels) + len(spec.FromNodeLabels) + len(spec.FromNamespaceLabels) + len(spec.CopyLabels)
	if count <= MaxLabels {
		return nil
	}
	var largest string
	switch max(len(spec.Labels), len(spec.FromNodeLabels), len(spec.FromNamespaceLabels), len(spec.CopyLabels)) {
	case len(spec.Labels):
		largest = "labels"
	case len(spec.FromNodeLabels):
		largest = "fromNodeLabels"
	case len(spec.FromNamespaceLabels):
		largest = "fromNamespaceLabels"
	default:
		largest = "copyLabels"
	}
	return field.ErrorList{field.Forbidden(field.NewPath("spec", largest), fmt.Sprintf("the rule sets %d labels, and the limit is %d", count, MaxLabels))}
}
