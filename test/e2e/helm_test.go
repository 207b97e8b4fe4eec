//go:build e2e

package e2e_test

import (
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/atom-operator/atom-operator/test/harness"
)

// helmScope runs helm in one namespace.
type helmScope struct{ scope }

func newHelmScope(namespace string) helmScope {
	GinkgoHelper()
	Expect(try("", "helm", "version", "--short")).To(HavePrefix("v4."), "put Helm 4 on PATH")
	h := helmScope{scope{newNamespace(namespace)}}
	startClient(namespace)
	return h
}

func (h helmScope) tryHelm(args ...string) (string, error) {
	By("helm " + strings.Join(args, " "))
	return try("", "helm", append([]string{"-n", h.namespace}, args...)...)
}

func (h helmScope) helm(args ...string) {
	GinkgoHelper()
	must(h.tryHelm(args...))
}

func releaseThroughHelm() {
	const chart = "test/e2e/testdata/chart"
	h := newHelmScope("e2e-helm")
	reason := h.atomReason("greeter")
	// The Atom is asked only once, since --wait must not return before it is Ready.
	expectServing := func(greeting string) {
		GinkgoHelper()
		Expect(reason()).To(Equal("RolledOut"))
		Eventually(fetch(h.namespace, h.url("greeter"))).Should(Equal(greeting))
	}

	h.helm("install", "greeter", chart, "--wait")
	expectServing("hello")
	h.helm("upgrade", "greeter", chart, "--wait", "--set=greeting=welcome")
	expectServing("welcome")
	h.helm("rollback", "greeter", "--wait")
	expectServing("hello")

	badUpgrade := func(image string, flags ...string) (string, error) {
		return h.tryHelm(append([]string{"upgrade", "greeter", chart, "--set=progressDeadlineSeconds=5,image=" + registry + "/" + image}, flags...)...)
	}
	Expect(badUpgrade("no-such-image:1", "--wait")).Error().To(And(
		harness.FailWith("Atom/e2e-helm/greeter", "status: Failed"), Not(harness.FailWith("deadline exceeded"))))
	Eventually(reason).Should(Equal("RolledBack"))

	// Helm 3 waits in this way.
	Expect(badUpgrade("no-such-image:2", "--wait=legacy")).To(ContainSubstring("STATUS: deployed"))
	h.helm("rollback", "greeter", "1", "--wait")
	expectServing("hello")

	Expect(badUpgrade("no-such-image:3", "--rollback-on-failure")).Error().To(harness.FailWith("has been rolled back"))
	expectServing("hello")
	h.expectNoRepairs()

	h.helm("uninstall", "greeter", "--wait")
	Eventually(h.poll("get", "atoms,deployments,services,configmaps,controllerrevisions,pods", "-o=name")).ShouldNot(ContainSubstring("greeter"))
}

// moveHelmRelease follows docs/gitops.md, with the chart that `helm create` writes.
func moveHelmRelease() {
	h := newHelmScope("e2e-helm-move")
	chart := filepath.Join(GinkgoT().TempDir(), "shop")
	template := func(name string) string { return filepath.Join(chart, "templates", name+".yaml") }
	write := func(name, text string) { Expect(os.WriteFile(template(name), []byte(text), 0o600)).To(Succeed()) }
	h.helm("create", chart)
	h.helm("install", "shop", chart, "--set=image.tag=1.27", "--wait")
	upgrade := func() { h.helm("upgrade", "shop", chart, "--reuse-values", "--wait") }

	kinds := []string{"deployment", "service", "serviceaccount"}
	objects := []string{"deployment/shop", "service/shop", "serviceaccount/shop"}
	const pods = "app.kubernetes.io/name=shop"
	before := h.appIdentity(pods, objects...)
	url := h.url("shop")

	whileServing(h.namespace, map[string]string{url: "Welcome to nginx!"}, func() {
		atoms := h.importRendered("helm", "template", "shop", chart, "-n", h.namespace, "--set=image.tag=1.27", "--no-hooks")

		for _, kind := range kinds {
			write(kind, strings.Replace(must(try("", "cat", template(kind))), "\nmetadata:\n", "\nmetadata:\n  annotations: {helm.sh/resource-policy: keep}\n", 1))
		}
		upgrade()

		for _, kind := range kinds {
			Expect(os.Remove(template(kind))).To(Succeed())
		}
		write("atoms", atoms)
		upgrade()
		Expect(h.atomReason("shop")()).To(Equal("RolledOut"))
		Expect(h.kubectl(append([]string{"get", "-o=jsonpath={.items[*].metadata.annotations}"}, objects...)...)).NotTo(ContainSubstring("meta.helm.sh"))

		write("atoms", withoutAdoptAnnotation(atoms))
		upgrade()
		h.expectNoRepairs()

		h.helm("rollback", "shop", "2", "--wait")
		Eventually(h.poll("get", "atoms", "-o=name")).Should(BeEmpty())
	})
	Expect(h.appIdentity(pods, objects...)).To(Equal(before))
}
