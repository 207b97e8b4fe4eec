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
	errs, before := validateLabelCount(spec), selectorSizes(cmp.Or(stored, &plv1.PodLabelerSpec{}).Selector)
	for i, part := range selectorSizes(spec.Selector) {
		if part.count > max(part.limit, before[i].count) {
			errs = append(errs, field.Forbidden(field.NewPath("spec", "selector", part.field),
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
	selector = cmp.Or(selector, &metav1.LabelSelector{})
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
	count := min(len(spec.LabelKey), 1) + len(spec.Labels) + len(spec.FromNodeLabels) + len(spec.FromNamespaceLabels)
	if count <= MaxLabels {
		return nil
	}
	var largest string
	switch max(len(spec.Labels), len(spec.FromNodeLabels), len(spec.FromNamespaceLabels)) {
	case len(spec.Labels):
		largest = "labels"
	case len(spec.FromNodeLabels):
		largest = "fromNodeLabels"
	default:
		largest = "fromNamespaceLabels"
	}
	return field.ErrorList{field.Forbidden(field.NewPath("spec", largest), fmt.Sprintf("the rule sets %d labels, and the limit is %d", count, MaxLabels))}
}
