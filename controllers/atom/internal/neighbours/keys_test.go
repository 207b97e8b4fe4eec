package neighbours

import (
	"math/rand/v2"
	"slices"
	"testing"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
)

// randomWorkload has a selector that matches its own pods, as the API server demands.
func randomWorkload(random *rand.Rand) workload.Workload {
	pods, selector := map[string]string{}, &metav1.LabelSelector{MatchLabels: map[string]string{}}
	for _, key := range []string{"a", "b", "c"} {
		value := []string{"x", "y"}[random.IntN(2)]
		require := func(operator metav1.LabelSelectorOperator, values ...string) {
			selector.MatchExpressions = append(selector.MatchExpressions, metav1.LabelSelectorRequirement{Key: key, Operator: operator, Values: values})
		}
		switch pods[key] = value; random.IntN(6) {
		case 0, 1:
			selector.MatchLabels[key] = value
		case 2:
			require(metav1.LabelSelectorOpIn, "x", "y")
		case 3:
			require(metav1.LabelSelectorOpNotIn, value)
			delete(pods, key)
		case 4:
			delete(pods, key)
		}
	}
	deployment := &appsv1.Deployment{Spec: appsv1.DeploymentSpec{Selector: selector}}
	deployment.Spec.Template.Labels = pods
	return workload.Of(deployment)
}

func TestKeysFindAllThatOverlap(t *testing.T) {
	g, random := NewWithT(t), rand.New(rand.NewPCG(1, 2))
	share := func(a, b []string) bool {
		return slices.ContainsFunc(a, func(key string) bool { return slices.Contains(b, key) })
	}
	selects := func(by, pods workload.Workload) bool {
		return workload.Matcher(by.Selector()).Matches(labels.Set(pods.Template().Labels))
	}
	var ruledOut int
	for range 5000 {
		own, other := randomWorkload(random), randomWorkload(random)
		takesOurs := selects(other, own)
		budget := &policyv1.PodDisruptionBudget{Spec: policyv1.PodDisruptionBudgetSpec{Selector: other.Selector()}}
		g.Expect(share(keysSelecting(own), keysOf(budget)) || !takesOurs).To(BeTrue(), "%v misses the budget of %v", own, other)

		if keys := keysOverlapping(own); keys != nil && !share(keys, keysOf(other.Object())) {
			ruledOut++
			g.Expect(takesOurs || selects(own, other)).To(BeFalse(), "%v misses %v", own, other)
		}
	}
	g.Expect(ruledOut).To(BeNumerically(">", 500))
}
