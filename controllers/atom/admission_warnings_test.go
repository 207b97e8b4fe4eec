package atom_test

import (
	"context"
	"fmt"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers"
	"github.com/atom-operator/atom-operator/test/harness"
)

type warningList []string

func (l *warningList) HandleWarningHeaderWithContext(_ context.Context, _ int, _, text string) {
	*l = append(*l, text)
}

// warningsOfCreate dry-runs the creation of the Atom.
func warningsOfCreate() []string {
	GinkgoHelper()
	var warnings warningList
	config := rest.CopyConfig(env.Cluster.Config)
	config.WarningHandlerWithContext = &warnings
	listener, err := client.New(config, client.Options{Scheme: env.Scheme(), Mapper: env.RESTMapper()})
	Expect(err).NotTo(HaveOccurred())
	Expect(listener.Create(ctx, atom.DeepCopy(), client.DryRunAll)).To(Succeed())
	return warnings
}

const richIngress = `
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web, annotations: {stays: "true"}}
spec:
	defaultBackend: {service: {name: errors, port: {number: 80}}}
	tls: [{hosts: [a.example.com], secretName: a}]
	rules:
	- host: a.example.com
		http:
			paths:
			- {path: /, pathType: Exact, backend: {service: {name: web, port: {number: 80}}}}
			- {path: /api, pathType: Prefix, backend: {service: {name: api, port: {number: 80}}}}
	- host: b.example.com`

var _ = Describe("Admission warns", func() {
	DescribeTable("of what adoption removes and restarts, and of nothing that stays", func(verb ...string) {
		mustPipe(handWritten+"\n---"+richIngress, verb...)
		kubectl("rollout", "restart", "deployment/web")
		kubectl("set", "env", "deployment/web", "INJECTED=1")
		By("giving the Ingress a class that nobody owns, as a default one is")
		kubectl("patch", "ingress/web", "--field-manager=default", `-p={"spec":{"ingressClassName":"public"}}`)
		ingress := &networkingv1.Ingress{ObjectMeta: harness.Named(namespace, "web")}
		harness.Edit(ingress, func() {
			ingress.ManagedFields = slices.DeleteFunc(ingress.ManagedFields, func(entry metav1.ManagedFieldsEntry) bool { return entry.Manager == "default" })
		})
		atom.Annotations = map[string]string{v2.AdoptAnnotation: "true"}
		atom.Spec.Deployment.Replicas = nil
		container(&atom.Spec.Deployment).Env = []corev1.EnvVar{{Name: "A", Value: "1"}}
		const tracking = "metadata.labels[app.kubernetes.io/instance], metadata.annotations[argocd.argoproj.io/tracking-id]"
		Expect(warningsOfCreate()).To(Equal([]string{"spec.deployment: adopting Deployment web removes " + tracking}))

		container(&atom.Spec.Deployment).Env = nil
		atom.Spec.Route = &v2.Route{Hosts: []string{"a.example.com"}}
		const variable = "spec.template.spec.containers[name=app].env[name=A]"
		Expect(warningsOfCreate()).To(Equal([]string{
			"spec.deployment: adopting Deployment web restarts its pods, since the template differs in " + variable,
			"spec.deployment: adopting Deployment web removes " + variable + ", " + tracking,
			"spec.route: adopting Ingress web removes spec.defaultBackend, spec.rules[host=a.example.com].http.paths[path=/api], " +
				"spec.rules[host=b.example.com], spec.tls[secretName=a]",
			"spec.route: adopting Ingress web changes spec.rules[host=a.example.com].http.paths[path=/].pathType",
		}))

		By("as then happens")
		run()
		Expect(container(&deployment.Spec).Env).To(ConsistOf(HaveField("Name", "INJECTED")))
		Expect(kubectl("get", "ingress/web", "-o=jsonpath={.spec.tls}{.spec.defaultBackend}{..host} {..pathType} {..stays} {.spec.ingressClassName}")).
			To(Equal("a.example.com Prefix true public"))
	},
		Entry("after client-side apply", "apply"),
		Entry("after server-side apply", "apply", "--server-side"),
	)

	It("of a second budget and a second autoscaler, but not of a request that a LimitRange supplies", func() {
		atom.Spec.Deployment.Replicas, atom.Spec.Autoscaling, atom.Spec.DisruptionBudget = nil, &v2.Autoscaling{MaxReplicas: 3}, &v2.DisruptionBudget{}
		Expect(warningsOfCreate()).To(ConsistOf(ContainSubstring("requests no cpu")))
		mustPipe(`---
{apiVersion: v1, kind: LimitRange, metadata: {name: defaults}, spec: {limits: [{type: Container, max: {cpu: 1}}]}}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: all}, spec: {selector: {}, maxUnavailable: 1}}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: db}, spec: {selector: {matchLabels: {app: db}}, maxUnavailable: 1}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: old}
spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}`, "create")
		Eventually(warningsOfCreate).Should(ConsistOf(
			HavePrefix("spec.disruptionBudget: PodDisruptionBudget all "), HavePrefix("spec.autoscaling: HorizontalPodAutoscaler old "),
		))
	})

	DescribeTable("of a workload and a budget that take its pods", func(label string) {
		const deployment = `---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: %s, labels: {%s}}, spec: {replicas: 0, selector: {%s},
  template: {metadata: {labels: {app: %[1]s}}, spec: {containers: [{name: app, image: app}]}}}}
`
		mustPipe(fmt.Sprintf(deployment, "wide", label, "matchExpressions: [{key: app, operator: Exists}]")+
			fmt.Sprintf(deployment, "apart", label, "matchLabels: {app: apart}")+
			"---\n{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: all, labels: {"+label+"}}, spec: {selector: {matchLabels: {app: web}}}}", "create")
		atom.Spec.DisruptionBudget = &v2.DisruptionBudget{}
		Eventually(warningsOfCreate).Should(ConsistOf(
			"spec.deployment.template.metadata.labels: Deployment wide selects these pods too", HavePrefix("spec.disruptionBudget: PodDisruptionBudget all "),
		))
	},
		Entry("that are no Atom's", ""),
		Entry("that are another Atom's", v2.NameLabel+": other"),
	)

	It("of another Atom's workload in a namespace that is not watched", func() {
		other := atom.DeepCopy()
		other.Name, other.Spec.Deployment.Replicas = "other", new(int32(0))
		Expect(env.Create(ctx, other)).To(Succeed())
		Eventually(harness.Refresh(other)).Should(harness.HaveCondition("Ready", metav1.ConditionTrue, v2.ReasonRolledOut))
		env.RunOperatorForSpec(ctx, func(o *controllers.Options) { o.WatchNamespaces = []string{metav1.NamespacePublic} })
		Expect(warningsOfCreate()).To(ContainElement("spec.deployment.selector: also selects the pods of Deployment other"))
	})

	It("of a workload that comes after more Atoms' than one list holds", func() {
		for i := range 251 {
			other := &appsv1.Deployment{ObjectMeta: harness.Named(namespace, fmt.Sprint("other-", i)), Spec: *atom.Spec.Deployment.DeepCopy()}
			other.Labels, other.Spec.Paused = map[string]string{v2.NameLabel: other.Name}, true
			if other.Spec.Selector.MatchLabels["app"] = other.Name; i == 250 {
				other.Name, other.Labels, other.Spec.Selector = "stranger", nil, atom.Spec.Deployment.Selector
			}
			other.Spec.Template.Labels = other.Spec.Selector.MatchLabels
			Expect(env.Create(ctx, other)).To(Succeed())
		}
		Eventually(warningsOfCreate).Should(ConsistOf("spec.deployment.selector: also selects the pods of Deployment stranger"))
	})

	It("of another workload's pods, and of a name that another Atom derives", func() {
		other := atom.DeepCopy()
		other.Name, other.Spec.Deployment.Replicas, other.Spec.Deployment.Selector.MatchLabels["track"] = "web-canary", new(int32(0)), "canary"
		Expect(env.Create(ctx, other)).To(Succeed())
		Eventually(harness.Refresh(other)).Should(harness.HaveCondition("Ready", metav1.ConditionTrue, v2.ReasonRolledOut))
		Expect(warningsOfCreate()).To(ConsistOf("spec.deployment.selector: also selects the pods of Deployment web-canary"))

		atom.Spec.Deployment.Selector.MatchExpressions = []metav1.LabelSelectorRequirement{{Key: "track", Operator: metav1.LabelSelectorOpDoesNotExist}}
		Expect(warningsOfCreate()).To(ContainElement("spec.service.selector: also selects the pods of Deployment web-canary"))

		atom.Spec.ExtraServices = []v2.ExtraService{nodePortService("canary", 0)}
		Expect(warningsOfCreate()).To(ContainElement(HavePrefix("spec.extraServices[0].name: Atom web-canary asks for Service web-canary too")))

		By("and not of what it cannot read")
		env.RefuseReads(namespace + "/atoms/")
		Expect(warningsOfCreate()).NotTo(ContainElement(ContainSubstring("asks for")))
	})
})
