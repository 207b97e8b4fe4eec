package podlabeler

import (
	"fmt"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

// countOneByOne takes the status after each namespace, as an operator that has just started would, and returns how often it changed.
func countOneByOne(g Gomega, labeler *plv1.ClusterPodLabeler, tallies *clusterTallies, namespaces []string) (writes int) {
	for i, namespace := range namespaces {
		tallies.set(labeler, namespace, &tally{matched: 10, labelled: 10})
		// There is always a newcomer, which must hold nothing up.
		total := tallies.sum(labeler, func() []string { return append(slices.Clone(namespaces), fmt.Sprint("passing-", i)) })
		if status := clusterStatusOf(labeler, &total, conditions.Condition{}, time.Now()); !equality.Semantic.DeepEqual(status, labeler.Status) {
			labeler.Status, writes = status, writes+1
			g.Expect(meta.IsStatusConditionTrue(status.Conditions, conditions.Ready)).To(Equal(i == len(namespaces)-1), "after %s", namespace)
		}
	}
	return writes
}

func TestAClusterRulesStatusIsWrittenOnceForEachTenth(t *testing.T) {
	g, namespaces := NewWithT(t), make([]string, 500)
	for i := range namespaces {
		namespaces[i] = fmt.Sprint("team-", i)
	}
	labeler := &plv1.ClusterPodLabeler{ObjectMeta: metav1.ObjectMeta{Name: "rule", UID: "first", Generation: 1, ResourceVersion: "1"}}
	g.Expect(countOneByOne(g, labeler, newClusterTallies(), namespaces)).To(Equal(11))
	g.Expect(labeler.Status).To(And(HaveField("Namespaces", int32(500)), HaveField("Labelled", int32(5000))))

	tallies := newClusterTallies()
	g.Expect(countOneByOne(g, labeler, tallies, namespaces)).To(BeZero(), "after a restart")
	labeler.Generation++
	g.Expect(countOneByOne(g, labeler, tallies, namespaces)).To(Equal(11), "after an edit")
	labeler.UID, labeler.Status = "second", plv1.ClusterPodLabelerStatus{}
	g.Expect(countOneByOne(g, labeler, tallies, namespaces)).To(Equal(11), "for a new rule of the same name")
}

func TestClusterTalliesForgetNamespacesThatHaveGone(t *testing.T) {
	g, tallies, labeler := NewWithT(t), newClusterTallies(), &plv1.ClusterPodLabeler{}
	skip := plv1.Skip{Pod: "web", Reason: plv1.ReasonConflict}
	tallies.set(labeler, "gone", &tally{matched: 1, labelled: 1})
	tallies.set(labeler, "shop", &tally{matched: 1, skipped: 1, skips: []plv1.Skip{skip}, conflict: &skip})
	for range 2 {
		total := tallies.sum(labeler, func() []string { return []string{"shop"} })
		g.Expect([]int32{total.matched, total.labelled, total.skipped}).To(Equal([]int32{1, 0, 1}))
		g.Expect(append(total.skips, *total.conflict)).To(And(HaveLen(2), HaveEach(HaveField("Pod", "shop/web"))))
	}
	g.Expect(tallies.byRule[labeler.Name].byNamespace).To(HaveLen(1))
}
