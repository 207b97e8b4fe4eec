package podlabeler_test

import (
	"fmt"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest/komega"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers"
	"github.com/atom-operator/atom-operator/hack/localcluster"
	"github.com/atom-operator/atom-operator/test/harness"
)

var _ = Describe("A cluster's rule", func() {
	// It picks the pods app=web in the namespaces that join it.
	var clusterRule *plv1.ClusterPodLabeler
	labelled, bare := labelSet{"app": "web", "env": "cluster"}, labelSet{"app": "web"}

	relabel := func(name string, change func(labelSet)) {
		GinkgoHelper()
		object := &corev1.Namespace{ObjectMeta: harness.Named("", name)}
		harness.Edit(object, func() { change(object.Labels) })
	}
	join := func(name string) string {
		GinkgoHelper()
		relabel(name, func(labels labelSet) { labels["group"] = namespace })
		return name
	}
	addWebPod := func(in string) *corev1.Pod {
		GinkgoHelper()
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: in, GenerateName: "web-", Labels: labelSet{"app": "web"}}, Spec: podSpec()}
		create(pod)
		return pod
	}

	BeforeEach(func() {
		clusterRule = &plv1.ClusterPodLabeler{ObjectMeta: harness.Named("", namespace), Spec: plv1.ClusterPodLabelerSpec{
			NamespaceSelector: &metav1.LabelSelector{MatchLabels: labelSet{"group": namespace}}, PodLabelerSpec: *rule.Spec.DeepCopy(),
		}}
		clusterRule.Spec.LabelValue = "cluster"
		join(namespace)
		DeferCleanup(env.DeleteAllOf, ctx, &plv1.ClusterPodLabeler{})
	})

	It("follows namespaces as they come, are relabelled and go", func() {
		outsider := env.NewNamespace(ctx)
		first, outside := addWebPod(namespace), addWebPod(outsider)
		create(clusterRule)
		awaitLabels(first, labelled)
		Eventually(harness.Refresh(clusterRule)).Should(haveCounts(1, 1, 0, 0))
		awaitLabels(outside, bare)

		newcomer := join(env.NewNamespace(ctx))
		awaitLabels(addWebPod(newcomer), labelled)
		join(outsider)
		awaitLabels(outside, labelled)
		Eventually(harness.Refresh(clusterRule)).Should(And(haveCounts(3, 3, 0, 0), harness.HaveCondition("Ready", metav1.ConditionTrue, plv1.ReasonLabelled)))
		Expect(env.Kubectl(ctx, "", "get", "cpl")).To(MatchRegexp(`^NAME +NAMESPACES +MATCHED +LABELLED +SKIPPED +PENDING +STATUS +AGE\n\S+ +3 +3 +3 +0 +0 +Labelled `))

		relabel(outsider, func(labels labelSet) { labels["group"] = "another" })
		awaitLabels(outside, bare)
		Expect(env.Delete(ctx, &corev1.Namespace{ObjectMeta: harness.Named("", newcomer)})).To(Succeed())
		Eventually(harness.Refresh(clusterRule)).Should(And(haveCounts(1, 1, 0, 0), HaveField("Status.Namespaces", int32(1))))

		By("and is undone if it was deleted while the operator was down")
		env.StopOperator()
		Expect(env.Delete(ctx, clusterRule)).To(Succeed())
		env.RunOperator(ctx)
		awaitLabels(first, bare)
		Expect(first.Annotations).To(BeEmpty())
	})

	It("wins over an older PodLabeler of the same name, in one patch, and gives its value back", func() {
		existing := addWebPod(namespace)
		rule.Name, rule.Spec.Labels = clusterRule.Name, labelSet{"tier": "front"}
		create(rule)
		tenants := labelSet{"app": "web", "env": "prod", "tier": "front"}
		awaitLabels(existing, tenants)

		patches := env.StoredWrites(namespace + "/pods/")
		create(clusterRule)
		both := labelSet{"app": "web", "env": "cluster", "tier": "front"}
		awaitLabels(existing, both)
		awaitLabels(addWebPod(namespace), both)
		Eventually(harness.Refresh(rule)).Should(And(haveCounts(2, 0, 2, 0),
			harness.HaveCondition(plv1.ConflictCondition, metav1.ConditionTrue, plv1.ReasonConflict, "the ClusterPodLabeler "+clusterRule.Name+` wants it to be "cluster"`)))
		Eventually(harness.Refresh(clusterRule)).Should(haveCounts(2, 2, 0, 0))
		Expect(patches()).To(HaveLen(2))

		Expect(env.Delete(ctx, clusterRule)).To(Succeed())
		awaitLabels(existing, tenants)
		Eventually(harness.Refresh(rule)).Should(And(haveCounts(2, 2, 0, 0), harness.HaveCondition(plv1.ConflictCondition, metav1.ConditionFalse, "NoConflict")))
	})

	It("leaves out kube-system and the operator's namespace unless it names them", func() {
		Eventually(komega.Get(&corev1.ServiceAccount{ObjectMeta: harness.Named(localcluster.OperatorNamespace, "default")})).Should(Succeed())
		const podSecurity = "pod-security.kubernetes.io/enforce"
		relabel(localcluster.OperatorNamespace, func(labels labelSet) { labels[podSecurity] = "baseline" })
		DeferCleanup(relabel, localcluster.OperatorNamespace, func(labels labelSet) { labels[podSecurity] = "restricted" })
		system, own := addWebPod(join(metav1.NamespaceSystem)), addWebPod(join(localcluster.OperatorNamespace))
		DeferCleanup(env.Delete, ctx, system)
		DeferCleanup(env.Delete, ctx, own)
		create(clusterRule)
		Eventually(harness.Refresh(clusterRule)).Should(harness.HaveCondition("Ready", metav1.ConditionTrue, plv1.ReasonNoMatchingPods, "only by name"))
		awaitLabels(system, bare)
		awaitLabels(own, bare)

		harness.Edit(clusterRule, func() {
			clusterRule.Spec.NamespaceSelector.MatchExpressions = []metav1.LabelSelectorRequirement{
				{Key: corev1.LabelMetadataName, Operator: metav1.LabelSelectorOpIn, Values: []string{system.Namespace, own.Namespace}},
			}
		})
		awaitLabels(system, labelled)
		awaitLabels(own, labelled)
	})

	It("has a PodLabeler's dry run and guards, names pods in full, and is quiet after a restart", func() {
		other := join(env.NewNamespace(ctx))
		free, served := addWebPod(other), addPod("served", labelSet{"app": "web", "env": "dev"})
		create(&corev1.Service{ObjectMeta: harness.Named(namespace, "dev"), Spec: corev1.ServiceSpec{
			Selector: labelSet{"env": "dev"}, Ports: []corev1.ServicePort{{Port: 80}},
		}})
		patches := env.Writes("/pods/")
		clusterRule.Spec.DryRun = true
		create(clusterRule)
		Eventually(harness.Refresh(clusterRule)).Should(And(haveCounts(2, 0, 1, 1), harness.HaveCondition("Ready", metav1.ConditionTrue, plv1.ReasonDryRun)))
		Expect(clusterRule.Status.WouldChange).To(ConsistOf(plv1.Change{Pod: other + "/" + free.Name, Labels: labelSet{"env": "cluster"}}))
		Expect(patches()).NotTo(ContainElement(Or(ContainSubstring(other), ContainSubstring(namespace))))

		harness.Edit(clusterRule, func() { clusterRule.Spec.DryRun = false })
		Eventually(harness.Refresh(clusterRule)).Should(And(haveCounts(2, 1, 1, 0), harness.BeStalled(plv1.ReasonWouldDisconnect, "pod "+namespace+"/served: Service dev")))
		awaitLabels(served, labelSet{"app": "web", "env": "dev"})

		writes := env.Writes(namespace)
		env.RunOperator(ctx)
		Consistently(writes, 4*time.Second).Should(BeEmpty())
	})

	It("keeps to --watch-namespaces", func() {
		watched, unwatched := addWebPod(namespace), addWebPod(join(env.NewNamespace(ctx)))
		env.RunOperatorForSpec(ctx, func(o *controllers.Options) { o.WatchNamespaces = []string{namespace} })
		create(clusterRule)
		Eventually(harness.Refresh(clusterRule)).Should(And(haveCounts(1, 1, 0, 0), harness.HaveCondition("Ready", metav1.ConditionTrue, plv1.ReasonLabelled)))
		awaitLabels(watched, labelled)
		awaitLabels(unwatched, bare)
		Expect(env.Pipe(ctx, "", clusterManifest("labelKey: a"), "create", "--dry-run=server")).To(ContainSubstring("no effect outside the namespaces"))
	})

	It("is not undone by an operator that may not read it", func() {
		pod := addWebPod(namespace)
		create(clusterRule)
		awaitLabels(pod, labelled)

		DeferCleanup(func() { env.RunOperator(ctx) })
		role := &rbacv1.ClusterRole{ObjectMeta: harness.Named("", "atom-operator-manager-role")}
		rename := func(from, to, mayList string) {
			harness.Edit(role, func() {
				for _, granted := range role.Rules {
					if i := slices.Index(granted.Resources, from); i >= 0 {
						granted.Resources[i] = to
					}
				}
			})
			Eventually(func() string {
				return fmt.Sprint(env.Kubectl(ctx, "", "auth", "can-i", "list", "cpl", "-A", "--as=system:serviceaccount:atom-operator-system:atom-operator-controller-manager"))
			}).Should(ContainSubstring(mayList))
		}
		rename("clusterpodlabelers", "others", ": no")
		DeferCleanup(rename, "others", "clusterpodlabelers", "yes")
		env.RunOperator(ctx)
		rule.Spec.Labels = labelSet{"tier": "front"}
		create(rule)
		awaitLabels(pod, labelSet{"app": "web", "env": "cluster", "tier": "front"})
	})

	It("says how many pods go without a label that their namespace lacks", func() {
		addWebPod(namespace)
		addWebPod(join(env.NewNamespace(ctx)))
		relabel(namespace, func(labels labelSet) { labels["owner"] = "shop" })
		clusterRule.Spec.FromNamespaceLabels = []string{"owner"}
		create(clusterRule)
		Eventually(harness.Refresh(clusterRule)).Should(harness.HaveCondition("Ready", metav1.ConditionTrue, plv1.ReasonLabelled,
			`2 of 2 matching pods are labelled; for 1, the node or namespace lacks a label to copy, such as "owner"`))
	})

	It("lists and writes no more for having many namespaces, but for a patch to each pod", func() {
		const namespaces = 30
		for i := range namespaces {
			name := fmt.Sprint(namespace, "-", i)
			create(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labelSet{"group": namespace}}})
			Eventually(komega.Get(&corev1.ServiceAccount{ObjectMeta: harness.Named(name, "default")})).Should(Succeed())
			addWebPod(name)
		}
		patches, writes := env.StoredWrites("/namespaces/"+namespace), env.Writes("/clusterpodlabelers/")
		lists := env.Reads("/daemonsets")
		create(clusterRule)
		Eventually(harness.Refresh(clusterRule)).Should(harness.HaveCondition("Ready", metav1.ConditionTrue, plv1.ReasonLabelled))
		Expect(len(lists())).To(And(BeNumerically(">", 0), BeNumerically("<", namespaces)))
		Expect(clusterRule).To(haveCounts(namespaces, namespaces, 0, 0), "it is Ready only once every namespace is done")
		Expect(patches()).To(HaveLen(namespaces))
		Expect(len(writes())).To(BeNumerically("<", namespaces/2))
	})

	It("runs the sample, which falls back and renames", func() {
		node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: namespace, Labels: labelSet{corev1.LabelArchStable: "arm64"}}}
		create(node)
		DeferCleanup(env.Delete, ctx, node)
		pod := &corev1.Pod{ObjectMeta: harness.Named(namespace, "pod"), Spec: podSpec()}
		pod.Spec.NodeName = node.Name
		create(pod)
		DeferCleanup(env.Delete, ctx, pod, client.GracePeriodSeconds(0))
		relabel(namespace, func(labels labelSet) { labels["team"] = "shop" })
		Expect(env.Kubectl(ctx, "", "apply", "-k", "../../config/samples/clusterpodlabeler")).NotTo(ContainSubstring("Warning"))
		awaitLabels(pod, labelSet{"team": "shop", "cost-centre": "unassigned", "arch": "arm64"})
		relabel(namespace, func(labels labelSet) { labels["cost-centre"] = "1200" })
		awaitLabels(pod, labelSet{"team": "shop", "cost-centre": "1200", "arch": "arm64"})
	})
})
