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

// Rule is a valid PodLabeler or ClusterPodLabeler, ready to be matched.
type Rule struct {
	*plv1.PodLabeler
	// Frozen keeps what the rule has written as it is, and lets it write nothing more.
	Frozen bool

	selector labels.Selector
	// namespaces is nil for a PodLabeler.
	namespaces labels.Selector
}

// Compile returns the Rule for a PodLabeler, or its mistakes.
func Compile(labeler *plv1.PodLabeler) (Rule, error) {
	if errs := Validate(&labeler.Spec); len(errs) > 0 {
		return Rule{}, fielderrors.Cap(errs).ToAggregate()
	}
	return compile(labeler)
}

func compile(labeler *plv1.PodLabeler) (Rule, error) {
	selector, err := metav1.LabelSelectorAsSelector(orEverything(labeler.Spec.Selector))
	return Rule{PodLabeler: labeler, selector: selector}, err
}

func orEverything(selector *metav1.LabelSelector) *metav1.LabelSelector {
	return cmp.Or(selector, &metav1.LabelSelector{})
}

// ID stands for the rule in a plan and in a pod's record. A PodLabeler's is its name.
func (r Rule) ID() string {
	if r.isClusterWide() {
		return ClusterID(r.Name)
	}
	return r.Name
}

func (r Rule) isClusterWide() bool { return r.namespaces != nil }

func (r Rule) matches(pod, namespace labels.Set) bool {
	return (!r.isClusterWide() || r.namespaces.Matches(namespace)) && r.selector.Matches(pod)
}

// ComparePrecedence orders rules so that each wins over those after it: the cluster's first, and then by age.
func ComparePrecedence(a, b Rule) int {
	switch {
	case a.isClusterWide() == b.isClusterWide():
		return CompareAge(a, b)
	case a.isClusterWide():
		return -1
	default:
		return 1
	}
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

// labelsFrom leaves out a key that its source lacks, unless it has a fallback.
func (r Rule) labelsFrom(sources Sources) map[string]string {
	wanted := map[string]string{}
	maps.Copy(wanted, r.Spec.Labels)
	if r.Spec.LabelKey != "" {
		wanted[r.Spec.LabelKey] = r.Spec.LabelValue
	}
	for _, copied := range Copies(&r.Spec) {
		if value, _ := sources.valueOf(copied.CopiedLabel); value != nil {
			wanted[cmp.Or(copied.To, copied.FromNode, copied.FromNamespace)] = *value
		}
	}
	return wanted
}
