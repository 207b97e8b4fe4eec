package main

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// richRelease is a spec all over whose template the API server fills in defaults. None may find its way into the Atom.
func richRelease(workload, image, colour string) string {
	return fmt.Sprintf(`serviceAccount: {}, configMaps: [{name: settings, labels: {a: b}, data: {COLOUR: %s}}], %s: {template: {spec: {
		containers: [{name: app, image: %q, envFrom: [{configMapRef: {name: settings}}], ports: [{containerPort: 80}], resources: {limits: {cpu: "0.5"}},
			env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}, {name: CPU, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}],
			readinessProbe: {httpGet: {port: 80}}}],
		securityContext: {}, volumes: [{name: scratch, emptyDir: {}}, {name: labels, downwardAPI: {items: [{path: a, fieldRef: {fieldPath: metadata.labels}}]}},
			{name: token, projected: {sources: [{serviceAccountToken: {path: a}}, {downwardAPI: {items: [{path: b, fieldRef: {fieldPath: metadata.name}}]}}]}}]}}}`,
		colour, workload, image)
}

var _ = Describe("undo", func() {
	DescribeTable("gives back the spec of the release before, config included",
		func(workload string) {
			runWeb(richRelease(workload, "app:1", "blue"))
			first := get("atom/web", "{.spec}")
			Expect(plugin("undo", "web")).To(failWith("nothing to go back to"))
			runWeb(richRelease(workload, "app:2", "green"))

			Expect(plugin("undo", "web")).To(Equal(result{Stdout: "atom.apps.atom/web rolled back\n", Stderr: "Going to revision 1 (app:1)\n"}))
			Expect(get("atom/web", "{.spec}")).To(MatchJSON(first))
			awaitReady()
			Expect(mustRun("history", "web")).To(MatchRegexp(`app:2 +image; config settings \(COLOUR\) .*\n3 .* same as 1 `))

			Expect(mustRun("undo", "web", "--to-revision=2", "--dry-run=server", "-o=jsonpath={.spec..image} {.spec..COLOUR}")).To(Equal("app:2 green"))
			Expect(mustRun("undo", "web", "--to-revision=1")).To(HaveSuffix("unchanged\n"))
			Expect(plugin("undo", "web", "--to-revision=9")).To(failWith("no revision 9; the Atom has 1, 2, 3"))
		},
		Entry("of a Deployment", "deployment"),
		Entry("of a StatefulSet", "statefulSet"),
	)

	It("makes the spec say what runs after a rollback, with no restart", func() {
		rollWebBack()
		template := get("deployment/web", "{.spec.template}")
		Expect(plugin("undo", "web").Stderr).To(Equal("Going to revision 3 (app:1), which is the one that runs\n"))
		awaitReady()
		Expect(get("atom/web", "{.spec.deployment}")).To(MatchYAML("{progressDeadlineSeconds: 2, " + webPods + "}"))
		Expect(get("deployment/web", "{.spec.template}")).To(Equal(template))
	})

	It("takes an imported app back, and leaves the config that it shares alone", func() {
		runShop()
		pipeToKubectl(mustRun("import", "deployment/shop"), "apply")
		awaitReady()
		imported := get("atom/shop", "{.spec}")
		mustRun("set", "image", "shop", "app=shop:2")
		awaitReady()
		mustRun("undo", "shop")
		Expect(get("atom/shop", "{.spec}")).To(MatchJSON(imported))
	})

	It("is refused where a Service would lead nowhere, and prints what to mend", func() {
		const spec = `service: {ports: [{port: %d}]}, deployment: {template: {spec: {containers: [{name: app, image: app, ports: [{containerPort: %[1]d}]}]}}}`
		runWeb(fmt.Sprintf(spec, 80))
		runWeb(fmt.Sprintf(spec, 81))
		Expect(plugin("undo", "web")).To(failWith("spec.service.ports[0] leads to port 81"))
		Expect(plugin("undo", "web", "--dry-run", "-o=yaml")).To(And(
			HaveField("Stdout", ContainSubstring("containerPort: 80")), HaveField("Stderr", HavePrefix("Warning: revision 1 would get no traffic"))))
	})

	It("keeps the present account if the revision's is gone", func() {
		const spec = `serviceAccount: {name: %s}, deployment: {template: {spec: {containers: [{name: app, image: %[1]s}]}}}`
		runWeb(fmt.Sprintf(spec, "old"))
		runWeb(fmt.Sprintf(spec, "new"))
		kubectl("wait", "serviceaccount/old", "--for=delete")
		Expect(plugin("undo", "web").Stderr).To(ContainSubstring("ServiceAccount old is gone"))
		awaitReady()
		Expect(get("deployment/web", "{..image} {..serviceAccountName}")).To(Equal("old new"))
	})
})
