package podlabeler_test

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers"
	"github.com/atom-operator/atom-operator/test/harness"
)

var _ = Describe("A rule", func() {
	It("labels pods that exist, appear or start to match, with one patch each", func() {
		existing, later := addPod("existing", labelSet{"app": "web"}), addPod("later", labelSet{"app": "db"})
		rule.Spec.Labels = labelSet{"team": "a"}
		patches := env.StoredWrites(namespace + "/pods/")
		create(rule)
		want := labelSet{"app": "web", "env": "prod", "team": "a"}
		awaitLabels(existing, want)
		awaitLabels(addPod("new", labelSet{"app": "web"}), want)
		harness.Edit(later, func() { later.Labels["app"] = "web" })
		awaitLabels(later, want)

		Eventually(harness.Refresh(rule)).Should(And(haveCounts(3, 3, 0, 0), harness.HaveCondition("Ready", metav1.ConditionTrue, plv1.ReasonLabelled)))
		Eventually(patches).Should(HaveLen(3))
		Expect(env.Kubectl(ctx, namespace, "get", "pl")).To(MatchRegexp(`^NAME +MATCHED +LABELLED +SKIPPED +PENDING +STATUS +AGE\nrule +3 +3 +0 +0 +Labelled `))

		By("and then writes nothing, after a restart either")
		writes := env.Writes(namespace)
		env.RunOperator(ctx)
		Consistently(writes, 2*time.Second).Should(BeEmpty())
	})

	It("says that no pod matches, and lists each kind at most once a second as pods arrive", func() {
		create(rule)
		Eventually(harness.Refresh(rule)).Should(harness.HaveCondition("Ready", metav1.ConditionTrue, plv1.ReasonNoMatchingPods, "no pod matches"))

		replicaSets, services, start := env.Reads(namespace+"/replicasets"), env.Reads(namespace+"/services"), time.Now()
		for i := range 40 {
			addPod(fmt.Sprint("pod-", i), labelSet{"app": "web", "env": "dev"})
		}
		Eventually(harness.Refresh(rule)).Should(And(haveCounts(40, 40, 0, 0), harness.HaveCondition("Ready", metav1.ConditionTrue, plv1.ReasonLabelled)))
		GinkgoWriter.Println("lists of ReplicaSets and of Services:", len(replicaSets()), len(services()))
		for _, lists := range [][]string{replicaSets(), services()} {
			Expect(len(lists)).To(And(BeNumerically(">", 0), BeNumerically("<=", 1+time.Since(start).Seconds())))
		}
	})

	It("is undone when it changes, when a pod stops matching and when it is deleted", func() {
		overwritten := addPod("overwritten", labelSet{"app": "web", "env": "dev"})
		same, leaving := addPod("same", labelSet{"app": "web", "env": "prod"}), addPod("leaving", labelSet{"app": "web"})
		rule.Spec.Labels = labelSet{"team": "a"}
		create(rule)
		Eventually(harness.Refresh(rule)).Should(haveCounts(3, 3, 0, 0))

		harness.Edit(leaving, func() { leaving.Labels["app"] = "db" })
		awaitLabels(leaving, labelSet{"app": "db"})
		harness.Edit(rule, func() { rule.Spec.Labels = nil })
		awaitLabels(overwritten, labelSet{"app": "web", "env": "prod"})
		Expect(env.Delete(ctx, rule)).To(Succeed())
		awaitLabels(overwritten, labelSet{"app": "web", "env": "dev"})
		awaitLabels(same, labelSet{"app": "web", "env": "prod"})
		Expect(overwritten.Annotations).To(BeEmpty())
	})

	It("is undone if it was deleted while the operator was down, but not by a copied record", func() {
		pod := addPod("pod", labelSet{"app": "web"})
		create(rule)
		awaitLabels(pod, labelSet{"app": "web", "env": "prod"})

		env.StopOperator()
		copied := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "copy", Labels: pod.Labels, Annotations: pod.Annotations}, Spec: podSpec()}
		create(copied.DeepCopy())
		Expect(env.Delete(ctx, rule)).To(Succeed())
		env.RunOperator(ctx)
		awaitLabels(pod, labelSet{"app": "web"})
		Consistently(harness.Refresh(copied)).Should(HaveField("Labels", HaveKey("env")))
	})

	It("is not undone by an operator that does not watch its namespace", func() {
		pod := addPod("pod", labelSet{"app": "web"})
		create(rule)
		awaitLabels(pod, labelSet{"app": "web", "env": "prod"})
		env.RunOperatorForSpec(ctx, func(o *controllers.Options) { o.WatchNamespaces = []string{"default"} })
		Consistently(harness.Refresh(pod), time.Second).Should(HaveField("Labels", HaveKey("env")))
	})

	It("copies labels from nodes and the namespace, and follows them", func() {
		const zone = corev1.LabelTopologyZone
		node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: namespace, Labels: labelSet{corev1.LabelArchStable: "arm64", zone: "a"}}}
		create(node)
		DeferCleanup(env.Delete, ctx, node)
		rule.Spec = plv1.PodLabelerSpec{FromNodeLabels: []string{corev1.LabelArchStable}, FromNamespaceLabels: []string{"team"}}
		create(rule)
		pod, home := addPod("pod", nil), &corev1.Namespace{ObjectMeta: harness.Named("", namespace)}
		harness.Edit(home, func() { home.Labels["team"] = "a" })
		awaitLabels(pod, labelSet{"team": "a"})

		Expect(env.SubResource("binding").Create(ctx, pod, &corev1.Binding{Target: corev1.ObjectReference{Name: node.Name}})).To(Succeed())
		Eventually(harness.Refresh(pod)).Should(HaveField("Labels", HaveKeyWithValue(corev1.LabelArchStable, "arm64")))
		harness.Edit(node, func() { node.Labels[corev1.LabelArchStable] = "amd64" })
		harness.Edit(home, func() { delete(home.Labels, "team") })
		Eventually(harness.Refresh(pod)).Should(HaveField("Labels", And(HaveKeyWithValue(corev1.LabelArchStable, "amd64"), Not(HaveKey("team")))))
		Eventually(harness.Refresh(rule)).Should(harness.BeStalled(plv1.ReasonSourceUnavailable, `no label "team"`))
	})

	It("falls back for a source that lacks the key, but not for a pod that has no node yet", func() {
		node := &corev1.Node{ObjectMeta: harness.Named("", namespace)}
		create(node)
		DeferCleanup(env.Delete, ctx, node)
		rule.Spec = plv1.PodLabelerSpec{CopyLabels: []plv1.CopiedLabel{
			{FromNode: corev1.LabelArchStable, To: "arch", Fallback: new("unknown")}, {FromNamespace: "cost-centre", To: "payer", Fallback: new("nobody")},
		}}
		create(rule)
		pod := addPod("pod", nil)
		Eventually(harness.Refresh(rule)).Should(And(haveCounts(1, 1, 0, 0), harness.HaveCondition("Ready", metav1.ConditionTrue, plv1.ReasonLabelled)))
		awaitLabels(pod, labelSet{"payer": "nobody"})

		Expect(env.SubResource("binding").Create(ctx, pod, &corev1.Binding{Target: corev1.ObjectReference{Name: node.Name}})).To(Succeed())
		awaitLabels(pod, labelSet{"payer": "nobody", "arch": "unknown"})
		harness.Edit(node, func() { node.Labels = labelSet{corev1.LabelArchStable: "arm64"} })
		awaitLabels(pod, labelSet{"payer": "nobody", "arch": "arm64"})
	})

	It("yields to an older one, even of the same second, and names it", func() {
		pod := addPod("pod", labelSet{"app": "web"})
		newer := rule.DeepCopy()
		newer.Name, newer.Spec.LabelValue = "a-newer", "dev"
		create(rule)
		create(newer)
		Eventually(harness.Refresh(newer)).Should(And(
			haveCounts(1, 0, 1, 0), harness.HaveCondition(plv1.ConflictCondition, metav1.ConditionTrue, plv1.ReasonConflict, "older PodLabeler rule")))
		awaitLabels(pod, labelSet{"app": "web", "env": "prod"})

		Expect(env.Delete(ctx, rule)).To(Succeed())
		awaitLabels(pod, labelSet{"app": "web", "env": "dev"})
		Eventually(harness.Refresh(newer)).Should(harness.HaveCondition(plv1.ConflictCondition, metav1.ConditionFalse, "NoConflict"))
	})

	It("changes nothing in a dry run, and reports a bounded sample of what would change", func() {
		for i := range 12 {
			addPod(fmt.Sprint("pod-", i), labelSet{"app": "web"})
		}
		patches := env.Writes(namespace + "/pods/")
		rule.Spec.DryRun = true
		create(rule)
		Eventually(harness.Refresh(rule)).Should(haveCounts(12, 0, 0, 12))
		Expect(rule.Status.WouldChange).To(And(HaveLen(10), ContainElement(plv1.Change{Pod: "pod-0", Labels: labelSet{"env": "prod"}})))
		Expect(patches()).To(BeEmpty())

		By("and folds the status of the real run into a write a second")
		writes, start := env.Writes(namespace+"/podlabelers/"), time.Now()
		harness.Edit(rule, func() { rule.Spec.DryRun = false })
		Eventually(harness.Refresh(rule)).Should(haveCounts(12, 12, 0, 0))
		Expect(len(writes())).To(BeNumerically("<=", 1+time.Since(start).Seconds()))

		By("and previews an edit without undoing anything")
		patches = env.Writes(namespace + "/pods/")
		harness.Edit(rule, func() { rule.Spec.DryRun, rule.Spec.LabelKey = true, "stage" })
		Eventually(harness.Refresh(rule)).Should(HaveField("Status.WouldChange",
			ContainElement(plv1.Change{Pod: "pod-0", Labels: labelSet{"stage": "prod"}, Undone: []string{"env"}})))
		Expect(patches()).To(BeEmpty())
	})
})
