package localcluster_test

import (
	"context"
	"io"
	"testing"

	. "github.com/onsi/gomega"
	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/atom-operator/atom-operator/hack/localcluster"
)

const overlay = "hack/localcluster/testdata/overlay"

func TestStartNamesTheRemedyForAMissingProgram(t *testing.T) {
	_, err := localcluster.Start(t.Context(), localcluster.Options{Programs: t.TempDir()})
	NewWithT(t).Expect(err).To(MatchError(ContainSubstring("make control-plane")))
}

func TestStartEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := localcluster.Start(ctx, localcluster.Options{})
	NewWithT(t).Expect(err).To(MatchError(context.Canceled))
}

func TestCluster(t *testing.T) {
	t.Setenv("USE_EXISTING_CLUSTER", "true")
	g := NewWithT(t)
	cluster, err := localcluster.Start(t.Context(), localcluster.Options{})
	g.Expect(err).NotTo(HaveOccurred())
	t.Cleanup(func() { g.Expect(cluster.Stop()).To(Succeed()) })

	kubectl := func(stdin string, args ...string) (string, error) {
		return cluster.Kubectl(t.Context(), stdin, args...)
	}
	const webhookConfigurations = "mutatingwebhookconfigurations,validatingwebhookconfigurations"

	t.Run("Install, without a webhook port, leaves the webhooks out", func(t *testing.T) {
		g := NewWithT(t)
		g.Expect(cluster.Install(t.Context(), overlay, 0)).Error().NotTo(HaveOccurred())
		g.Expect(kubectl("", "get", webhookConfigurations, "-o=name")).To(BeEmpty())
		g.Expect(kubectl("", "get", "services", "-n", localcluster.OperatorNamespace, "-o=name")).To(BeEmpty())
		g.Expect(kubectl("", "get", "crds", "-o=jsonpath={..conversion.strategy}")).To(Equal("None"))
	})

	t.Run("Install has the garbage collector watch the new CRDs", func(t *testing.T) {
		g := NewWithT(t)
		uid, err := kubectl(`{"apiVersion": "test.example/v1", "kind": "Widget", "metadata": {"name": "owner"}}`,
			"create", "-f=-", "-o=jsonpath={.metadata.uid}")
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(kubectl(`{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "child", "ownerReferences": [
			{"apiVersion": "test.example/v1", "kind": "Widget", "name": "owner", "uid": "`+uid+`"}]}}`,
			"create", "-f=-")).Error().NotTo(HaveOccurred())

		// Only the collector can finish a foreground deletion.
		g.Expect(kubectl("", "delete", "widget/owner", "--cascade=foreground", "--timeout=15s")).Error().NotTo(HaveOccurred())
		g.Expect(kubectl("", "wait", "secret/child", "--for=delete", "--timeout=15s")).Error().NotTo(HaveOccurred())
	})

	t.Run("Install points the webhooks at the port and returns the operator's identity", func(t *testing.T) {
		g := NewWithT(t)
		config, err := cluster.Install(t.Context(), overlay, 19443)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(kubectl("", "get", "crds,"+webhookConfigurations, "-o=jsonpath={..clientConfig}")).To(Equal(
			`{"url":"https://localhost:19443/convert"} ` +
				`{"url":"https://localhost:19443/mutate"} ` +
				`{"url":"https://localhost:19443/validate"}`))

		review, err := kubernetes.NewForConfigOrDie(config).AuthenticationV1().SelfSubjectReviews().
			Create(t.Context(), &authenticationv1.SelfSubjectReview{}, metav1.CreateOptions{})
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(review.Status.UserInfo.Username).
			To(Equal("system:serviceaccount:atom-operator-system:atom-operator-controller-manager"))
	})

	t.Run("RestartAPIServer outlasts a request that never ends", func(t *testing.T) {
		g := NewWithT(t)
		body, sender := io.Pipe()
		defer func() { _ = sender.Close() }()
		request := kubernetes.NewForConfigOrDie(cluster.Config).CoreV1().RESTClient().Post().Resource("namespaces").Body(body)
		go request.Do(t.Context())
		// More than HTTP/2 lets a client send before the server reads.
		g.Expect(sender.Write(make([]byte, 2<<20))).Error().NotTo(HaveOccurred())

		g.Expect(cluster.RestartAPIServer()).To(Succeed())
		g.Expect(kubectl("", "get", "--raw=/readyz")).To(Equal("ok"))
	})
}
