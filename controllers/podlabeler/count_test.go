package podlabeler

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/clock"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

func TestACountEndsThoughTheRulesNeverStopChanging(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, pod := NewWithT(t), podcache.Slim(&corev1.Pod{})
		selectors := newSelectorReader(func(context.Context, string, schema.GroupKind) (listing, error) { return listing{}, nil }, nil, clock.RealClock{})
		counter := statusReconciler{reporter: reporter{planner: &planner{selectors: selectors, history: newHistory(clock.RealClock{})}}}
		all := labelers{namespaced: []plv1.PodLabeler{{ObjectMeta: metav1.ObjectMeta{Name: "team"}, Spec: plv1.PodLabelerSpec{LabelKey: "team", LabelValue: "a"}}}}

		// The pod's own worker takes every turn to list, and a rule changes soon after each.
		go func() {
			for ticks := time.Tick(300 * time.Millisecond); t.Context().Err() == nil; {
				_, _ = selectors.concerning(t.Context(), pod, false, freshness{purpose: toCheck, since: selectors.lastInvalidated(pod.Namespace)})
				select {
				case <-ticks:
					selectors.invalidate(pod.Namespace)
				case <-t.Context().Done():
				}
			}
		}()
		<-time.After(minListRest / 2)

		start := time.Now()
		tallies, err := counter.count(t.Context(), all, counter.rulesOf(all, pod.Namespace), []*podcache.Pod{pod})
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(tallies["team"].pending).To(BeEquivalentTo(1))
		g.Expect(time.Since(start)).To(Equal(minListRest / 2))
	})
}
