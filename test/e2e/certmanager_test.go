//go:build e2e

package e2e_test

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/client-go/util/cert"
)

// certManagerCertificate names a Certificate in the operator's namespace.
type certManagerCertificate string

// issued is the certificate in its Secret.
func (c certManagerCertificate) issued() *x509.Certificate {
	GinkgoHelper()
	secret := kubectl("-n", system, "get", "certificate", string(c), "-o=jsonpath={.spec.secretName}")
	text, err := base64.StdEncoding.DecodeString(kubectl("-n", system, "get", "secret", secret, `-o=jsonpath={.data.tls\.crt}`))
	Expect(err).NotTo(HaveOccurred())
	chain, err := cert.ParseCertsPEM(text)
	Expect(err).NotTo(HaveOccurred())
	return chain[0]
}

// renew sets the condition that cert-manager sets when a certificate is due, as `cmctl renew` does.
func (c certManagerCertificate) renew() *x509.Certificate {
	GinkgoHelper()
	By("renewing " + string(c))
	before := c.issued()
	kubectl("-n", system, "patch", "certificate", string(c), "--subresource=status", "--type=json",
		`-p=[{"op":"add","path":"/status/conditions/-","value":{"type":"Issuing","status":"True","reason":"ManuallyTriggered"}}]`)
	Eventually(c.issued).ShouldNot(Satisfy(before.Equal))
	Eventually(poll("-n", system, "get", "certificate", string(c), "-o=jsonpath={.status.conditions[*].type}")).Should(Equal("Ready"))
	return c.issued()
}

// awaitServed waits until each of the operator's pods presents what is issued.
func (c certManagerCertificate) awaitServed() {
	GinkgoHelper()
	By("waiting for the pods to serve " + string(c))
	issued := c.issued()
	pods := poll("-n", system, "get", "pods", "-l", "control-plane=controller-manager", "-o=name")
	Eventually(pods).Should(WithTransform(strings.Fields, HaveLen(2)))
	for pod := range strings.FieldsSeq(must(pods())) {
		Eventually(func() (*x509.Certificate, error) {
			// The kubelet refreshes a pod's Secrets when the pod changes, and otherwise only each minute or so.
			kubectl("-n", system, "annotate", "--overwrite", pod, "e2e/refresh="+time.Now().Format(time.RFC3339Nano))
			return certManagerHandshake(pod, issued.DNSNames[0])
		}).Should(Satisfy(issued.Equal))
	}
}

// certManagerHandshake returns a pod's certificate, if the Atom CRD trusts it.
func certManagerHandshake(pod, host string) (*x509.Certificate, error) {
	GinkgoHelper()
	bundle, err := base64.StdEncoding.DecodeString(kubectl("get", "crd/atoms.apps.atom", "-o=jsonpath={.spec.conversion..caBundle}"))
	Expect(err).NotTo(HaveOccurred())
	roots, err := cert.NewPoolFromBytes(bundle)
	Expect(err).NotTo(HaveOccurred())

	address, stop := forwardToOperator(pod, "9443")
	defer stop()
	dialer := tls.Dialer{Config: &tls.Config{RootCAs: roots, ServerName: host}}
	connection, err := dialer.DialContext(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	secured, isTLS := connection.(*tls.Conn)
	Expect(isTLS).To(BeTrue())
	return secured.ConnectionState().PeerCertificates[0], connection.Close()
}

// certManagerInjected is every CA bundle by which the API server calls the operator.
func certManagerInjected() []string {
	GinkgoHelper()
	return strings.Fields(kubectl("get", "crds,mutatingwebhookconfigurations,validatingwebhookconfigurations",
		"-l", "app.kubernetes.io/name=atom-operator", "-o=jsonpath={..caBundle}"))
}

var _ = Describe("With cert-manager", Ordered, Label("integration", "cert-manager"), func() {
	const (
		overlay                            = "OVERLAY=config/certmanager"
		ca, serving certManagerCertificate = "atom-operator-ca", "atom-operator-serving-cert"
	)
	var namespace string

	BeforeAll(func() {
		DeferCleanup(func() { mustMake("undeploy", "uninstall", "FORCE=true", overlay) })
		namespace = newNamespace("e2e-cert-manager")
		startClient(namespace)
	})

	It("upgrades from the last release's overlay with no failed request", func() {
		previous.deploy(overlay)
		runNginx(namespace)
		current.image()
		withoutFailedRequest(namespace, func() {
			current.deploy(overlay)
			serving.awaitServed()
		})
		Expect(serving.issued().CheckSignatureFrom(ca.issued())).To(Succeed())
		// This kind's webhook is new.
		kubectl("apply", "--dry-run=server", "-k", "config/samples/clusterpodlabeler")
	})

	It("installs afresh", func() {
		mustMake("undeploy", overlay)
		current.deploy(overlay)
		runNginx(namespace)
		Expect(kubectl("-n", system, "get", "secrets", "-o=name")).NotTo(ContainSubstring("webhook-server-cert"), "the operator made its own")
		Expect(loggedErrors()).To(Or(BeEmpty(), HaveEach(ContainSubstring("TLS handshake error"))), "the CA may be injected after the pods are ready")
	})

	It("renews the certificate with no failed request, and no change to what the API server trusts", func() {
		injected := certManagerInjected()
		Expect(injected).NotTo(BeEmpty())
		withoutFailedRequest(namespace, func() {
			serving.renew()
			serving.awaitServed()
			// The API server sees a new certificate only on a new connection.
			kubectl("-n", system, "rollout", "restart", "deployment/atom-operator-controller-manager")
			awaitServing(current)
		})
		Expect(certManagerInjected()).To(Equal(injected))
	})

	It("renews the CA with no failed request", func() {
		injected, oldCA, oldLeaf := certManagerInjected(), ca.issued(), serving.issued()
		withoutFailedRequest(namespace, func() {
			newCA := ca.renew()
			newLeaf := serving.renew()
			Eventually(certManagerInjected).ShouldNot(ContainElement(BeElementOf(injected)))
			serving.awaitServed()

			// Before cert-manager 1.19 the injector keeps only one CA, so each must do alone.
			for leaf, root := range map[*x509.Certificate]*x509.Certificate{oldLeaf: newCA, newLeaf: oldCA} {
				roots := x509.NewCertPool()
				roots.AddCert(root)
				Expect(leaf.Verify(x509.VerifyOptions{Roots: roots})).To(HaveLen(1))
			}
		})
	})
})
