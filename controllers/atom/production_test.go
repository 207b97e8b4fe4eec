package atom_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/test/harness"
)

const withService = "service: {ports: [{name: http, port: 80}]}, "

var _ = Describe("An Atom's further children", func() {
	BeforeEach(func() {
		atom.Spec.Deployment.Replicas = nil
		atom.Spec.Autoscaling, atom.Spec.DisruptionBudget = &v2.Autoscaling{MinReplicas: new(int32(2)), MaxReplicas: 4}, &v2.DisruptionBudget{}
		atom.Spec.Route = &v2.Route{Hosts: []string{"example.com"}}
		atom.Spec.ExtraServices = []v2.ExtraService{{Name: "admin", Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 81}}}}}
	})

	It("select the app's pods, and need no write once they are up to date", func() {
		atom.Spec.Upgradeable, atom.Spec.ReloadOnChange = true, true
		run()
		Expect(kubectl("get", "pdb/web", "-o=jsonpath={.spec}")).To(MatchJSON(`{"maxUnavailable":1,"selector":{"matchLabels":{"app":"web"}}}`))
		Expect(kubectl("get", "service/web-admin", "-o=jsonpath={.spec.selector}")).To(MatchJSON(`{"app":"web"}`))
		expectQuiet()
	})

	DescribeTable("are repaired, and go with their field", func(child, path, edit string, remove func()) {
		run()
		get := func() (string, error) { return env.Kubectl(ctx, namespace, "get", child, "-o=jsonpath={"+path+"}") }
		wanted, err := get()
		Expect(wanted, err).NotTo(BeEmpty())
		kubectl("patch", child, "--type=merge", "-p", edit)
		Eventually(get).Should(Equal(wanted))
		kubectl("delete", child, "--wait=false")
		Eventually(get).Should(Equal(wanted))

		harness.Edit(atom, remove)
		awaitReady()
		Expect(get()).Error().To(harness.FailWith("not found"))
	},
		Entry("an autoscaler", "hpa/web", ".spec.maxReplicas", `{"spec":{"maxReplicas":9}}`, func() { atom.Spec.Autoscaling = nil }),
		Entry("a budget", "pdb/web", ".spec.maxUnavailable", `{"spec":{"maxUnavailable":2}}`, func() { atom.Spec.DisruptionBudget = nil }),
		Entry("an Ingress", "ingress/web", ".spec.rules", `{"spec":{"rules":[{"host":"other.example.com"}]}}`, func() { atom.Spec.Route = nil }),
		Entry("a Service", "service/web-admin", ".spec.selector", `{"spec":{"selector":{"app":"x"}}}`, func() { atom.Spec.ExtraServices[0].Name = "other" }),
	)

	It("leave a stranger's object alone", func() {
		kubectl("create", "service", "clusterip", "web-admin", "--tcp=99")
		Expect(env.Create(ctx, atom)).To(Succeed())
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonNameTaken, "Service web-admin"))
		harness.Edit(atom, func() { atom.Spec.ExtraServices = nil })
		awaitReady()
		Expect(kubectl("get", "service/web-admin", "-o=jsonpath={.spec.ports[*].port}")).To(Equal("99"))
	})

	DescribeTable("are refused with the Atom's own field path", func(fields string, texts ...string) {
		Expect(pipe(manifest("v2", withContainer("")+", "+fields), "create")).Error().To(harness.FailWith(texts...))
	},
		Entry(nil, "autoscaling: {maxReplicas: 11}", "spec.autoscaling.maxReplicas: replicas too many error"),
		Entry(nil, "autoscaling: {minReplicas: 3, maxReplicas: 2}", "spec.autoscaling.minReplicas"),
		Entry(nil, "autoscaling: {maxReplicas: 2, targetCPUUtilizationPercentage: 0}", "spec.autoscaling.targetCPUUtilizationPercentage"),
		Entry(nil, "autoscaling: {maxReplicas: 2, metrics: [{type: Pods}]}", "spec.autoscaling.metrics[0].pods"),
		Entry(nil, "disruptionBudget: {minAvailable: 1, maxUnavailable: 1}", "spec.disruptionBudget", "cannot be both set"),
		Entry(nil, "disruptionBudget: {minAvailable: half}", "spec.disruptionBudget.minAvailable"),
		Entry(nil, "extraServices: [{name: a, spec: {ports: [{port: 70000}]}}]", "spec.extraServices[0].spec.ports[0].port"),
		Entry(nil, "extraServices: [{name: A, spec: {clusterIP: None}}]", "spec.extraServices[0].name"),
		Entry(nil, "route: {}", "spec.service.ports"),
		Entry(nil, withService+"route: {port: https}", "spec.route.port"),
		Entry(nil, withService+"route: {hosts: ['https://example.com']}", "spec.route.hosts[0]"),
		Entry(nil, withService+"route: {path: api}", "spec.route.path"),
		Entry(nil, withService+"route: {tlsSecretName: Not_Valid}", "spec.route.tlsSecretName"),
		Entry(nil, withService+"route: {gateway: {name: a}, ingressClassName: b}", "spec.route.ingressClassName"),
	)

	DescribeTable("are warned about", func(container, fields, warning string) {
		output := mustPipe(manifest("v2", withContainer(container)+", "+fields), "create", "--dry-run=server")
		if warning == "" {
			Expect(output).NotTo(ContainSubstring("Warning"))
		} else {
			Expect(output).To(ContainSubstring("Warning: " + warning))
		}
	},
		Entry(nil, "", "autoscaling: {maxReplicas: 2}", `spec.autoscaling: container "app" requests no cpu`),
		Entry(nil, "resources: {limits: {cpu: 1}}", "autoscaling: {maxReplicas: 2}", ""),
		Entry(nil, "", "disruptionBudget: {minAvailable: 1}", "spec.disruptionBudget.minAvailable: lets none of 1 pods be evicted"),
		Entry(nil, "", "disruptionBudget: {maxUnavailable: 0%}", "spec.disruptionBudget.maxUnavailable: lets no pod be evicted"),
		Entry(nil, "", "disruptionBudget: {}", ""),
	)
})
