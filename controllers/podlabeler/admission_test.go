package podlabeler_test

import (
	"fmt"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/test/harness"
)

func manifest(spec string) string {
	return "{apiVersion: custom.k8s.io/v1, kind: PodLabeler, metadata: {name: rule}, spec: {" + spec + "}}"
}

func clusterManifest(spec string) string {
	return strings.Replace(manifest(spec), "PodLabeler", "ClusterPodLabeler", 1)
}

func manyLabels(count int) string {
	pairs := make([]string, count)
	for i := range pairs {
		pairs[i] = fmt.Sprintf("key%d: a", i)
	}
	return "labels: {" + strings.Join(pairs, ", ") + "}"
}

var _ = Describe("Admission", func() {
	DescribeTable("refuses, in both kinds,", func(spec string, texts ...string) {
		Expect(env.Pipe(ctx, namespace, manifest(spec), "apply")).Error().To(harness.FailWith(texts...))
		Expect(env.Pipe(ctx, namespace, clusterManifest(spec), "apply")).Error().To(harness.FailWith(append(texts, "ClusterPodLabeler")...))
	},
		Entry("an invalid key", "labelKey: 'a b'", "spec.labelKey"),
		Entry("an invalid value", "labels: {a: 'b c'}", "spec.labels[a]"),
		Entry("an unquoted boolean", "labelKey: a, labelValue: true", "spec.labelValue", "string"),
		Entry("a value without a key", "labelValue: a", "spec.labelKey: Required"),
		Entry("an invalid selector", "labelKey: a, selector: {matchExpressions: [{key: a, operator: in}]}", "spec.selector.matchExpressions[0].operator"),
		Entry("a rule that sets nothing", "dryRun: true", "sets nothing"),
		Entry("a key given twice", "labelKey: a, fromNamespaceLabels: [a]", "spec.fromNamespaceLabels[0]: Duplicate"),
		Entry("too many labels", manyLabels(65), "65 labels", "64"),
		Entry("far too many labels", manyLabels(3000), "spec.labels: Forbidden: the rule sets 3000 labels"),
		Entry("too large a selector", "labelKey: a, selector: {"+strings.Replace(manyLabels(3000), "labels", "matchLabels", 1)+"}", "spec.selector.matchLabels", "256"),
		Entry("many mistakes, and lists ten", strings.ReplaceAll(manyLabels(64), ": a", ": '-'"), "and 54 more errors"),
		Entry("a controller's key", "labelKey: pod-template-hash", "managed by a controller"),
		Entry("a Job's key", "fromNamespaceLabels: [batch.kubernetes.io/job-name]", "managed by a controller"),
		Entry("a node key that is not allowed", "fromNodeLabels: [secret]", "spec.fromNodeLabels[0]", "--allowed-node-labels"),
		Entry("that key under another name", "copyLabels: [{fromNode: secret, to: a}]", "spec.copyLabels[0].fromNode", "--allowed-node-labels"),
		Entry("a copy of nothing", "copyLabels: [{to: a, fallback: b}]", "spec.copyLabels[0]: Required", "fromNode or fromNamespace"),
		Entry("a copy of two things", "copyLabels: [{fromNode: kubernetes.io/os, fromNamespace: a}]", "spec.copyLabels[0]", "not both"),
		Entry("an invalid key to copy", "copyLabels: [{fromNamespace: 'a b', to: a}]", "spec.copyLabels[0].fromNamespace"),
		Entry("a copy to a controller's key", "copyLabels: [{fromNamespace: a, to: pod-template-hash}]", "spec.copyLabels[0].to", "managed by a controller"),
		Entry("a copy to a key that is set", "labelKey: a, copyLabels: [{fromNamespace: b, to: a}]", "spec.copyLabels[0].to: Duplicate"),
		Entry("an invalid fallback", "copyLabels: [{fromNamespace: a, fallback: n/a}]", "spec.copyLabels[0].fallback"),
		Entry("an unquoted number as a fallback", "copyLabels: [{fromNamespace: a, fallback: 1200}]", "spec.copyLabels[0].fallback", "string"),
		Entry("too many copies", "copyLabels: ["+strings.Repeat("{fromNamespace: a},", 65)+"]", "spec.copyLabels: Forbidden: the rule sets 65 labels"),
	)

	DescribeTable("refuses a namespaceSelector that is", func(selector, text string) {
		Expect(env.Pipe(ctx, "", clusterManifest("labelKey: a, namespaceSelector: {"+selector+"}"), "create")).Error().To(harness.FailWith(text))
	},
		Entry("invalid", "matchExpressions: [{key: a, operator: In}]", "spec.namespaceSelector.matchExpressions[0].values"),
		Entry("too large", strings.Replace(manyLabels(257), "labels", "matchLabels", 1), "spec.namespaceSelector.matchLabels: Forbidden"),
	)

	It("warns about a cluster's rule whose namespaceSelector is empty, as a blank value leaves it", func() {
		Expect(env.Pipe(ctx, "", clusterManifest("labelKey: a, selector: {matchLabels: {a: b}}, namespaceSelector: {matchLabels: {}}"), "create", "--dry-run=server")).
			To(ContainSubstring("in every namespace but kube-system and atom-operator-system"))
	})

	It("leaves a cluster's rule to those who are granted it, and may patch pods everywhere", func() {
		write := func(args ...string) func() (string, error) {
			return func() (string, error) {
				return env.Pipe(ctx, "", clusterManifest("labelKey: a"), append([]string{"create", "--dry-run=server"}, args...)...)
			}
		}
		grantEverywhere := func(user, role string) {
			GinkgoHelper()
			Expect(env.Kubectl(ctx, "", "create", "clusterrolebinding", user+"-"+role, "--user="+user, "--clusterrole="+role)).Error().NotTo(HaveOccurred())
		}
		grantEverywhere("editor", "edit")
		Eventually(env.Kubectl).WithArguments(ctx, "", "get", "pl,cpl", "--as=editor").Should(ContainSubstring("No resources"))
		Expect(write("--as=editor")()).Error().To(harness.FailWith(`cannot create resource "clusterpodlabelers"`))

		Expect(env.Kubectl(ctx, "", "create", "clusterrole", "cluster-rules", "--verb=*", "--resource=clusterpodlabelers")).Error().NotTo(HaveOccurred())
		grantEverywhere("tenant", "cluster-rules")
		env.Grant(ctx, namespace, "tenant", "edit", "patch", "pods")
		Expect(write("--as=tenant")()).Error().To(harness.FailWith(`"tenant" may not patch pods in every namespace`))
		grantEverywhere("editor", "cluster-rules")
		Eventually(write("--as=editor")).Should(ContainSubstring("created"))
	})

	It("warns about a rule without a selector", func() {
		Expect(env.Pipe(ctx, namespace, manifest(manyLabels(64)), "apply")).To(ContainSubstring("Warning: spec.selector: without one, every pod"))
	})

	It("lets a stored rule with too large a selector work, be edited and be deleted", func() {
		pod := addPod("pod", labelSet{"app": "web"})
		term := metav1.LabelSelectorRequirement{Key: "absent", Operator: metav1.LabelSelectorOpDoesNotExist}
		rule.Spec.Selector.MatchExpressions = slices.Repeat([]metav1.LabelSelectorRequirement{term}, 300)

		webhooks := &admissionregistrationv1.ValidatingWebhookConfiguration{ObjectMeta: harness.Named("", "atom-operator-validating-webhook-configuration")}
		exempting := func(selector *metav1.LabelSelector) func() {
			return func() {
				i := slices.IndexFunc(webhooks.Webhooks, func(webhook admissionregistrationv1.ValidatingWebhook) bool {
					return webhook.Name == "vpodlabeler.kb.io"
				})
				webhooks.Webhooks[i].ObjectSelector = selector
			}
		}
		rule.Labels = labelSet{"exempt": "yes"}
		harness.Edit(webhooks, exempting(&metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{Key: "exempt", Operator: term.Operator}}}))
		Eventually(env.Create).WithArguments(ctx, rule).Should(Succeed())
		harness.Edit(webhooks, exempting(nil))
		awaitLabels(pod, labelSet{"app": "web", "env": "prod"})

		const grow = `[{"op":"copy","from":"/spec/selector/matchExpressions/0","path":"/spec/selector/matchExpressions/-"}]`
		Eventually(func() error {
			return env.Patch(ctx, rule.DeepCopy(), client.RawPatch(types.JSONPatchType, []byte(grow)), client.DryRunAll)
		}).
			Should(harness.FailWith("301 expressions"))
		harness.Edit(rule, func() { rule.Spec.LabelValue = "dev" })
		awaitLabels(pod, labelSet{"app": "web", "env": "dev"})
		Expect(env.Delete(ctx, rule)).To(Succeed())
		awaitLabels(pod, labelSet{"app": "web"})
	})

	It("refuses an author who may not patch pods", func() {
		env.Grant(ctx, namespace, "dev", "atom-operator-edit", "create", "podlabelers")
		Expect(env.Pipe(ctx, namespace, manifest("labelKey: a"), "create", "--as=dev")).Error().To(harness.FailWith(`"dev" may not patch pods`))
		create(rule)
		patch := []string{"patch", "pl/rule", "--type=merge", "--as=dev", `-p={"spec":{"labelValue":"dev"}}`}
		env.Grant(ctx, namespace, "dev", "view", "get", "podlabelers")
		Expect(env.Kubectl(ctx, namespace, patch...)).Error().To(harness.FailWith("may not patch pods"))

		env.Grant(ctx, namespace, "dev", "edit", "patch", "pods")
		Expect(env.Kubectl(ctx, namespace, patch...)).To(ContainSubstring("patched"))
	})
})
