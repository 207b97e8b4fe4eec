package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

func manyLabels(count int) map[string]string {
	many := map[string]string{}
	for i := range count {
		many[fmt.Sprint("key", i)] = "a"
	}
	return many
}

func selecting(labels, expressions, valuesEach int) *plv1.PodLabelerSpec {
	expression := metav1.LabelSelectorRequirement{Key: "a", Operator: metav1.LabelSelectorOpNotIn, Values: slices.Repeat([]string{"a"}, valuesEach)}
	return &plv1.PodLabelerSpec{LabelKey: "env", Selector: &metav1.LabelSelector{
		MatchLabels: manyLabels(labels), MatchExpressions: slices.Repeat([]metav1.LabelSelectorRequirement{expression}, expressions),
	}}
}

func TestValidateSize(t *testing.T) {
	keys := slices.Collect(maps.Keys(manyLabels(3000)))
	for name, tc := range map[string]struct {
		spec, stored *plv1.PodLabelerSpec
		want         string
	}{
		"at the limits":     {selecting(256, 256, 4), nil, ""},
		"labels":            {&plv1.PodLabelerSpec{Labels: manyLabels(3000)}, nil, "spec.labels: Forbidden: the rule sets 3000 labels"},
		"node keys":         {&plv1.PodLabelerSpec{FromNodeLabels: keys}, nil, "spec.fromNodeLabels:"},
		"keys in all":       {&plv1.PodLabelerSpec{LabelKey: "a", Labels: manyLabels(24), FromNamespaceLabels: keys[:40]}, nil, "spec.fromNamespaceLabels:"},
		"selector labels":   {selecting(257, 0, 0), nil, "spec.selector.matchLabels: Forbidden: it has 257 labels"},
		"expressions":       {selecting(0, 257, 1), nil, "spec.selector.matchExpressions: Forbidden: it has 257 expressions"},
		"values":            {selecting(0, 5, 205), nil, "spec.selector.matchExpressions: Forbidden: it has 1025 values"},
		"as large as it is": {selecting(300, 300, 4), selecting(300, 400, 4), ""},
		"larger than it is": {selecting(301, 0, 0), selecting(300, 400, 4), "it has 301 labels"},
	} {
		t.Run(name, func(t *testing.T) {
			if g, errs := NewWithT(t), ValidateSize(tc.spec, tc.stored); tc.want == "" {
				g.Expect(errs).To(BeEmpty())
				g.Expect(Compile(&plv1.PodLabeler{Spec: *tc.spec})).Error().NotTo(HaveOccurred())
			} else {
				g.Expect(errs).To(ConsistOf(MatchError(ContainSubstring(tc.want))))
			}
		})
	}
}

func TestMistakesAreShortAndPrintable(t *testing.T) {
	junk := "\x1b[2J\u009b" + strings.Repeat("x", 10000)
	spec := plv1.PodLabelerSpec{Labels: map[string]string{junk: junk}, Selector: &metav1.LabelSelector{
		MatchExpressions: slices.Repeat([]metav1.LabelSelectorRequirement{{Key: junk, Operator: metav1.LabelSelectorOperator(junk)}}, 20),
	}}
	_, err := Compile(&plv1.PodLabeler{Spec: spec})
	g := NewWithT(t)
	g.Expect(len(err.Error())).To(BeNumerically("<", 8000))
	g.Expect(err.Error()).To(And(MatchRegexp(`^[ -~]+$`), ContainSubstring("more errors")))
}

func BenchmarkPlanForManyLabels(b *testing.B) {
	for _, count := range []int{300, 3000} {
		pod, inForce := newPod(""), rules("-> key0=b,key1=b,new=b")
		pod.Labels = manyLabels(count)
		b.Run(fmt.Sprint("labels=", count), func(b *testing.B) {
			for b.Loop() {
				New(podcache.Slim(pod), inForce, Sources{}).HoldUnsafeFor(Selectors{Services: []Service{{"web", set("key0=a")}}})
			}
		})
	}
}
