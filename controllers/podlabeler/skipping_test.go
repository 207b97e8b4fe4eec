package podlabeler_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/test/harness"
)

func addReplicaSet(replicas int32, labels labelSet) *appsv1.ReplicaSet {
	GinkgoHelper()
	replicaSet := &appsv1.ReplicaSet{ObjectMeta: harness.Named(namespace, "set"), Spec: appsv1.ReplicaSetSpec{
		Replicas: &replicas,
		Selector: &metav1.LabelSelector{MatchLabels: labels},
		Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels}, Spec: podSpec()},
	}}
	create(replicaSet)
	return replicaSet
}

func addService(selector labelSet) *corev1.Service {
	GinkgoHelper()
	service := &corev1.Service{ObjectMeta: harness.Named(namespace, "web"), Spec: corev1.ServiceSpec{Selector: selector, ClusterIP: corev1.ClusterIPNone}}
	create(service)
	return service
}

var _ = Describe("A rule skips", func() {
	DescribeTable("a label that would take a pod from its controller, and sets the others", func(apiVersion, kind, spec string) {
		const template = `template: {metadata: {labels: {app: web, env: dev}}, spec: {containers: [{name: app, image: app}]}}`
		owner := fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: set}, spec: {%s, %s}}", apiVersion, kind, spec, template)
		if kind == "Job" {
			owner = strings.Replace(owner, "containers:", "restartPolicy: Never, containers:", 1)
		}
		node := &corev1.Node{ObjectMeta: harness.Named("", namespace)}
		create(node)
		DeferCleanup(env.Delete, ctx, node)
		harness.Edit(node, func() { node.Spec.Taints = nil })
		Expect(env.Pipe(ctx, namespace, owner, "create")).Error().NotTo(HaveOccurred())
		rule.Spec.Labels = labelSet{"team": "a"}
		create(rule)
		Eventually(harness.Refresh(rule)).Should(And(haveCounts(1, 0, 1, 0), harness.BeStalled(plv1.ReasonWouldOrphan, "label env", kind+" set")))
		Eventually(env.Kubectl).WithArguments(ctx, namespace, "get", "pods", "-o=jsonpath={.items[*].metadata.labels['env','team']}").Should(Equal("dev a"))
	},
		Entry(nil, "apps/v1", "ReplicaSet", "selector: {matchLabels: {env: dev}}"),
		Entry(nil, "apps/v1", "StatefulSet", "selector: {matchExpressions: [{key: env, operator: NotIn, values: [prod]}]}"),
		Entry(nil, "apps/v1", "DaemonSet", "selector: {matchLabels: {env: dev}}"),
		Entry(nil, "batch/v1", "Job", "manualSelector: true, selector: {matchLabels: {env: dev}}"),
		Entry(nil, "v1", "ReplicationController", "selector: {env: dev}"),
	)

	It("a label that would get a bare pod adopted", func() {
		create(rule)
		awaitLabels(addPod("first", labelSet{"app": "web"}), labelSet{"app": "web", "env": "prod"})
		addReplicaSet(0, labelSet{"env": "prod", "tier": "front"})
		pod := addPod("bare", labelSet{"app": "web", "tier": "front"})
		Eventually(harness.Refresh(rule)).Should(harness.BeStalled(plv1.ReasonWouldAdopt, "pod bare", "ReplicaSet set"))
		Expect(harness.Refresh(pod)()).To(HaveField("Labels", Not(HaveKey("env"))))
	})

	It("an undo that would take a pod from its controller, until it has none", func() {
		pod := addPod("pod", labelSet{"app": "web"})
		create(rule)
		awaitLabels(pod, labelSet{"app": "web", "env": "prod"})
		replicaSet := addReplicaSet(1, labelSet{"env": "prod"})
		Eventually(harness.Refresh(pod)).Should(HaveField("OwnerReferences", HaveLen(1)))

		Expect(env.Delete(ctx, rule)).To(Succeed())
		Eventually(env.Events(ctx, namespace)).Should(ContainElement("WouldOrphan: Cannot undo the label env: ReplicaSet set would lose the pod"))
		Expect(harness.Refresh(pod)()).To(HaveField("Labels", HaveKey("env")))

		Expect(env.Delete(ctx, replicaSet, client.PropagationPolicy(metav1.DeletePropagationOrphan))).To(Succeed())
		awaitLabels(pod, labelSet{"app": "web"})
	})

	It("a label or an undo that would take a pod out of a Service, until that is gone", func() {
		pod := addPod("pod", labelSet{"app": "web", "env": "dev"})
		earlier := &plv1.PodLabeler{ObjectMeta: harness.Named(namespace, "earlier"), Spec: plv1.PodLabelerSpec{Labels: labelSet{"tier": "front"}}}
		create(earlier)
		awaitLabels(pod, labelSet{"app": "web", "env": "dev", "tier": "front"})
		service := addService(labelSet{"env": "dev", "tier": "front"})

		rule.Spec.Labels = labelSet{"team": "a"}
		create(rule)
		Expect(env.Delete(ctx, earlier)).To(Succeed())
		Eventually(harness.Refresh(rule)).Should(And(haveCounts(1, 0, 1, 0), harness.BeStalled(plv1.ReasonWouldDisconnect, "label env", "Service web")))
		Eventually(env.Events(ctx, namespace)).Should(ContainElement("WouldDisconnect: Cannot undo the label tier: Service web would lose the pod"))
		awaitLabels(pod, labelSet{"app": "web", "env": "dev", "tier": "front", "team": "a"})
		Expect(env.Kubectl(ctx, namespace, "get", "pl")).To(MatchRegexp(`^(.{1,80}\n){2}$`))

		Expect(env.Delete(ctx, service)).To(Succeed())
		awaitLabels(pod, labelSet{"app": "web", "env": "prod", "team": "a"})
	})

	It("a label that a policy refuses, sets the others, and catches up", func() {
		pod := addPod("policed", labelSet{"app": "web"})
		lift := env.ForbidUnless(ctx, "!('env' in object.metadata.labels)", "", "pods", pod.Name, func() error {
			return env.Patch(ctx, pod.DeepCopy(), client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"labels":{"env":"a"}}}`)), client.DryRunAll)
		})
		other := rule.DeepCopy()
		other.Name, other.Spec.LabelKey, rule.Spec.Labels = "other", "stage", labelSet{"team": "a"}
		patches := env.Writes(namespace + "/pods/")
		create(rule)
		create(other)
		awaitLabels(pod, labelSet{"app": "web", "stage": "prod", "team": "a"})
		Eventually(harness.Refresh(rule)).Should(harness.BeStalled(plv1.ReasonPatchFailed, "label env", "a policy forbids this"))
		Eventually(harness.Refresh(other)).Should(harness.HaveCondition("Ready", metav1.ConditionTrue, plv1.ReasonLabelled))
		Expect(len(patches())).To(BeNumerically("<", 12))

		lift()
		awaitLabels(pod, labelSet{"app": "web", "env": "prod", "stage": "prod", "team": "a"})
	})

	It("a pod that cannot be patched, labels the rest, and catches up", func() {
		frozen := addPod("frozen", labelSet{"app": "web"})
		addPod("other", labelSet{"app": "web"})
		lift := env.Forbid(ctx, "", "pods", "frozen", func() error { return env.Update(ctx, frozen, client.DryRunAll) })

		create(rule)
		Eventually(harness.Refresh(rule)).Should(And(haveCounts(2, 1, 1, 0), harness.BeStalled(plv1.ReasonPatchFailed, "a policy forbids this")))
		lift()
		Eventually(harness.Refresh(rule)).Should(haveCounts(2, 2, 0, 0))
	})

	It("a pod whose label something keeps undoing", func() {
		pod := addPod("pod", labelSet{"app": "web"})
		patches := env.Writes(namespace + "/pods/")
		create(rule)
		Eventually(func(g Gomega) {
			g.Expect(harness.Refresh(pod)()).NotTo(BeNil())
			delete(pod.Labels, "env")
			g.Expect(env.Update(ctx, pod)).To(Succeed())
			g.Expect(harness.Refresh(rule)()).To(harness.BeStalled(plv1.ReasonContested, "keeps undoing"))
		}).Should(Succeed())
		Expect(len(patches())).To(BeNumerically("<", 10))

		By("and on that key alone")
		harness.Edit(rule, func() { rule.Spec.Labels = labelSet{"team": "a"} })
		awaitLabels(pod, labelSet{"app": "web", "team": "a"})
	})
})
