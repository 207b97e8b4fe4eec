package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
)

var (
	managedKeys = []string{
		appsv1.DefaultDeploymentUniqueLabelKey, appsv1.ControllerRevisionHashLabelKey, appsv1.StatefulSetPodNameLabel, appsv1.PodIndexLabel,
		"pod-template-generation", "controller-uid", "job-name",
	}
	managedPrefixes = []string{"batch.kubernetes.io/", v2.KeyPrefix}
)

// whyForbidden says why no rule may set the key, or is empty.
func whyForbidden(key string) string {
	if slices.Contains(managedKeys, key) || slices.ContainsFunc(managedPrefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) }) {
		return "this key is managed by a controller"
	}
	return strings.Join(content.IsLabelKey(key), "; ")
}

// Validate returns the mistakes in a rule.
func Validate(spec *plv1.PodLabelerSpec) field.ErrorList {
	if errs := validateLabelCount(spec); len(errs) > 0 {
		return errs
	}
	path := field.NewPath("spec")
	errs := metav1validation.ValidateLabelSelector(spec.Selector, metav1validation.LabelSelectorValidationOptions{}, path.Child("selector"))
	keys := sets.New[string]()
	checkKey := func(path *field.Path, key string) {
		if message := whyForbidden(key); message != "" {
			errs = append(errs, field.Invalid(path, key, message))
		} else if keys.Has(key) {
			errs = append(errs, field.Duplicate(path, key))
		}
		keys.Insert(key)
	}
	checkValue := func(path *field.Path, value string) {
		for _, message := range content.IsLabelValue(value) {
			errs = append(errs, field.Invalid(path, value, message))
		}
	}

	if spec.LabelKey != "" {
		checkKey(path.Child("labelKey"), spec.LabelKey)
		checkValue(path.Child("labelValue"), spec.LabelValue)
	} else if spec.LabelValue != "" {
		errs = append(errs, field.Required(path.Child("labelKey"), "labelValue needs a key"))
	}
	for _, key := range slices.Sorted(maps.Keys(spec.Labels)) {
		checkKey(path.Child("labels"), key)
		checkValue(path.Child("labels").Key(key), spec.Labels[key])
	}
	for i, key := range spec.FromNodeLabels {
		checkKey(path.Child("fromNodeLabels").Index(i), key)
	}
	for i, key := range spec.FromNamespaceLabels {
		checkKey(path.Child("fromNamespaceLabels").Index(i), key)
	}

	if keys.Len() == 0 && spec.LabelValue == "" {
		errs = append(errs, field.Required(path, "the rule sets nothing; give labelKey, labels, fromNodeLabels or fromNamespaceLabels"))
	}
	return errs
}

// ValidateNodeKeys returns an error for each key that the rule may not copy from nodes.
func ValidateNodeKeys(spec *plv1.PodLabelerSpec, allowed []string) (errs field.ErrorList) {
	for i, key := range spec.FromNodeLabels {
		if !slices.Contains(allowed, key) {
			errs = append(errs, field.Forbidden(field.NewPath("spec", "fromNodeLabels").Index(i),
				fmt.Sprintf("%q is not among the operator's --allowed-node-labels %q", key, allowed)))
		}
	}
	return errs
}
