//go:build e2e

package e2e_test

import (
	"fmt"
	"regexp"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// upgradeUnderLoad has clients use the nginx Atom and its app while upgrade runs. It has the image built first.
func upgradeUnderLoad(namespace string, image func() string, upgrade func()) {
	GinkgoHelper()
	image()
	whileServing(namespace, map[string]string{"http://nginx-sample": "Welcome to nginx!"}, func() { withoutFailedRequest(namespace, upgrade) })
}

// loggedErrors leaves out status writes that keep losing to the ceaseless writers of withoutFailedRequest.
func loggedErrors() []string {
	GinkgoHelper()
	logs := kubectl("-n", system, "logs", "-l", "control-plane=controller-manager", "--tail=-1")
	Expect(logs).To(ContainSubstring("Serving webhooks"))
	return slices.DeleteFunc(regexp.MustCompile(`(?i).*(error|forbidden).*`).FindAllString(logs, -1),
		regexp.MustCompile(`writing status: .*nginx-sample.*the object has been modified`).MatchString)
}

// smallAtom is one that every release can run, but for the further fields.
func smallAtom(name, fields string) string {
	return fmt.Sprintf(`---
{apiVersion: apps.atom/v2, kind: Atom, metadata: {name: %s}, spec: {service: {ports: [{port: 80}]},
	deployment: {replicas: 1, template: {spec: {terminationGracePeriodSeconds: 0, containers: [{name: nginx, image: "nginx:1.27"}]}}}, %s}}`, name, fields)
}

// slippedAtom gets an account and a route past the pods of a release that does not know those fields.
type slippedAtom struct {
	scope
	route string
}

func (a slippedAtom) create() {
	GinkgoHelper()
	By("slipping new fields past the earlier release, and through its conversion")
	Eventually(tryApply).WithArguments(a.namespace, smallAtom("slipped", "serviceAccount: {}, "+a.route)).Should(ContainSubstring("created"))
	spec := a.poll("get", "atom/slipped", "-o=jsonpath={.spec}")
	before := must(spec())
	a.kubectl("label", "atoms.v1.apps.atom/slipped", "written=as-v1")
	a.waitUntilReady("atom/slipped")
	Expect(spec()).To(And(Equal(before), ContainSubstring("serviceAccount")))
}

func (a slippedAtom) approve() {
	GinkgoHelper()
	privileged := a.poll("get", "serviceaccount/slipped", "ingress/slipped", "--ignore-not-found", "-o=name")
	Eventually(a.poll("get", "atom/slipped", "-o=wide")).Should(MatchRegexp(`1/1 .* Unchecked .*spec.serviceAccount`))
	Expect(privileged()).To(BeEmpty())
	Expect(a.kubectl("get", "atoms", `-o=jsonpath={.items[?(@.metadata.annotations.apps\.atom/unchecked)].metadata.name}`)).To(Equal("slipped"))

	Eventually(a.poll("annotate", "atom/slipped", "apps.atom/unchecked-")).Should(ContainSubstring("annotated"))
	Eventually(privileged).Should(And(ContainSubstring("serviceaccount"), ContainSubstring("ingress")))
	a.kubectl("delete", "atom/slipped")
}

var _ = Describe("Going back to the last release with make deploy", Ordered, Label("integration", "downgrade"), func() {
	const newer = `cronJobs: [{name: %[1]s, schedule: "0 3 * * *", command: ["true"]}],
		ingresses: [{name: %[1]s, spec: {defaultBackend: {service: {name: %[1]s, port: {number: 80}}}}}]`
	var (
		in   scope
		pods func() (string, error)
	)

	BeforeAll(func() {
		DeferCleanup(func() { mustMake("undeploy", "uninstall", "FORCE=true") })
		in = scope{newNamespace("e2e-downgrade")}
		pods = in.poll("get", "pods", "-o=jsonpath={..metadata.uid} {..restartCount}")
		current.deploy()
		startClient(in.namespace)
		runNginx(in.namespace)
		Expect(loggedErrors()).To(BeEmpty())
	})

	It("restarts no pod, and drops the newer fields and their routes unless the Atom is paused", func() {
		for _, name := range []string{"paused", "unpaused"} {
			apply(in.namespace, smallAtom(name, fmt.Sprintf(newer, name)))
		}
		in.waitUntilReady("atoms", "--all")
		in.kubectl("annotate", "atom/paused", "apps.atom/paused=true")
		before := must(pods())

		previous.deploy()
		in.waitUntilReady("atom/nginx-sample", "atom/unpaused")
		Expect(in.kubectl("get", "atoms", "-o=jsonpath={..spec.cronJobs}")).To(BeEmpty())
		Eventually(in.poll("get", "ingresses", "-o=jsonpath={.items[*].metadata.name}")).Should(Equal("paused"))
		in.kubectl("get", "cronjob/paused")
		Expect(pods()).To(Equal(before))
	})

	It("is undone by an upgrade without an outage, which updates the CRD last", func() {
		atoms := populate(in.namespace, 8)
		upgradeUnderLoad(in.namespace, current.image, func() {
			Expect(current.deploy()).To(MatchRegexp(`(?s)successfully rolled out.*atoms.apps.atom configured`))
		})
		atoms.checkMigrated()
		apply(in.namespace, smallAtom("paused", fmt.Sprintf(newer, "paused")))
		in.kubectl("annotate", "atom/paused", "apps.atom/paused-")
		Eventually(in.poll("get", "atom/paused", "-o=jsonpath={.status.summary.status} {.status.cronJobs[*].name}")).Should(Equal("Ready paused"))
		Expect(loggedErrors()).To(BeEmpty())
	})
})
