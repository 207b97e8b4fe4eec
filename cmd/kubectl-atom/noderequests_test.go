package main

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest/komega"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/test/harness"
)

// allowNoderequests gives the user the one right beyond the namespace that the verbs for nodes need, for this spec.
func allowNoderequests() {
	GinkgoHelper()
	role := &rbacv1.ClusterRole{ObjectMeta: harness.Named("", namespace), Rules: []rbacv1.PolicyRule{
		{APIGroups: []string{nrv1.GroupVersion.Group}, Resources: []string{"noderequests"}, Verbs: []string{"list"}},
	}}
	binding := &rbacv1.ClusterRoleBinding{
		ObjectMeta: role.ObjectMeta, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: role.Name}, Subjects: []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: user}},
	}
	Expect(env.Create(ctx, role)).To(Succeed())
	Expect(env.Create(ctx, binding)).To(Succeed())
	DeferCleanup(env.Delete, ctx, binding)
	Eventually(plugin).WithArguments("capacity").Should(HaveField("Code", 0))
}

// addPool adds simulated nodes of 4 cores for this spec, named pool-0 and so on. Their label "pool" has the namespace's name.
func addPool(specs ...corev1.NodeSpec) {
	GinkgoHelper()
	// Pods that outlive their node would count on the next of its name.
	DeferCleanup(env.DeleteAllOf, ctx, &corev1.Pod{}, client.InNamespace(namespace), client.GracePeriodSeconds(0))
	var requests []*nrv1.Noderequest
	for i, spec := range specs {
		node := &corev1.Node{
			ObjectMeta: metav1.ObjectMeta{
				Name: fmt.Sprint("pool-", i), Labels: map[string]string{"pool": namespace}, Annotations: map[string]string{"kwok.x-k8s.io/node": "fake"},
			},
			Spec:   spec,
			Status: corev1.NodeStatus{Capacity: harness.Resources("cpu", "4", "memory", "8Gi", "pods", "110", "example.com/gpu", "2")},
		}
		request := &nrv1.Noderequest{ObjectMeta: harness.Named("", node.Name)}
		Expect(env.Create(ctx, node)).To(Succeed())
		DeferCleanup(func() {
			Expect(env.Delete(ctx, node)).To(Succeed())
			Eventually(komega.Get(request)).Should(harness.BeGone())
		})
		requests = append(requests, request)
	}
	for _, request := range requests {
		Eventually(harness.Refresh(request)).Should(HaveField("Status", And(
			HaveField("State", HavePrefix(nrv1.StateReady)), HaveField("Taints", Not(ContainElement(HaveField("Key", corev1.TaintNodeNotReady)))),
		)))
	}
}

var (
	cordonedNode = corev1.NodeSpec{Unschedulable: true}
	taintedNode  = corev1.NodeSpec{Taints: []corev1.Taint{{Key: "team", Value: "ml", Effect: corev1.TaintEffectNoSchedule}}}
)

var _ = It("The verbs for nodes say which right a user lacks", func() {
	lackRight := And(failWith(`cannot list resource "noderequests"`), failWith("takes a ClusterRoleBinding"))
	Eventually(plugin).WithArguments("capacity").Should(lackRight)
	Expect(plugin("fit", "--cpu=1")).To(lackRight)
})
