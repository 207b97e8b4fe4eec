package main

import (
	"fmt"
	"strings"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// webPods is a template for the Atom "web".
const webPods = `template: {spec: {containers: [{name: app, image: "app:1"}]}}`

// onlyCronJobs is the spec of an Atom that has no workload.
const onlyCronJobs = `cronJobs: [{name: backup, spec: {schedule: "@daily",
	jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: "app:1"}]}}}}}}]`

func applyWeb(spec string) { GinkgoHelper(); pipeToKubectl(web(spec), "apply") }

// polled reads a field for Eventually.
func polled(objects, path string) func() (string, error) {
	return func() (string, error) { return env.Kubectl(ctx, namespace, "get", objects, "-o=jsonpath="+path) }
}

var _ = Describe("An edit", func() {
	const image = "{.spec.deployment.template.spec.containers[0].image}"

	BeforeEach(func() { applyWeb("deployment: {" + webPods + "}") })

	It("changes nothing else, and says when it changes nothing", func() {
		Expect(plugin("set", "image", "atom/web", "app:2")).To(Equal(result{Stdout: "atom.apps.atom/web image updated\n"}))
		Expect(get("atom/web", "{.spec}")).To(MatchYAML(`deployment: {template: {spec: {containers: [{name: app, image: "app:2"}]}}}`))
		Expect(plugin("set", "image", "web", "app:2")).To(Equal(result{Stdout: "atom.apps.atom/web unchanged\n"}))
		Expect(mustRun("set", "image", "web", "app:2", "-o=name")).To(Equal("atom.apps.atom/web\n"))
	})

	It("stores nothing in a dry run, or with a wrong flag", func() {
		Expect(mustRun("set", "image", "web", "app:2", "--dry-run=client")).To(Equal("atom.apps.atom/web image updated (dry run)\n"))
		Expect(mustRun("set", "image", "web", "app:1", "--dry-run=server")).To(Equal("atom.apps.atom/web unchanged (server dry run)\n"))
		Expect(mustRun("set", "image", "web", "app:2", "--dry-run=server", "-o=jsonpath="+image)).To(Equal("app:2"))
		Expect(mustRun("set", "image", "web", "app:2", "--dry-run=client", "-o=yaml")).To(And(ContainSubstring("image: app:2"), Not(ContainSubstring("resources"))))
		Expect(plugin("set", "image", "web", "app:2", "--dry-run=maybe")).To(failWith("Invalid dry-run value"))
		Expect(plugin("set", "image", "web", "app:2", "-o=xml")).To(failWith(`output format "xml"`))
		Expect(get("atom/web", image)).To(Equal("app:1"))
	})

	It("is checked by the cluster, in a dry run on the server too", func() {
		Expect(plugin("scale", "web", "11", "--dry-run=server")).To(failWith("spec.deployment.replicas"))
		Expect(plugin("scale", "web", "2", "--as=stranger")).To(failWith("forbidden"))
		Expect(plugin("scale", "shop", "2")).To(failWith(`has no Atom "shop"`))
	})

	It("loses none of several that are made at once", func() {
		var edits sync.WaitGroup
		for i := range 4 {
			edits.Go(func() {
				defer GinkgoRecover()
				mustRun("set", "env", "web", fmt.Sprintf("V%d=a", i))
			})
		}
		edits.Wait()
		Expect(get("atom/web", "{..env[*].value}")).To(Equal("a a a a"))
	})

	It("warns that a GitOps tool will undo it", func() {
		kubectl("label", "atom/web", "helm.toolkit.fluxcd.io/name=web", "app.kubernetes.io/managed-by=Helm")
		Expect(plugin("scale", "web", "2")).To(Equal(result{
			Stdout: "atom.apps.atom/web scaled\n",
			Stderr: "Warning: Flux manages web, and will undo this edit at the next sync; make it in the repository that it syncs\n",
		}))
	})
})

var _ = DescribeTable("Wrong arguments to an edit get one line",
	func(text string, args ...string) { Expect(plugin(args...)).To(failWith(text)) },
	Entry(nil, "usage: kubectl atom restart NAME", "restart"),
	Entry(nil, `unknown command "imgae"`, "set", "imgae", "web"),
	Entry(nil, "usage: kubectl atom set image NAME", "set", "image", "web"),
	Entry(nil, `"app=" is neither`, "set", "image", "web", "app="),
	Entry(nil, "two images are given for container app", "set", "image", "web", "app=a", "app=b"),
	Entry(nil, "unknown environment variable: A", "set", "env", "web", "A"),
	Entry(nil, "give the number of pods once", "scale", "web"),
	Entry(nil, "give the number of pods once", "scale", "web", "1", "--replicas=2"),
	Entry(nil, `"-1" is not a number of pods`, "scale", "web", "--replicas=-1"),
	Entry(nil, "must be json or yaml", "version", "-o=wide"),
)

var _ = It("An edit refuses a StatefulSet that it cannot read", func() {
	withoutAdmission()
	Eventually(env.Pipe).WithArguments(ctx, namespace, web("statefulSet: {newer: 1, "+webPods+"}"), "apply").Should(ContainSubstring("created"))
	Expect(plugin("set", "image", "web", "app:2")).To(failWith("cannot read web: spec.statefulSet.newer"))
})

// withoutAdmission has the validating webhook pass over the spec's namespace, once the API server has noticed.
func withoutAdmission() {
	GinkgoHelper()
	configuration := strings.TrimSpace(kubectl("get", "validatingwebhookconfigurations", "-o=name"))
	patch := func(selector string) {
		kubectl("patch", configuration, "-p", `{"webhooks": [{"name": "vatom.kb.io", "namespaceSelector": `+selector+`}]}`)
	}
	patch(`{"matchExpressions": [{"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": ["` + namespace + `"]}]}`)
	DeferCleanup(patch, "null")
}
