package observe

import (
	"testing"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"

	"github.com/atom-operator/atom-operator/controllers/atom/ownership"
)

func TestHasNews(t *testing.T) {
	managedBy := func(manager string) *policyv1.PodDisruptionBudget {
		entry := metav1.ManagedFieldsEntry{Manager: manager, Operation: metav1.ManagedFieldsOperationApply}
		return &policyv1.PodDisruptionBudget{ObjectMeta: metav1.ObjectMeta{ManagedFields: []metav1.ManagedFieldsEntry{entry}}}
	}
	type autoscaler = autoscalingv2.HorizontalPodAutoscaler
	for name, tc := range map[string]struct {
		before, after client.Object
		want          bool
	}{
		"a budget's status":      {&policyv1.PodDisruptionBudget{}, &policyv1.PodDisruptionBudget{Status: policyv1.PodDisruptionBudgetStatus{CurrentHealthy: 1}}, false},
		"an autoscaler's status": {&autoscaler{}, &autoscaler{Status: autoscalingv2.HorizontalPodAutoscalerStatus{CurrentReplicas: 1}}, false},
		"an autoscaler's spec":   {&autoscaler{}, &autoscaler{Spec: autoscalingv2.HorizontalPodAutoscalerSpec{MaxReplicas: 1}}, true},
		"a Deployment's status":  {&appsv1.Deployment{}, &appsv1.Deployment{Status: appsv1.DeploymentStatus{ReadyReplicas: 1}}, true},
		"another's fields":       {managedBy("one"), managedBy("another"), false},
		"our fields":             {managedBy(ownership.Manager), managedBy("another"), true},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			tc.before.SetResourceVersion("1")
			tc.after.SetResourceVersion("2")
			g.Expect(trim(tc.before)).To(BeIdenticalTo(tc.before))
			g.Expect(trim(tc.after)).To(BeIdenticalTo(tc.after))
			g.Expect(hasNews(event.UpdateEvent{ObjectOld: tc.before, ObjectNew: tc.after})).To(Equal(tc.want))
			g.Expect(tc.before.GetResourceVersion()).To(Equal("1"))
		})
	}
}
