package plan

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/fielderrors"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// clusterPrefix starts the ID of a ClusterPodLabeler. No name can have a slash.
const clusterPrefix = "ClusterPodLabeler/"

// ClusterID returns the ID of the ClusterPodLabeler of that name.
func ClusterID(name string) string { return clusterPrefix + name }

// AsPodLabeler returns what a ClusterPodLabeler has in common with a PodLabeler. It shares their memory.
func AsPodLabeler(labeler *plv1.ClusterPodLabeler) *plv1.PodLabeler {
	return &plv1.PodLabeler{ObjectMeta: labeler.ObjectMeta, Spec: labeler.Spec.PodLabelerSpec, Status: labeler.Status.PodLabelerStatus}
}

// CompileCluster returns the Rule for a ClusterPodLabeler, or its mistakes. It holds in a reserved namespace only if it names it.
func CompileCluster(labeler *plv1.ClusterPodLabeler, reserved []string) (Rule, error) {
	if errs := ValidateCluster(&labeler.Spec); len(errs) > 0 {
		return Rule{}, fielderrors.Cap(errs).ToAggregate()
	}
	rule, err := compile(AsPodLabeler(labeler))
	if err == nil {
		rule.namespaces, err = metav1.LabelSelectorAsSelector(withoutUnnamed(labeler.Spec.NamespaceSelector, reserved))
	}
	return rule, err
}

// FrozenClusterRules returns a frozen stand-in for each ClusterPodLabeler that has written to the pod.
func FrozenClusterRules(pod *podcache.Pod) (rules []Rule) {
	names := sets.New[string]()
	for _, written := range readRecord(pod.Record, pod.UID) {
		if name, isClusterWide := strings.CutPrefix(written.Rule, clusterPrefix); isClusterWide {
			names.Insert(name)
		}
	}
	for _, name := range sets.List(names) {
		rules = append(rules, Rule{PodLabeler: &plv1.PodLabeler{ObjectMeta: metav1.ObjectMeta{Name: name}}, Frozen: true, namespaces: labels.Nothing()})
	}
	return rules
}

func withoutUnnamed(selector *metav1.LabelSelector, reserved []string) *metav1.LabelSelector {
	narrowed := orEverything(selector).DeepCopy()
	// Every namespace has this label, so one whose labels are not known yet is not picked.
	narrowed.MatchExpressions = append(narrowed.MatchExpressions, metav1.LabelSelectorRequirement{
		Key: corev1.LabelMetadataName, Operator: metav1.LabelSelectorOpExists,
	})
	for _, namespace := range reserved {
		if !isNamedBy(narrowed, namespace) {
			narrowed.MatchExpressions = append(narrowed.MatchExpressions, metav1.LabelSelectorRequirement{
				Key: corev1.LabelMetadataName, Operator: metav1.LabelSelectorOpNotIn, Values: []string{namespace},
			})
		}
	}
	return narrowed
}

func isNamedBy(selector *metav1.LabelSelector, namespace string) bool {
	return selector.MatchLabels[corev1.LabelMetadataName] == namespace ||
		slices.ContainsFunc(selector.MatchExpressions, func(term metav1.LabelSelectorRequirement) bool {
			return term.Key == corev1.LabelMetadataName && term.Operator == metav1.LabelSelectorOpIn && slices.Contains(term.Values, namespace)
		})
}
