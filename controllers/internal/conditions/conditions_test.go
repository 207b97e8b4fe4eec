package conditions_test

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		"100%s":            "100%s",
		" a\r\n\tb\x1b[0m": `a b\x1b[0m`,
		"a\u202eb":         `a\u202eb`,
		"bad\xff":          "bad?",
		"exactly 10":       "exactly 10",
		"éééééé":           "ééé...",
	} {
		NewWithT(t).Expect(conditions.Line(text, 10)).To(Equal(want))
	}
}

func TestSetMakesAtMostOneConditionTrue(t *testing.T) {
	var list []metav1.Condition
	for _, state := range []string{conditions.Reconciling, conditions.Stalled, conditions.Ready, ""} {
		conditions.Set(&list, 3, conditions.Condition{Type: state, Reason: "Why"}, time.Now())
		g := NewWithT(t)
		g.Expect(list).To(HaveLen(3))
		for _, condition := range list {
			g.Expect(meta.IsStatusConditionTrue(list, condition.Type)).To(Equal(condition.Type == state))
			g.Expect(condition.ObservedGeneration).To(BeEquivalentTo(3))
		}
	}
}
