package atom_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/envtest/komega"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/test/harness"
)

func withFieldsAnnotation(version, value string) string {
	return strings.Replace(manifest(version, withContainer("")), "{name: web}", fmt.Sprintf("{name: web, annotations: {%s: '%s'}}", v2.FieldsAnnotation, value), 1)
}

// piping is for kubectl replace, which reads and then writes, and fails if the status is written in between.
func piping(manifest string, args ...string) func() error {
	return func() error {
		_, err := pipe(manifest, args...)
		if err != nil && !strings.Contains(err.Error(), "the object has been modified") {
			return StopTrying("kubectl failed").Wrap(err)
		}
		return err
	}
}

var _ = Describe("An Atom written as v2", func() {
	const v2Fields = `, upgradeable: true, deploymentMetadata: {labels: {team: a}}, reloadOnChange: true, autoscaling: {maxReplicas: 3},
		disruptionBudget: {}, service: {ports: [{port: 80}]}, extraServices: [{name: b, spec: {clusterIP: None}}], route: {hosts: [example.com]}`
	keepItsV2Fields := And(
		HaveField("Spec.ReloadOnChange", true),
		HaveField("Spec.Autoscaling", Equal(&v2.Autoscaling{MaxReplicas: 3})),
		HaveField("Spec.DisruptionBudget", Equal(&v2.DisruptionBudget{})),
		HaveField("Spec.ExtraServices", ConsistOf(HaveField("Name", "b"))),
		HaveField("Spec.Route.Hosts", ConsistOf("example.com")),
		HaveField("Spec.Upgradeable", true),
		HaveField("Spec.DeploymentMetadata.Labels", HaveKeyWithValue("team", "a")),
		HaveField("Annotations", Not(HaveKey(v2.FieldsAnnotation))),
	)

	DescribeTable("keeps its v2 fields when a v1 client uses", func(create []string, update ...string) {
		mustPipe(manifest("v2", withContainer("")+v2Fields), create...)
		awaitReady()
		Eventually(piping(manifest("v1", withContainer("args: [edited]")+", service: {ports: [{port: 80}]}"), update...)).Should(Succeed())
		Expect(harness.Refresh(atom)()).To(keepItsV2Fields)
		Expect(container(&atom.Spec.Deployment).Args).To(ConsistOf("edited"))
	},
		Entry("client-side apply", []string{"apply"}, "apply"),
		Entry("server-side apply", []string{"apply", "--server-side"}, "apply", "--server-side"),
		Entry("replace", []string{"create"}, "replace"),
	)

	It("keeps them when a v1 client clears its annotations or scales it", func() {
		mustPipe(manifest("v2", withContainer("")+v2Fields), "create")
		asV1 := &v1.Atom{ObjectMeta: atom.ObjectMeta}
		harness.Edit(asV1, func() { asV1.Annotations = nil })
		kubectl("scale", "atoms.v1.apps.atom/web", "--replicas=0")
		Expect(harness.Refresh(atom)()).To(keepItsV2Fields)
	})

	It("loses them when a v2 client removes them", func() {
		atom.Spec.Upgradeable = true
		run()
		harness.Edit(atom, func() { atom.Spec.Upgradeable = false })
		Expect(harness.Refresh(&v1.Atom{ObjectMeta: atom.ObjectMeta})()).To(HaveField("Annotations", BeEmpty()))
		Expect(harness.Refresh(atom)()).To(HaveField("Spec.Upgradeable", false))
	})

	It("keeps the user's text in both versions", func() {
		mustPipe(manifest("v2", withContainer("resources: {limits: {cpu: 1000m, memory: 1024Mi}, requests: {cpu: 0.5}}")), "apply")
		awaitReady()
		for _, version := range []string{"v1", "v2"} {
			Expect(kubectl("get", "atoms."+version+".apps.atom/web", "-o=jsonpath={.spec..resources}")).
				To(MatchJSON(`{"limits":{"cpu":"1000m","memory":"1024Mi"},"requests":{"cpu":0.5}}`))
		}
	})

	It("must leave room for its v1 form", func() {
		half := map[string]string{"big": strings.Repeat("x", 130<<10)}
		atom.Spec.ServiceMetadata = &v2.ChildMetadata{Annotations: half}
		run()
		Eventually(komega.Update(atom, func() { atom.Annotations = half })).Should(And(beForbidden, harness.FailWith("metadata.annotations", "the limit is 253952")))
	})
})

var _ = Describe("The annotation that carries v2's fields", func() {
	It("restores them from a v1 backup", func() {
		mustPipe(withFieldsAnnotation("v1", `{"spec":{"deploymentMetadata":{"labels":{"team":"a"}}}}`), "create")
		awaitReady()
		Expect(deployment.Labels).To(HaveKey("team"))
	})

	DescribeTable("is no way round validation", func(version, value, text string) {
		_, err := pipe(withFieldsAnnotation(version, value), "create")
		Expect(err).To(harness.FailWith(text))
	},
		Entry("not JSON", "v1", `{`, "metadata.annotations[apps.atom/v2-fields]"),
		Entry("a wrong type", "v1", `{"spec":{"upgradeable":"yes"}}`, "upgradeable"),
		Entry("an unknown field", "v1", `{"spec":{"fromTheFuture":1}}`, "spec.fromTheFuture"),
		Entry("a field that v1 has", "v1", `{"spec":{"deployment":{"replicas":99}}}`, `"spec.deployment" does not belong here`),
		Entry("an invalid label", "v1", `{"spec":{"deploymentMetadata":{"labels":{"a":"b c"}}}}`, "spec.deploymentMetadata.labels"),
		Entry("too many replicas", "v1", `{"spec":{"autoscaling":{"maxReplicas":99}}}`, "spec.autoscaling.maxReplicas: replicas too many"),
		Entry("no maximum", "v1", `{"spec":{"autoscaling":{}}}`, "spec.autoscaling.maxReplicas"),
		Entry("a name twice", "v1", `{"spec":{"extraServices":[{"name":"a","spec":{}},{"name":"a","spec":{}}]}}`, "spec.extraServices[1].name: Duplicate"),
		Entry("in v2", "v2", `{"spec":{"upgradeable":true}}`, "belongs to v1"),
	)
})

var _ = Describe("Server-side apply in two versions", func() {
	const (
		served = ", service: {ports: [{port: 80}]}"
		routed = served + ", upgradeable: true, route: {hosts: [example.com]}"
	)
	apply := func(version, spec string) {
		GinkgoHelper()
		mustPipe(strings.Replace(manifest(version, withContainer("")+spec), "{name: web}", "{name: web, labels: {a: b}}", 1), "apply", "--server-side")
	}

	DescribeTable("takes one manifest in both", func(first, second string) {
		apply(first, "")
		apply(second, "")
		Expect(harness.Refresh(atom)()).To(HaveField("Labels", HaveKey("a")))
	}, Entry(nil, "v1", "v2"), Entry(nil, "v2", "v1"))

	DescribeTable("removes a v2 field that the manifest drops, after a v1 client has", func(write func()) {
		apply("v2", routed)
		write()
		Expect(harness.Refresh(atom)()).To(HaveField("Spec.Route", Not(BeNil())))
		apply("v2", served+", upgradeable: true")
		Expect(harness.Refresh(atom)()).To(And(HaveField("Spec.Route", BeNil()), HaveField("Spec.Upgradeable", true)))
	},
		Entry("labelled it", func() { kubectl("label", "atoms.v1.apps.atom/web", "c=d") }),
		Entry("scaled it", func() {
			// kubectl scale uses v2 whatever it is told, and a patch needs a count to change.
			kubectl("scale", "atom/web", "--replicas=0")
			kubectl("patch", "atoms.v1.apps.atom/web", "--subresource=scale", "--type=merge", `-p={"spec":{"replicas":1}}`)
		}),
		Entry("written its status", func() {
			const condition = `{type: Audited, status: "True", reason: Audited, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}`
			mustPipe("apiVersion: apps.atom/v1\nkind: Atom\nmetadata: {name: web}\nstatus: {conditions: ["+condition+"]}",
				"apply", "--server-side", "--subresource=status", "--field-manager=auditor")
		}),
		Entry("replaced it", func() { Eventually(piping(manifest("v1", withContainer("")+served), "replace")).Should(Succeed()) }),
		Entry("applied it", func() { apply("v1", served) }),
		Entry("applied the annotation", func() {
			annotated := withFieldsAnnotation("v1", `{"spec":{"route":{"path":"/a"}}}`)
			mustPipe(strings.Replace(annotated, "spec: {", "spec: {service: {ports: [{port: 80}]}, ", 1), "apply", "--server-side")
		}),
	)

	It("removes nothing when a manager resets the managed fields", func() {
		apply("v2", routed)
		kubectl("label", "atoms.v1.apps.atom/web", "c=d")
		kubectl("patch", "atom/web", "--field-manager=kubectl", "--type=merge", `-p={"metadata":{"managedFields":[{}]}}`)
		Expect(harness.Refresh(atom)()).To(HaveField("Spec.Route", Not(BeNil())))
	})

	It("writes nothing when a v1 manifest is applied again", func() {
		apply("v2", routed)
		apply("v1", served)
		awaitReady()
		settled := atom.ResourceVersion
		apply("v1", served)
		Expect(harness.Refresh(atom)()).To(HaveField("ResourceVersion", settled))
	})
})
