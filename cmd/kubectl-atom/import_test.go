package main

import (
	"os"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/atom-operator/atom-operator/test/harness"
)

const (
	shop = "testdata/shop.yaml"
	// asAdmin is for HTTPRoutes, which the role "edit" does not cover.
	asAdmin = "--as="
)

// runShop applies the sample as plain objects, and waits for its pods.
func runShop(flags ...string) {
	GinkgoHelper()
	serveHTTPRoutes()
	kubectl(append([]string{"apply", "-f", shop}, flags...)...)
	kubectl("rollout", "status", "deployment/shop")
}

func serveHTTPRoutes() {
	GinkgoHelper()
	kubectl("apply", "--server-side", "-f", harness.GatewayCRD(ctx, "httproutes"))
	// `kubectl wait` fails on a CRD that has no conditions yet.
	Eventually(func() (string, error) { return env.Kubectl(ctx, namespace, "get", "httproutes", "-o=name") }).Should(BeEmpty())
}

// snapshot has a line for the identity and content of each object of a manifest, and for each pod.
func snapshot(manifest string) []string {
	GinkgoHelper()
	const path = `-o=jsonpath={range .items[*]}{.kind} {.metadata.uid} {.spec} {.data}{"\n"}{end}`
	return strings.Split(pipeToKubectl(manifest, "get", path)+kubectl("get", "pods", path), "\n")
}

func shopText() string {
	GinkgoHelper()
	text, err := os.ReadFile(shop)
	Expect(err).NotTo(HaveOccurred())
	return string(text)
}

var _ = Describe("import", func() {
	DescribeTable("gives the same from a namespace as from the files, and adopts with no change", func(flag string) {
		runShop(flag)
		kubectl("rollout", "restart", "deployment/shop")
		kubectl("annotate", "--field-manager=mesh", "service/shop", "mesh=on")
		kubectl("set", "env", "--field-manager=mesh", "deployment/shop", "INJECTED=1")
		kubectl("rollout", "status", "deployment/shop")
		Eventually(func() []string { return strings.Fields(kubectl("get", "pods", "-o=name")) }).Should(HaveLen(3))
		before := snapshot(shopText())

		fromFiles, live := mustRun("import", "-f", shop), mustRun("import", "--all", asAdmin)
		Expect(strings.Split(live, "---\n")).To(HaveExactElements(
			strings.Split(fromFiles, "---\n")[0], strings.Split(fromFiles, "---\n")[1], ContainSubstring("name: shared")))
		Expect(pipeToPlugin(live, "diff", "-f", "-", asAdmin)).To(And(HaveField("Code", 1), HaveField("Stdout", And(
			ContainSubstring("# Atom/shop: no pod would restart"), Not(MatchRegexp(`(?m)^-[^-]`))))))

		pipeToKubectl(live, "apply")
		kubectl("wait", "atom/shop", "--for=condition=Ready")
		Eventually(func() []string {
			return strings.Fields(kubectl("get", "-f", shop, "-o=jsonpath={.items[*].metadata.labels.apps\\.atom/name}"))
		}).Should(HaveLen(13))
		Expect(snapshot(shopText())).To(Equal(before))
		Expect(pipeToPlugin(live, "diff", "-f", "-", asAdmin)).To(And(HaveField("Code", 0), HaveField("Stdout", "")))
		Expect(mustRun("import", "--all", asAdmin)).NotTo(ContainSubstring("kind: Atom"))
		Expect(plugin("import", "deploy/shop")).To(failWith("Deployment/shop belongs to Atom/shop"))
	},
		Entry("applied client-side", "--server-side=false"),
		Entry("applied server-side", "--server-side=true"),
	)

	It("takes one workload with what it uses, keeps edits by hand, and says what the user may not read", func() {
		runShop()
		kubectl("set", "image", "deployment/shop", "app=shop:2")
		kubectl("create", "secret", "generic", "key", "--from-literal=password=hidden")
		ran := plugin("import", "deployment.apps", "shop")
		Expect(ran.Stdout).To(And(ContainSubstring("image: shop:2"), ContainSubstring("name: report"), ContainSubstring("REGION"),
			Not(ContainSubstring("db:1")), Not(ContainSubstring("password"))))
		Expect(ran.Stderr).To(And(ContainSubstring("may not list httproutes"), ContainSubstring("shared by Deployment/shop and StatefulSet/db")))
	})

	It("prints what passes through so that applying it changes nothing", func() {
		const twice = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 1, selector: {matchLabels: {app: web}},
			template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app, env: [{name: A, value: a}, {name: A, value: b}]}]}}}}`
		pipeToKubectl(twice, "apply")
		kubectl("patch", "deployment/web", "--field-manager=scaler", `--patch={"spec":{"replicas":0}}`)
		before, ran := get("deployment/web", "{.spec}"), plugin("import", "--all")
		Expect(ran.Stderr).To(ContainSubstring(`duplicate entries for key [name="A"]`))
		pipeToKubectl(ran.Stdout, "apply")
		Expect(get("deployment/web", "{.spec}")).To(Equal(before))
	})

	It("cleans what kubectl get has printed", func() {
		runShop()
		ran := pipeToPlugin(kubectl("get", "deployments,replicasets,services", "-o=yaml"), "import", "-f", "-", "-o=json")
		Expect(ran.Stdout).To(And(ContainSubstring(`"kind": "Atom"`), Not(MatchRegexp(`"(uid|status|dnsPolicy|clusterIPs|ipFamilies)"|last-applied`))))
		Expect(ran.Stderr).To(ContainSubstring("is left out: Deployment/shop makes it"))
	})

	DescribeTable("refuses", func(stdin, text string, args ...string) {
		Expect(pipeToPlugin(stdin, append([]string{"import"}, args...)...)).To(failWith(text))
	},
		Entry("no source", "", "give one of"),
		Entry("two sources", "", "give one of", "--all", "deployment/a"),
		Entry("another kind", "", `"service/a" is none of`, "service/a"),
		Entry("no such namespace", "", "does not exist", "--all", "-n=none", asAdmin),
		Entry("a workload that is not there", "", "there is no StatefulSet/a", "sts/a"),
		Entry("a bad document after good ones", "{apiVersion: v1, kind: Service, metadata: {name: \"a\\e\"}, spec: {port: 1}}",
			`stdin: document 1 (Service/a\x1b): spec.port`, "-f", shop, "-f", "-"),
	)
})
