package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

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
	check := labelChecker{errs: validateSelector(path.Child("selector"), spec.Selector), keys: sets.New[string]()}
	if spec.LabelKey != "" {
		check.key(path.Child("labelKey"), spec.LabelKey)
		check.value(path.Child("labelValue"), spec.LabelValue)
	} else if spec.LabelValue != "" {
		check.errs = append(check.errs, field.Required(path.Child("labelKey"), "labelValue needs a key"))
	}
	for _, key := range slices.Sorted(maps.Keys(spec.Labels)) {
		check.key(path.Child("labels"), key)
		check.value(path.Child("labels").Key(key), spec.Labels[key])
	}
	for i, key := range spec.FromNodeLabels {
		check.key(path.Child("fromNodeLabels").Index(i), key)
	}
	for i, key := range spec.FromNamespaceLabels {
		check.key(path.Child("fromNamespaceLabels").Index(i), key)
	}
	for i, copied := range spec.CopyLabels {
		check.copy(i, copied)
	}

	if check.keys.Len()+len(check.errs) == 0 {
		return field.ErrorList{field.Required(path, "the rule sets nothing; give labelKey, labels, fromNodeLabels, fromNamespaceLabels or copyLabels")}
	}
	return check.errs
}

// ValidateCluster is Validate for a ClusterPodLabeler.
func ValidateCluster(spec *plv1.ClusterPodLabelerSpec) field.ErrorList {
	return append(Validate(&spec.PodLabelerSpec), validateSelector(field.NewPath("spec", "namespaceSelector"), spec.NamespaceSelector)...)
}

func validateSelector(path *field.Path, selector *metav1.LabelSelector) field.ErrorList {
	return metav1validation.ValidateLabelSelector(selector, metav1validation.LabelSelectorValidationOptions{}, path)
}

// labelChecker collects the mistakes in the labels that a rule sets.
type labelChecker struct {
	errs field.ErrorList
	keys sets.Set[string]
}

func (c *labelChecker) key(path *field.Path, key string) {
	if message := whyForbidden(key); message != "" {
		c.errs = append(c.errs, field.Invalid(path, key, message))
	} else if c.keys.Has(key) {
		c.errs = append(c.errs, field.Duplicate(path, key))
	}
	c.keys.Insert(key)
}

func (c *labelChecker) value(path *field.Path, value string) {
	for _, message := range content.IsLabelValue(value) {
		c.errs = append(c.errs, field.Invalid(path, value, message))
	}
}

func (c *labelChecker) copy(index int, copied plv1.CopiedLabel) {
	path, source := copyPath(index), cmp.Or(copied.FromNode, copied.FromNamespace)
	switch {
	case source == "":
		c.errs = append(c.errs, field.Required(path, "give fromNode or fromNamespace"))
	case copied.FromNode != "" && copied.FromNamespace != "":
		c.errs = append(c.errs, field.Forbidden(path, "give either fromNode or fromNamespace, not both"))
	case copied.To == "":
		c.key(sourcePath(index, copied), source)
	default:
		c.errs = append(c.errs, metav1validation.ValidateLabelName(source, sourcePath(index, copied))...)
		c.key(path.Child("to"), copied.To)
	}
	c.value(path.Child("fallback"), ptr.Deref(copied.Fallback, ""))
}

// ValidateNodeKeys returns an error for each key that the rule may not copy from nodes.
func ValidateNodeKeys(spec *plv1.PodLabelerSpec, allowed []string) (errs field.ErrorList) {
	for _, copied := range Copies(spec) {
		if copied.FromNode != "" && !slices.Contains(allowed, copied.FromNode) {
			errs = append(errs, field.Forbidden(copied.Path, fmt.Sprintf("%q is not among the operator's --allowed-node-labels %q", copied.FromNode, allowed)))
		}
	}
	return errs
}
