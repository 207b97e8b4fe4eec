package noderequest_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/test/harness"
)

// report sets the Node's Ready condition, as its kubelet or the node controller would.
func report(status corev1.ConditionStatus) {
	GinkgoHelper()
	harness.EditStatus(node, func() { node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: status}} })
}

// column reads one cell of `kubectl get`.
func column(kind string, index int) (string, error) {
	row, err := env.Kubectl(ctx, "", "get", kind, name, "--no-headers")
	if err != nil {
		return "", err
	}
	return strings.Fields(row)[index], nil
}

func field(path string) func() (string, error) {
	return func() (string, error) { return env.Kubectl(ctx, "", "get", "nr", name, "-o=jsonpath="+path) }
}

var _ = Describe("A Noderequest", func() {
	DescribeTable("has the state that kubectl gives its Node", func(ready corev1.ConditionStatus, isCordoned bool, state string) {
		if ready != "" {
			report(ready)
		}
		harness.Edit(node, func() { node.Spec.Unschedulable = isCordoned })
		Expect(column("node", 1)).To(Equal(state))
		Eventually(column).WithArguments("nr", 6).Should(Equal(state))
		Expect(harness.Refresh(request)()).To(HaveField("Status.NodeName", name))
		Expect(request.Status.IsReady()).To(Equal(ready == corev1.ConditionTrue))
		Expect(request.Status.IsCordoned()).To(Equal(isCordoned))
	},
		Entry("ready", corev1.ConditionTrue, false, "Ready"),
		Entry("unhealthy", corev1.ConditionFalse, false, "NotReady"),
		Entry("silent", corev1.ConditionUnknown, false, "NotReady"),
		Entry("never heard of", corev1.ConditionStatus(""), false, "Unknown"),
		Entry("cordoned", corev1.ConditionTrue, true, "Ready,SchedulingDisabled"),
		Entry("cordoned and unhealthy", corev1.ConditionFalse, true, "NotReady,SchedulingDisabled"),
	)

	It("shows taints as they come and go", func() {
		harness.Edit(node, func() {
			node.Spec.Taints = []corev1.Taint{{Key: "team", Value: "a", Effect: corev1.TaintEffectNoExecute}}
		})
		Eventually(field("{.status.taints}")).Should(MatchJSON(`[{"key":"team","value":"a","effect":"NoExecute"}]`))
		harness.Edit(node, func() { node.Spec.Taints = nil })
		Eventually(field("{.status.taints}")).Should(BeEmpty())
	})

	It("shows what would make way, and the keys by which pods keep others away, until those pods go", func() {
		low := &schedulingv1.PriorityClass{ObjectMeta: harness.Named("", name), Value: -1}
		Expect(env.Create(ctx, low)).To(Succeed())
		leaving := addPod(requesting("cpu", "1"))
		spare := &corev1.Pod{ObjectMeta: harness.Named(name, "spare"), Spec: corev1.PodSpec{
			NodeName: name, PriorityClassName: low.Name, Containers: []corev1.Container{{Name: "app", Image: "app", Resources: requesting("cpu", "200m")}},
			Affinity: &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{
				RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{{TopologyKey: "zone"}},
			}},
		}}
		Eventually(env.Create).WithArguments(ctx, spare).Should(Succeed())
		shown := field("{.status.NodeCpu}|{.status.reclaimable.cpu}|{.status.reclaimable.pods}|{.status.antiAffinityKeys[*]}")
		Eventually(shown).Should(Equal("1200m|200m|1|zone"))

		// With no kubelet, it stays terminating.
		Expect(env.Delete(ctx, leaving)).To(Succeed())
		Eventually(shown).Should(Equal("1200m|1200m|2|zone"))
		Expect(env.DeleteAllOf(ctx, &corev1.Pod{}, client.InNamespace(name), client.GracePeriodSeconds(0))).To(Succeed())
		Eventually(shown).Should(Equal("0|||"))
	})
})
