//go:build e2e

package e2e_test

import (
	"os/exec"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
)

// These share an operator and nothing else, so each can run alone.
var _ = Describe("The operator", Ordered, ContinueOnFailure, Label("integration"), func() {
	BeforeAll(func() {
		putPluginOnPath()
		DeferCleanup(func() { mustMake("undeploy", "uninstall", "FORCE=true") })
		current.deploy()
	})

	Context("with Prometheus", Label("prometheus"), func() {
		It("is scraped, and has an alert fire while an Atom is Stalled", alertThroughPrometheus)
	})

	Context("with Helm", Label("helm"), func() {
		It("runs a chart's Atom through install, upgrade, rollback and uninstall", releaseThroughHelm)
		It("takes over a running release, and gives it back in a rollback, with no restart", moveHelmRelease)
	})

	Context("with Flux", Label("flux"), func() {
		It("takes over a running app and gives it back with no restart, is waited for, and has a rollback reported", releaseThroughFlux)
	})

	Context("with an autoscaler", Label("autoscaler"), func() {
		It("lets load scale Atoms up and down, during canaries too", scaleUnderLoad)
	})
})

// runInBackground runs a program until the calling node's scope ends. What it logs is shown if the spec fails.
func runInBackground(program string, args ...string) *gexec.Session {
	GinkgoHelper()
	session, err := gexec.Start(exec.CommandContext(ctx, program, args...), nil, nil)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(func() {
		session.Kill().Wait()
		if CurrentSpecReport().Failed() {
			GinkgoWriter.Printf("%s logged:\n%s", program, session.Err.Contents())
		}
	})
	return session
}

// importRendered is the first step of the recipe in docs/gitops.md. It returns the Atoms for what a command prints.
func (s scope) importRendered(command ...string) string {
	GinkgoHelper()
	atoms := GinkgoT().TempDir() + "/atoms.yaml"
	remarks := must(try(must(try("", command[0], command[1:]...)), "sh", "-c", `kubectl atom import -n "$0" -f - >"$1"`, s.namespace, atoms))
	Expect(remarks).To(ContainSubstring("Atoms: 1, which hold 3 of 3 objects"))
	// As for diff, 1 means that something differs.
	Expect(try("", "sh", "-c", `kubectl atom diff -n "$0" -f "$1" || [ $? = 1 ]`, s.namespace, atoms)).To(HaveSuffix("no pod would restart"))
	return strings.Replace(must(try("", "cat", atoms)), "\nspec:\n", "\nspec:\n  deletionPolicy: Orphan\n", 1)
}

func withoutAdoptAnnotation(atoms string) string {
	GinkgoHelper()
	const annotation = "  annotations:\n    apps.atom/adopt: \"true\"\n"
	Expect(atoms).To(ContainSubstring(annotation))
	return strings.Replace(atoms, annotation, "", 1)
}

// appIdentity changes if one of the objects, or a pod that the selector matches, is replaced, or a container restarts.
func (s scope) appIdentity(pods string, objects ...string) string {
	GinkgoHelper()
	return s.podIdentity(pods) + s.kubectl(append([]string{"get", "-o=jsonpath= {.items[*].metadata.uid} {..deletionTimestamp}"}, objects...)...)
}

// atomReason returns a poller of why an Atom is Ready or not. It is empty while the status is of an earlier spec.
func (s scope) atomReason(name string) func() (string, error) {
	return s.poll("get", "atom", name, `-o=go-template={{if eq .metadata.generation .status.observedGeneration}}`+
		`{{range .status.conditions}}{{if eq .type "Ready"}}{{.reason}}{{end}}{{end}}{{end}}`)
}

// expectNoRepairs checks that the operator has undone no one's edit. An Atom is Contested only after several repairs.
func (s scope) expectNoRepairs() {
	GinkgoHelper()
	Expect(s.kubectl("get", "events", "--field-selector=involvedObject.kind=Atom", `-o=jsonpath={range .items[*]}{.reason}: {.message}{"\n"}{end}`)).
		To(And(Not(BeEmpty()), Not(MatchRegexp(`Repaired|Contested`))))
}
