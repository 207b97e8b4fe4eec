package plan

import (
	"cmp"
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/resourceversion"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/fielderrors"
)

// Rule is a valid PodLabeler, ready to be matched.
type Rule struct {
	*plv1.PodLabeler
	// Frozen keeps what the rule has written as it is, and lets it write nothing more.
	Frozen bool

	selector labels.Selector
}

// Compile returns the Rule for a PodLabeler, or its mistakes.
func Compile(labeler *plv1.PodLabeler) (Rule, error) {
	if errs := Validate(&labeler.Spec); len(errs) > 0 {
		return Rule{}, fielderrors.Cap(errs).ToAggregate()
	}
	selector, err := metav1.LabelSelectorAsSelector(cmp.Or(labeler.Spec.Selector, &metav1.LabelSelector{}))
	return Rule{PodLabeler: labeler, selector: selector}, err
}

// CompareAge orders rules from oldest to newest.
func CompareAge(a, b Rule) int {
	// Versions that cannot be compared count as equal.
	byVersion, _ := resourceversion.CompareResourceVersion(FirstVersion(a.PodLabeler), FirstVersion(b.PodLabeler))
	return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), byVersion, cmp.Compare(a.Name, b.Name))
}

// FirstVersion returns the resource version at which the operator first saw a rule.
func FirstVersion(labeler *plv1.PodLabeler) string {
	return cmp.Or(labeler.Status.FirstObservedVersion, labeler.ResourceVersion)
}

// Sources are the labels that rules may copy to a pod.
type Sources struct {
	Node, Namespace map[string]string
}

// labelsFrom leaves out a key that its source lacks.
func (r Rule) labelsFrom(sources Sources) map[string]string {
	wanted := map[string]string{}
	maps.Copy(wanted, r.Spec.Labels)
	if r.Spec.LabelKey != "" {
		wanted[r.Spec.LabelKey] = r.Spec.LabelValue
	}
	copyKeys := func(keys []string, source map[string]string) {
		for _, key := range keys {
			if value, found := source[key]; found {
				wanted[key] = value
			}
		}
	}
	copyKeys(r.Spec.FromNodeLabels, sources.Node)
	copyKeys(r.Spec.FromNamespaceLabels, sources.Namespace)
	return wanted
}
