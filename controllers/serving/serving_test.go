package serving_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest/komega"

	"github.com/atom-operator/atom-operator/controllers"
	"github.com/atom-operator/atom-operator/hack/localcluster"
	"github.com/atom-operator/atom-operator/test/harness"
)

func TestServing(t *testing.T) { harness.RunSuite(t, "Serving") }

var (
	ctx = context.Background()
	env *harness.Env
)

var _ = BeforeSuite(func() { env = harness.Start(ctx, "config/default", true) })

func secret() *corev1.Secret {
	return &corev1.Secret{ObjectMeta: harness.Named(localcluster.OperatorNamespace, "atom-operator-webhook-server-cert")}
}

func atomCRD() *apiextensionsv1.CustomResourceDefinition {
	return &apiextensionsv1.CustomResourceDefinition{ObjectMeta: harness.Named("", "atoms.apps.atom")}
}

// moveCertificateToFiles leaves the operator stopped, and a trusted certificate in a directory.
func moveCertificateToFiles() (*corev1.Secret, string) {
	GinkgoHelper()
	env.RunOperator(ctx)
	env.StopOperator()
	stored, mount := secret(), GinkgoT().TempDir()
	Expect(komega.Get(stored)()).To(Succeed())
	for name, content := range stored.Data {
		Expect(os.WriteFile(filepath.Join(mount, name), content, 0o600)).To(Succeed())
	}
	Expect(env.Delete(ctx, stored)).To(Succeed())
	return stored, mount
}

var _ = Describe("The webhook certificate", func() {
	It("is shared by the replicas, and a restart writes nothing", func() {
		first := env.RunOperator(ctx)
		writes := env.Writes("")
		second := env.StartReplica(ctx, func(o *controllers.Options) { o.WebhookPort = harness.FreePort() })
		defer second.Stop()
		certificate, err := harness.ServedCertificate(ctx, first)
		Expect(err).NotTo(HaveOccurred())
		Expect(harness.ServedCertificate(ctx, second)).To(Equal(certificate))
		env.RunOperator(ctx)
		Consistently(writes).Should(BeEmpty())
	})

	It("is replaced, CA and all, without failing a request", func() {
		operator := env.RunOperator(ctx)
		old, err := harness.ServedCertificate(ctx, operator)
		Expect(err).NotTo(HaveOccurred())
		Expect(env.Delete(ctx, secret())).To(Succeed())
		Eventually(func() ([]byte, error) {
			Expect(env.Probe(ctx)).To(Succeed())
			return harness.ServedCertificate(ctx, operator)
		}).ShouldNot(Equal(old))

		By("and new connections trust it")
		env.RunOperator(ctx)
	})

	It("is not served as soon as its CA is written, however late that is", func() {
		const lastConfig, longerThanTheTrustDelay = "/validatingwebhookconfigurations/", 4 * time.Second
		operator := env.RunOperator(ctx)
		served := func() ([]byte, error) { return harness.ServedCertificate(ctx, operator) }
		old, err := served()
		Expect(err).NotTo(HaveOccurred())
		attempted, stored := env.Writes(lastConfig), env.StoredWrites(lastConfig)
		lift := env.RefuseWrites(lastConfig)
		Expect(env.Delete(ctx, secret())).To(Succeed())
		Eventually(attempted).ShouldNot(BeEmpty())
		Consistently(served, longerThanTheTrustDelay).Should(Equal(old))

		resume := env.StopClock()
		lift()
		Eventually(stored).ShouldNot(BeEmpty())
		Consistently(served).Should(Equal(old))
		resume()
		Eventually(served).ShouldNot(Equal(old))
	})

	It("is there before the port opens, so that no caller fails a handshake", func() {
		env.StopOperator()
		Expect(client.IgnoreNotFound(env.Delete(ctx, secret()))).To(Succeed())
		first, coming := make(chan error, 1), &harness.Operator{Options: controllers.Options{WebhookHost: "127.0.0.1", WebhookPort: env.WebhookPort}}
		go func() {
			first <- wait.PollUntilContextTimeout(ctx, 10*time.Millisecond, time.Minute, true, func(ctx context.Context) (bool, error) {
				_, err := harness.ServedCertificate(ctx, coming)
				if errors.Is(err, syscall.ECONNREFUSED) {
					return false, nil
				}
				return true, err
			})
		}()
		env.RunOperator(ctx)
		Eventually(first).Should(Receive(Succeed()))
	})

	It("is trusted again after the CRD was replaced while the operator was down", func() {
		env.StopOperator()
		crd := atomCRD()
		harness.Edit(crd, func() { crd.Spec.Conversion.Webhook.ClientConfig.CABundle = nil })
		Expect(harness.Refresh(crd)()).To(HaveField("Spec.Conversion.Webhook.ClientConfig.CABundle", BeEmpty()))
		env.RunOperator(ctx)
	})

	It("is the mounted one if there is one, and no Secret is made", func() {
		stored, mount := moveCertificateToFiles()
		writes := env.Writes("")
		operator := env.RunOperator(ctx, func(o *controllers.Options) { o.WebhookCertDir = mount })
		Expect(harness.ServedCertificate(ctx, operator)).To(Equal(stored.Data[corev1.TLSCertKey]))
		Expect(writes()).To(BeEmpty())
	})
})

var _ = Describe("The CRD's spec.conversion", func() {
	var crd *apiextensionsv1.CustomResourceDefinition

	BeforeEach(func() {
		env.RunOperator(ctx)
		crd = atomCRD()
		Expect(komega.Get(crd)()).To(Succeed())
	})

	dryRun := func(conversion *apiextensionsv1.CustomResourceConversion) *apiextensionsv1.CustomResourceConversion {
		GinkgoHelper()
		updated := crd.DeepCopy()
		updated.Spec.Conversion = conversion.DeepCopy()
		Expect(env.Patch(ctx, updated, client.MergeFrom(crd), client.DryRunAll)).To(Succeed())
		return updated.Spec.Conversion
	}

	It("survives an overwrite with one that has no CA, but not one that has", func() {
		other := crd.Spec.Conversion.DeepCopy()
		other.Webhook.ClientConfig.URL = new("https://localhost:1/convert")
		Expect(dryRun(other)).To(Equal(other))
		other.Webhook.ClientConfig.CABundle = nil
		Expect(dryRun(other)).To(Equal(crd.Spec.Conversion))
	})

	It("can be turned off", func() {
		none := &apiextensionsv1.CustomResourceConversion{Strategy: apiextensionsv1.NoneConverter}
		Expect(dryRun(none)).To(Equal(none))
	})
})
