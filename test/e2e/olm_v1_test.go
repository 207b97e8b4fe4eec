//go:build e2e

package e2e_test

import (
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

const (
	olmV1Extension                          = "clusterextension/atom-operator"
	olmV1Certificate certManagerCertificate = "atom-operator-controller-manager-service-cert"
	// olmV1Owned selects what OLM made of the bundle.
	olmV1Owned = "olm.operatorframework.io/owner-name=atom-operator"

	olmV1KeptAtom = `{apiVersion: apps.atom/v2, kind: Atom, metadata: {name: kept}, spec: {deletionPolicy: Orphan, service: {ports: [{port: 80}]},
		deployment: {template: {metadata: {labels: {app: kept}}, spec: {containers: [{name: nginx, image: "nginx:1.27"}]}}}}}`
	olmV1Rule = `{apiVersion: custom.k8s.io/v1, kind: PodLabeler, metadata: {name: kept},
		spec: {labelKey: team, labelValue: shop, selector: {matchLabels: {app: kept}}}}`
)

// olmV1Choose edits the copy of the manifest as its user would: the catalog, and the version to take from it.
func olmV1Choose(r release) {
	GinkgoHelper()
	const file = "config/olm-v1/extension.yaml"
	edited := must(try("", "sed", "-e", "s|ref: .*|ref: "+current.catalog()+"|", "-e", "s|version: .*|version: "+r.version+"|", file))
	Expect(os.WriteFile(filepath.Join(current.dir, file), []byte(edited), 0o600)).To(Succeed())
}

func olmV1Install(r release) {
	GinkgoHelper()
	olmV1Choose(r)
	By("applying config/olm-v1 for " + r.version)
	kubectl("apply", "-k", filepath.Join(current.dir, "config/olm-v1"))
	Eventually(poll("get", olmV1Extension, `-o=jsonpath={.status.install.bundle.version} {.status.conditions[?(@.type=="Progressing")]['reason','message']}`)).
		Should(HavePrefix(r.version + " Succeeded"))
	awaitServing(r)
}

func olmV1AwaitGone() {
	GinkgoHelper()
	Eventually(poll("get", "crds,clusterroles,clusterrolebindings,mutatingwebhookconfigurations,validatingwebhookconfigurations,deployments",
		"-A", "-l", olmV1Owned, "-o=name")).Should(BeEmpty())
	Eventually(poll("-n", system, "get", "pods", "-o=name")).Should(BeEmpty())
}

func olmV1Remove() {
	GinkgoHelper()
	kubectl("delete", "-k", "config/olm-v1", "--ignore-not-found", "--timeout=3m")
	olmV1AwaitGone()
}

// olmV1Upgrade goes from the release that is installed to the current one.
func olmV1Upgrade(namespace string) {
	GinkgoHelper()
	runNginx(namespace)
	atoms := populate(namespace, 8)
	conversion := poll("get", "crd/atoms.apps.atom", "-o=jsonpath={.metadata.uid} {.spec.conversion}")
	webhooks := poll("get", "mutatingwebhookconfiguration/matom.kb.io", "validatingwebhookconfiguration/vatom.kb.io",
		"-o=jsonpath={.items[*].metadata.uid} {.items[*].webhooks[*].clientConfig}")
	conversionBefore, webhooksBefore, certificate := must(conversion()), must(webhooks()), olmV1Certificate.issued()

	withoutFailedRequest(namespace, func() {
		olmV1Install(current)
		Eventually(poll("get", "crd/atoms.apps.atom", "-o=jsonpath={.status.storedVersions}")).Should(Equal(`["v2"]`))
	})
	atoms.checkMigrated()
	Expect(conversion()).To(Equal(conversionBefore))
	Expect(webhooks()).To(Equal(webhooksBefore))
	Expect(olmV1Certificate.issued()).To(Satisfy(certificate.Equal))
	// OLM reports success even if it may not delete the roles that it replaced.
	Expect(kubectl("get", "clusterroles,clusterrolebindings", "-l", olmV1Owned, `-o=jsonpath={.items[*].metadata.name}`)).
		To(WithTransform(func(names string) int { return strings.Count(names, "atom-operator.v") }, Equal(4)), "two roles and their bindings")

	// In the foreground, this waits for the garbage collector to watch Atoms. That can take a minute after their CRD
	// was made again, and until then it would miss their deletion with the CRD.
	kubectl("-n", namespace, "delete", "at", "-l", "population", "--cascade=foreground", "--timeout=3m")
	Expect(loggedErrors()).To(BeEmpty())
}

var _ = Describe("Under OLM v1, from the first release", Ordered, Label("integration", "olm-v1"), func() {
	It("upgrades and migrates with no failed request", func() {
		DeferCleanup(olmV1Remove)
		namespace := newNamespace("e2e-olm-v1-first")
		startClient(namespace)
		olmV1Install(first)
		olmV1Upgrade(namespace)
	})
})

var _ = Describe("Under OLM v1, from the last release", Ordered, Label("integration", "olm-v1"), func() {
	var (
		app               scope
		keptURL, keptPods string
	)
	labelled := func() string { return app.kubectl("get", "pods", "-l", "team=shop", "-o=name") }

	BeforeAll(func() {
		DeferCleanup(olmV1Remove)
		app = scope{newNamespace("e2e-olm-v1")}
		startClient(app.namespace)
		olmV1Install(previous)
	})

	It("upgrades with no failed request", func() {
		olmV1Upgrade(app.namespace)
	})

	It("deletes every app but an Orphan one with the ClusterExtension, and no claim", func() {
		apply(app.namespace, olmV1KeptAtom)
		apply(app.namespace, olmV1Rule)
		app.waitUntilReady("atom/kept")
		app.kubectl("patch", "atom/nginx-sample", "--type=merge",
			`-p={"spec":{"volumeClaims":[{"name":"data","spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}}}}]}}`)
		app.kubectl("wait", "--for=create", "pvc/data")
		Eventually(labelled).ShouldNot(BeEmpty())
		keptURL, keptPods = app.url("kept"), app.podIdentity("app=kept")

		whileServing(app.namespace, map[string]string{keptURL: "Welcome to nginx!"}, func() {
			kubectl("delete", olmV1Extension)
			olmV1AwaitGone()
			Eventually(app.poll("get", "deployments,services", "-o=name")).
				Should(WithTransform(strings.Fields, ConsistOf("deployment.apps/kept", "service/kept")))
			Eventually(app.poll("get", "pods", "-l", "app=nginx", "-o=name")).Should(BeEmpty())
		})
		Expect(app.kubectl("get", "pvc/data", "-o=jsonpath={.metadata.deletionTimestamp}")).To(BeEmpty())
		// The operator loses its rights at the same moment as its rules, so either may come first.
		AddReportEntry("pods left with the rule's label", labelled())
	})

	It("installs afresh, takes off labels that were left, and takes the Orphan app back", func() {
		olmV1Choose(current)
		runDocumented("docs/olm-v1.md", "Installing")
		awaitServing(current)
		// The pods can be ready before cert-manager has given the CRD their CA.
		atStart := loggedErrors()
		Expect(atStart).To(Or(BeEmpty(), HaveEach(ContainSubstring("TLS handshake error"))))
		Eventually(labelled).Should(BeEmpty())
		apply(app.namespace, olmV1KeptAtom)
		app.waitUntilReady("atom/kept")
		Expect(app.podIdentity("app=kept")).To(Equal(keptPods))
		useAllKinds(app.namespace)
		Expect(loggedErrors()).To(ConsistOf(atStart))
	})

	It("takes options from the ConfigMap, as documented", func() {
		setOptionsAsDocumented(app.namespace, current)
	})

	It("fails no request when OLM's certificate is renewed", func() {
		Expect(kubectl("-n", system, "get", "secret", string(olmV1Certificate), "-o=jsonpath={.metadata.ownerReferences[*].kind}")).To(ContainSubstring("Deployment"))
		withoutFailedRequest(app.namespace, func() {
			olmV1Certificate.renew()
			olmV1Certificate.awaitServed()
		})
	})

	It("leaves every app serving, and no label, when uninstalled as documented", func() {
		apply(app.namespace, olmV1Rule)
		Eventually(labelled).ShouldNot(BeEmpty())
		pods := nginxPods(app.namespace)
		nginxURL := app.url("nginx-sample")

		whileServing(app.namespace, map[string]string{keptURL: "Welcome to nginx!", nginxURL: "Welcome to nginx!"}, func() {
			runDocumented("docs/olm-v1.md", "Uninstalling")
			olmV1AwaitGone()
		})
		Expect(app.kubectl("get", "deployments,services,pvc", "-o=jsonpath={..ownerReferences}{..deletionTimestamp}")).To(BeEmpty())
		Expect(nginxPods(app.namespace)).To(Equal(pods))
		Expect(app.podIdentity("app=kept")).To(Equal(keptPods))
		Expect(labelled()).To(BeEmpty())
		app.kubectl("get", "pvc/data")
	})
})
