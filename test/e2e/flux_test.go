//go:build e2e

package e2e_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/atom-operator/atom-operator/hack/localcluster"
)

// With this interval, Flux acts only on a commit or an edit.
const fluxObjects = `
apiVersion: source.toolkit.fluxcd.io/v1
kind: ExternalArtifact
metadata: {name: wiki}
spec: {}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: wiki}
spec:
	sourceRef: {kind: ExternalArtifact, name: wiki}
	targetNamespace: %s
	interval: 1h
	timeout: 10m
	prune: true
	wait: true`

// fluxRelease is a kustomization that gives the Atom an image and further fields.
const fluxRelease = `
resources: [app.yaml]
images: [{name: nginx, newName: %q, newTag: %q}]
patches:
  - target: {kind: Atom}
    patch: '{apiVersion: apps.atom/v2, kind: Atom, metadata: {name: wiki}, spec: {upgradeable: true, %s}}'`

func releaseThroughFlux() {
	f := startFlux("e2e-flux")
	startClient(f.namespace)
	moveFluxApp(f)

	By("waiting for a canary")
	f.commit("canary", map[string]string{"kustomization.yaml": fmt.Sprintf(fluxRelease, "nginx", "1.14.2", "rollout: {canary: {scaleDownDelaySeconds: 0}}")})
	Eventually(f.atomReason("wiki")).Should(Equal("AwaitingPromotion"))
	// Flux looks every 5 s.
	Consistently(f.state, 6*time.Second, time.Second).Should(HavePrefix("Unknown Progressing"))
	kubectl("atom", "promote", "wiki", "-n", f.namespace)
	f.awaitApplied("canary")
	Expect(f.atomReason("wiki")()).To(Equal("RolledOut"))

	By("reporting a rollback, long before the timeout")
	f.commit("bad", map[string]string{"kustomization.yaml": fmt.Sprintf(fluxRelease, registry+"/no-such-image", "1", "deployment: {progressDeadlineSeconds: 5}")})
	Eventually(f.atomReason("wiki")).Should(Equal("RolledBack"))
	Eventually(f.state).Should(MatchRegexp(`^False HealthCheckFailed .*stalled resources: \[Atom/e2e-flux/wiki status: 'Failed'`))
	AddReportEntry("Flux reports", must(f.state()))
	Expect(f.kubectl("get", "kustomization/wiki", "-o=jsonpath={.status.lastAppliedRevision}")).To(Equal("canary"))

	f.commit("revert", map[string]string{"kustomization.yaml": fmt.Sprintf(fluxRelease, "nginx", "1.14.2", "")})
	f.awaitApplied("revert")
	Expect(f.atomReason("wiki")()).To(Equal("RolledOut"))
}

// moveFluxApp follows docs/gitops.md, reverts the move, and makes it again.
func moveFluxApp(f fluxSource) {
	plain := must(try("", "cat", "test/e2e/testdata/flux/app.yaml"))
	f.commit("plain", map[string]string{"app.yaml": plain, "kustomization.yaml": "resources: [app.yaml]"})
	f.awaitApplied("plain")
	objects := []string{"deployment/wiki", "service/wiki", "configmap/wiki"}
	metadata := f.poll(append([]string{"get", "-o=jsonpath={.items[*].metadata.labels}"}, objects...)...)
	Expect(metadata()).To(ContainSubstring("fluxcd.io"))
	before := f.appIdentity("app=wiki", objects...)
	url := f.scope.url("wiki")

	whileServing(f.namespace, map[string]string{url: "Welcome to nginx!"}, func() {
		atoms := f.importRendered("bin/kustomize", "build", f.files)
		f.setPrune(false)
		f.commit("moved", map[string]string{"app.yaml": atoms})
		f.awaitApplied("moved")
		Expect(f.atomReason("wiki")()).To(Equal("RolledOut"))
		Expect(metadata()).NotTo(ContainSubstring("fluxcd.io"))

		f.setPrune(true)
		f.commit("settled", map[string]string{"app.yaml": withoutAdoptAnnotation(atoms)})
		f.awaitApplied("settled")
		f.expectNoRepairs()

		f.commit("unmoved", map[string]string{"app.yaml": plain})
		f.awaitApplied("unmoved")
		Eventually(f.poll("get", "atoms", "-o=name")).Should(BeEmpty())

		f.setPrune(false)
		f.commit("moved-again", map[string]string{"app.yaml": atoms})
		f.awaitApplied("moved-again")
		Expect(metadata()).NotTo(ContainSubstring("fluxcd.io"))
	})
	Expect(f.appIdentity("app=wiki", objects...)).To(Equal(before))
}

// fluxSource does the job of Flux's source-controller: it serves each revision of some files, and announces it in an ExternalArtifact.
type fluxSource struct {
	scope
	files, archives, url string
}

// startFlux runs kustomize-controller on this machine, with a Kustomization in a new namespace.
func startFlux(namespace string) fluxSource {
	GinkgoHelper()
	// This fails on a cluster that has a Flux of its own.
	kubectl("create", "-f", "bin/flux-crds.yaml")
	DeferCleanup(func() { kubectl("delete", "-f", "bin/flux-crds.yaml", "--timeout=2m") })
	kubectl("wait", "--for=condition=Established", "-f", "bin/flux-crds.yaml")
	runInBackground(filepath.Join(localcluster.RepoRoot(), "bin/kustomize-controller"), "--feature-gates=ExternalArtifact=true", "--metrics-addr=0", "--health-addr=0")

	f := fluxSource{scope: scope{newNamespace(namespace)}, files: GinkgoT().TempDir(), archives: GinkgoT().TempDir()}
	server := httptest.NewServer(http.FileServer(http.Dir(f.archives)))
	DeferCleanup(server.Close)
	f.url = server.URL
	apply(namespace, fmt.Sprintf(fluxObjects, namespace))
	// After a failure, the controller may be waiting for the Atom, and would not let the Kustomization go.
	DeferCleanup(func() {
		f.kubectl("patch", "kustomization/wiki", "--type=merge", `--patch={"metadata":{"finalizers":null}}`)
	})
	return f
}

func (f fluxSource) commit(revision string, changed map[string]string) {
	GinkgoHelper()
	By("committing " + revision)
	for name, text := range changed {
		Expect(os.WriteFile(filepath.Join(f.files, name), []byte(text), 0o600)).To(Succeed())
	}
	name := revision + ".tar.gz"
	must(try("", "tar", "-czf", filepath.Join(f.archives, name), "-C", f.files, "."))
	archive, err := os.ReadFile(filepath.Join(f.archives, name))
	Expect(err).NotTo(HaveOccurred())
	f.kubectl("patch", "externalartifact/wiki", "--subresource=status", "--type=merge", fmt.Sprintf(
		`--patch={"status":{"artifact":{"revision":%q,"path":%q,"url":%q,"digest":"sha256:%x","lastUpdateTime":%q}}}`,
		revision, name, f.url+"/"+name, sha256.Sum256(archive), time.Now().Format(time.RFC3339)))
}

func (f fluxSource) setPrune(prune bool) {
	GinkgoHelper()
	f.kubectl("patch", "kustomization/wiki", "--type=merge", fmt.Sprintf(`--patch={"spec":{"prune":%t}}`, prune))
	Eventually(f.state).Should(HavePrefix("True"))
}

// state is the Kustomization's Ready condition. It is empty while that is of an earlier spec.
func (f fluxSource) state() (string, error) {
	return f.poll("get", "kustomization/wiki", `-o=go-template={{range .status.conditions}}`+
		`{{if and (eq .type "Ready") (eq .observedGeneration $.metadata.generation)}}{{.status}} {{.reason}} {{.message}}{{end}}{{end}}`)()
}

func (f fluxSource) awaitApplied(revision string) {
	GinkgoHelper()
	Eventually(f.state).Should(Equal("True ReconciliationSucceeded Applied revision: " + revision))
}
