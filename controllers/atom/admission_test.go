package atom_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest/komega"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers"
	"github.com/atom-operator/atom-operator/test/harness"
)

func withReplicas(replicas int) string {
	return strings.Replace(withContainer(""), "{template", fmt.Sprintf("{replicas: %d, template", replicas), 1)
}

var _ = Describe("Admission", func() {
	DescribeTable("holds the replica limit", func(version string) {
		_, err := pipe(manifest(version, withReplicas(12)), "apply")
		Expect(err).To(harness.FailWith("vatom.kb.io", "replicas too many error", "12", "10"))

		mustPipe(manifest(version, withContainer("")), "apply")
		_, err = env.Kubectl(ctx, namespace, "scale", "atoms."+version+".apps.atom/web", "--replicas=11")
		Expect(err).To(harness.FailWith("replicas too many error", "11", "10"))
		mustPipe(manifest(version, withReplicas(10)), "apply", "--dry-run=server")
	},
		Entry("in v1", "v1"),
		Entry("in v2", "v2"),
	)

	It("lets an Atom over a lowered limit shrink, but not grow", func() {
		mustPipe(manifest("v2", withReplicas(5)), "apply")
		env.RunOperatorForSpec(ctx, func(o *controllers.Options) { o.MaxReplicas = 2 })
		kubectl("label", "atom/web", "team=a")
		kubectl("scale", "atom/web", "--replicas=4")
		mustPipe(manifest("v2", withReplicas(3)), "apply")
		_, err := pipe(manifest("v2", withReplicas(4)), "apply")
		Expect(err).To(harness.FailWith("replicas too many error"))
	})

	DescribeTable("refuses, naming the Atom's field,", func(spec string, texts ...string) {
		_, err := pipe(manifest("v2", spec), "apply")
		Expect(err).To(harness.FailWith(texts...))
	},
		Entry("no containers", "deployment: {template: {spec: {containers: []}}}", "spec.deployment.template.spec.containers: Required"),
		Entry("no pod spec", "deployment: {template: {}}", "spec.deployment.template.spec.containers: Required"),
		Entry("negative replicas", withReplicas(-1), "spec.deployment.replicas"),
		Entry("a missing volume", withContainer("volumeMounts: [{name: gone, mountPath: /a}]"), "spec.deployment.template.spec.containers[0].volumeMounts[0].name"),
		Entry("a duplicate variable", withContainer("env: [{name: A}, {name: A}]"), "containers[0].env[1]: Duplicate value", `"A"`),
		Entry("a duplicate port", withContainer("ports: [{containerPort: 80}, {containerPort: 80}]"), "containers[0].ports[1]: Duplicate value"),
		Entry("a misspelt Service type", withContainer("")+", service: {type: nodeport, ports: [{port: 80}]}", "spec.service.type", "NodePort"),
		Entry("a node port on a ClusterIP Service", withContainer("")+", service: {ports: [{port: 80, nodePort: 30003}]}", "spec.service.ports[0].nodePort"),
		Entry("a child's bad label", withContainer("")+", deploymentMetadata: {labels: {a: 'b c'}}", "spec.deploymentMetadata.labels"),
		Entry("the operator's label", withContainer("")+", deploymentMetadata: {labels: {apps.atom/name: x}}", "spec.deploymentMetadata.labels[apps.atom/name]"),
	)

	It("refuses a name that no Service may have, only if there is a Service", func() {
		atom.Name = "app-v0.1"
		Expect(env.Create(ctx, atom)).To(harness.FailWith("metadata.name", "the Service is named after the Atom"))
		atom.Spec.Service = nil
		Expect(env.Create(ctx, atom)).To(Succeed())
	})

	It("refuses a changed selector", func() {
		run()
		Eventually(komega.Update(atom, func() { atom.Spec.Deployment.Selector.MatchLabels["app"] = "other" })).
			Should(harness.FailWith("spec.deployment.selector", "immutable"))
	})

	It("explains a template that leaves a defaulted selector", func() {
		atom.Spec.Deployment.Selector, atom.Spec.Deployment.Template.Labels = nil, map[string]string{"version": "1"}
		run()
		Eventually(komega.Update(atom, func() { atom.Spec.Deployment.Template.Labels["version"] = "2" })).Should(harness.FailWith("the selector is version=1"))
	})

	It("lets an Atom without replicas be scaled down from over the limit", func() {
		atom.Spec.Deployment.Replicas = nil
		run()
		kubectl("scale", "deployment/web", "--replicas=12")
		awaitReady()
		kubectl("scale", "atom/web", "--replicas=11")
	})

	It("refuses a node port that is taken, but not by the Atom itself", func() {
		atom.Spec.Service.Ports[0].NodePort = 30004
		other := atom.DeepCopy()
		other.Name = "other"
		run()
		Expect(env.Create(ctx, other)).To(harness.FailWith("spec.service.ports[0].nodePort", "already allocated"))
		harness.Edit(atom, func() { atom.Spec.Service.Ports[0].Port = 81 })
	})

	It("refuses what a policy on the keys of labels would", func() {
		atom.Name = "strict"
		create := func() error { return env.Create(ctx, atom.DeepCopy(), client.DryRunAll) }
		env.ForbidUnless(ctx, fmt.Sprintf("!(%q in object.metadata.labels)", v2.DigestLabel), "apps", "deployments", atom.Name, create)
		Expect(create()).To(harness.FailWith("spec.deployment"))
	})

	It("refuses a switch that is neither true nor false", func() {
		atom.Annotations = map[string]string{v2.PausedAnnotation: "yes"}
		Expect(env.Create(ctx, atom)).To(harness.FailWith("metadata.annotations[apps.atom/paused]", `"true", "false"`))
	})

	It("passes on Pod Security warnings", func() {
		kubectl("label", "namespace", namespace, "pod-security.kubernetes.io/warn=restricted")
		Expect(mustPipe(manifest("v1", withContainer("")), "apply")).To(ContainSubstring("Warning: spec.deployment: would violate PodSecurity"))
	})

	It("warns about a target port that no container has", func() {
		spec := withContainer("ports: [{name: http, containerPort: 80}]") +
			", service: {ports: [{name: a, port: 80, targetPort: http}, {name: b, port: 81, targetPort: htpt}]}"
		Expect(mustPipe(manifest("v2", spec), "apply")).To(Equal(
			"Warning: spec.service.ports[1].targetPort: no container has a port named \"htpt\"\natom.apps.atom/web created\n"))
	})

	It("warns about a namespace that is not watched, and does nothing there", func() {
		unwatched := env.NewNamespace(ctx)
		env.RunOperatorForSpec(ctx, func(o *controllers.Options) { o.WatchNamespaces = []string{"default", namespace} })
		writes := env.Writes(unwatched)
		Expect(env.Pipe(ctx, unwatched, manifest("v2", withContainer("")), "apply")).To(ContainSubstring("does not watch %q", unwatched))
		run()
		Expect(writes()).To(BeEmpty())
	})
})
