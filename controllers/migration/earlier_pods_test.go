package migration_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/envtest/komega"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers"
	"github.com/atom-operator/atom-operator/hack/localcluster"
	"github.com/atom-operator/atom-operator/test/harness"
)

// newNamespace is for specs that must leave no Atom, since the migration's count them.
func newNamespace() string {
	name := env.NewNamespace(ctx)
	DeferCleanup(func() { Expect(env.Kubectl(ctx, name, "delete", "atoms", "--all")).Error().NotTo(HaveOccurred()) })
	return name
}

func atomManifest(name, fields string) string {
	return fmt.Sprintf(`{apiVersion: apps.atom/v2, kind: Atom, metadata: {name: %s}, spec: {service: {ports: [{port: 80}]},
		deployment: {replicas: 0, template: {spec: {containers: [{name: app, image: app}]}}}, %s}}`, name, fields)
}

// The end-to-end suite runs the real releases. Here their pod is a stand-in, and an operator that looks elsewhere admits in its place.
var _ = Describe("While a pod of an earlier release is left, the operator", func() {
	const system = localcluster.OperatorNamespace
	var namespace string
	record := &corev1.ConfigMap{ObjectMeta: harness.Named(system, "atom-operator-upgrade")}
	upgrading := func(o *controllers.Options) { o.EarlierPods, o.MigrationDelay = "earlier", 0 }
	apply := func(name, fields string) error {
		_, err := env.Pipe(ctx, namespace, "---\n"+atomManifest(name, fields), "apply")
		return err
	}
	startEarlierPod := func(variable string) (end func()) {
		Expect(env.Pipe(ctx, system, `---
			{apiVersion: v1, kind: Pod, metadata: {name: earlier, labels: {earlier: "yes"}}, spec: {containers: [{name: manager, image: manager,
			env: [{name: `+variable+`}], securityContext: {runAsNonRoot: true, allowPrivilegeEscalation: false, capabilities: {drop: [ALL]},
			seccompProfile: {type: RuntimeDefault}}}]}}`, "create")).Error().NotTo(HaveOccurred())
		return func() {
			Expect(env.Delete(ctx, &corev1.Pod{ObjectMeta: harness.Named(system, "earlier")})).To(Succeed())
		}
	}

	BeforeEach(func() {
		env.RunOperator(ctx, func(o *controllers.Options) { o.WatchNamespaces = []string{"default"} })
		namespace = newNamespace()
	})

	It("refuses newer fields, and acts on none that were admitted until someone with the rights approves", func() {
		Expect(apply("slipped", "serviceAccount: {}")).To(Succeed())
		Expect(apply("ordinary", "route: {}")).To(Succeed())
		slipped, ordinary := &v2.Atom{ObjectMeta: harness.Named(namespace, "slipped")}, &v2.Atom{ObjectMeta: harness.Named(namespace, "ordinary")}
		writes := env.Writes(namespace + "/serviceaccounts")
		endEarlierPod := startEarlierPod("ATOM_MEMORY_LIMIT")
		env.RunOperator(ctx, upgrading)

		Eventually(harness.Refresh(slipped)).Should(harness.BeStalled(v2.ReasonUnchecked, "spec.serviceAccount"))
		Eventually(harness.Refresh(ordinary)).Should(HaveField("Status.Summary.Status", "Ready"))
		Expect(apply("ordinary", "route: {path: /a}")).To(Succeed())
		Expect(apply("ordinary", "monitor: {port: 80}")).To(harness.FailWith("ServiceUnavailable", "spec.monitor", "upgrade from 0.2.0"))
		env.Grant(ctx, namespace, "dev", "atom-operator-view", "get", "atoms")
		env.Grant(ctx, namespace, "dev", "atom-operator-edit", "patch", "atoms")
		Expect(env.Kubectl(ctx, namespace, "patch", "atom/ordinary", "--as=dev", "--type=merge",
			`-p={"metadata":{"annotations":{"apps.atom/unchecked":""}},"spec":{"route":{"path":"/b"}}}`)).Error().To(harness.FailWith(`"dev" may not create it`))

		By("finishing, although no replica saw the pod go")
		env.StopOperator()
		endEarlierPod()
		env.RunOperator(ctx, upgrading)
		Eventually(komega.Get(record)).Should(harness.BeGone())
		Expect(harness.Refresh(slipped)()).To(HaveField("Annotations", HaveKeyWithValue(v2.UncheckedAnnotation, "spec.serviceAccount")))
		Eventually(apply).WithArguments("ordinary", "configMaps: [{name: a}]").Should(Succeed())

		approve := []string{"annotate", "atom/slipped", v2.UncheckedAnnotation + "-"}
		Expect(env.Kubectl(ctx, namespace, append(approve, "--as=dev")...)).Error().To(harness.FailWith("spec.serviceAccount", `"dev" may not create it`))
		Expect(env.Kubectl(ctx, namespace, "scale", "atom/slipped", "--replicas=1", "--as=dev")).Error().NotTo(HaveOccurred())
		Eventually(harness.Refresh(slipped)).Should(And(HaveField("Status.ObservedGeneration", int64(2)), harness.BeStalled(v2.ReasonUnchecked)))
		Expect(writes()).To(BeEmpty())

		Expect(env.Kubectl(ctx, namespace, approve...)).Error().NotTo(HaveOccurred())
		Eventually(komega.Get(&corev1.ServiceAccount{ObjectMeta: harness.Named(namespace, "slipped")})).Should(Succeed())
	})

	It("also marks a route that 0.1.0 admitted, in a namespace that it does not watch and in an Atom that may not grow", func() {
		Expect(apply("slipped", "route: {}")).To(Succeed())
		slipped := &v2.Atom{ObjectMeta: harness.Named(namespace, "slipped")}
		const room = 248<<10 - len("padding"+v2.FieldsAnnotation+`{"spec":{"route":{}}}`)
		harness.Edit(slipped, func() { slipped.Annotations = map[string]string{"padding": strings.Repeat("x", room)} })
		endEarlierPod := startEarlierPod("ATOM_NAMESPACE")
		env.RunOperator(ctx, upgrading, func(o *controllers.Options) { o.WatchNamespaces = []string{"default"} })
		endEarlierPod()
		Eventually(komega.Get(record)).Should(harness.BeGone())
		Expect(komega.Get(slipped)()).To(Succeed())
		Expect(slipped.Annotations[v2.UncheckedAnnotation]).To(Equal("spec.route"))
	})
})
