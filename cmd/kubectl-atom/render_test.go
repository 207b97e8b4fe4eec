package main

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// wholeWeb has config, of which the pods read a copy, and a CronJob in the short form.
const wholeWeb = `deployment: {replicas: 2, template: {metadata: {labels: {app: web}},
	spec: {containers: [{name: app, image: "app:1", envFrom: [{configMapRef: {name: settings}}]}]}}},
	service: {ports: [{port: 80}]}, serviceAccount: {}, configMaps: [{name: settings, data: {SIZE: small}}],
	cronJobs: [{name: report, schedule: "@yearly", command: [report]}]`

var _ = Describe("render", func() {
	It("prints, with no cluster, what the operator makes", func() {
		ran := pipeToPlugin(web(wholeWeb), "render", "-f", "-", "--kubeconfig=none")
		Expect(ran).To(HaveField("Code", 0))
		runWeb(wholeWeb)
		Expect(strings.Fields(pipeToKubectl(ran.Stdout, "get", "-o=name"))).To(HaveLen(6))
		before := snapshot(ran.Stdout)
		pipeToKubectl(ran.Stdout, "apply", "--server-side")
		Expect(snapshot(ran.Stdout)).To(Equal(before))
	})

	It("passes no misspelt Atom through", func() {
		Expect(pipeToPlugin(strings.Replace(web(wholeWeb), "Atom", "atom", 1), "render", "-f", "-")).To(failWith("kind: Unsupported value"))
		Expect(pipeToPlugin(strings.Replace(web(wholeWeb), "web", "Web_App", 1), "render", "-f", "-")).To(failWith("metadata.name: Invalid value"))
	})

	It("reads v1 too", func() {
		Expect(mustRun("render", "-f", "../../config/samples/apps_v1_atom.yaml")).To(And(ContainSubstring("kind: Deployment"), ContainSubstring("kind: Service")))
	})

	DescribeTable("names the field of an Atom that would be refused", func(spec, text string) {
		Expect(pipeToPlugin(web(spec), "render", "-f", "-")).To(failWith("stdin: document 1 (Atom/web): " + text))
	},
		Entry("no workload", "", "spec.deployment.template.spec.containers: Required"),
		Entry("a typo where the CRD has no schema", "statefulSet: {replica: 1}", "spec.statefulSet.replica: Forbidden"),
		Entry("a route to nothing", wholeWeb+", route: {port: 81}", "spec.route.port"),
	)
})
