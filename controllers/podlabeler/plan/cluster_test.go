package plan

import (
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

func clusterRule(g Gomega, name, namespaceSelector, labels string) Rule {
	selector, err := metav1.ParseToLabelSelector(namespaceSelector)
	g.Expect(err).NotTo(HaveOccurred())
	rule, err := CompileCluster(&plv1.ClusterPodLabeler{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: plv1.ClusterPodLabelerSpec{
		NamespaceSelector: selector, PodLabelerSpec: plv1.PodLabelerSpec{Labels: set(labels)},
	}}, []string{"kube-system", "operator"})
	g.Expect(err).NotTo(HaveOccurred())
	return rule
}

func TestWhichNamespacesAClusterRulePicks(t *testing.T) {
	const name = corev1.LabelMetadataName
	namespaces := map[string]map[string]string{
		"shop": set(name + "=shop,team=a"), "plain": set(name + "=plain"), "unknown": nil,
		"kube-system": set(name + "=kube-system,team=a"), "operator": set(name + "=operator,team=a"),
	}
	for selector, want := range map[string][]string{
		"":                                      {"plain", "shop"},
		"team=a":                                {"shop"},
		"!team":                                 {"plain"},
		name:                                    {"plain", "shop"},
		name + " notin (shop,kube-system)":      {"plain"},
		name + "=kube-system":                   {"kube-system"},
		name + " in (operator,shop)":            {"operator", "shop"},
		name + " in (kube-system,plain),team=a": {"kube-system"},
		"team in (a,kube-system)":               {"shop"},
	} {
		g := NewWithT(t)
		var picked []string
		for namespace, labels := range namespaces {
			if New(podcache.Slim(newPod("")), []Rule{clusterRule(g, "rule", selector, "a=1")}, Sources{Namespace: labels}).NeedsPatch() {
				picked = append(picked, namespace)
			}
		}
		g.Expect(picked).To(ConsistOf(want), selector)
	}
}

func TestClusterRulesWinAndTheLosersSayWho(t *testing.T) {
	g := NewWithT(t)
	oldest, older, newer := rules("-> a=tenant,b=tenant")[0], clusterRule(g, "0", "", "a=older"), clusterRule(g, "newer", "", "a=newer")
	oldest.Name = older.Name
	for i, rule := range []Rule{oldest, older, newer} {
		rule.CreationTimestamp = metav1.NewTime(time.Unix(int64(i+1), 0))
	}
	planned := New(podcache.Slim(newPod("")), slices.SortedFunc(slices.Values([]Rule{newer, oldest, older}), ComparePrecedence),
		Sources{Namespace: set(corev1.LabelMetadataName + "=shop")})
	g.Expect(planned.target.String()).To(Equal("a=older,b=tenant"))
	g.Expect(planned.ChangesByRule()).To(Equal([][]string{{"a"}, {"b"}}))
	g.Expect(planned.toRecord["a"].Rule).To(Equal("ClusterPodLabeler/0"))
	g.Expect(planned.Outcome(older.ID()).Skips).To(BeEmpty())
	g.Expect(planned.Outcome(oldest.ID()).Skips).To(ConsistOf(HaveField("Message", `the ClusterPodLabeler 0 wants it to be "older"`)))
	g.Expect(planned.Outcome(newer.ID()).Skips).To(ConsistOf(HaveField("Message", `the older ClusterPodLabeler 0 wants it to be "older"`)))
}
