// Package harness runs the operator, under its shipped RBAC, against a real
// control plane for the Ginkgo suites that sit beside each controller.
package harness

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-logr/logr"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest/komega"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"

	"github.com/atom-operator/atom-operator/controllers"
	"github.com/atom-operator/atom-operator/hack/localcluster"
)

// RunSuite runs a package's specs.
func RunSuite(t *testing.T, name string) {
	t.Helper()
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(time.Minute)
	SetDefaultEventuallyPollingInterval(50 * time.Millisecond)
	SetDefaultConsistentlyDuration(500 * time.Millisecond)
	SetDefaultConsistentlyPollingInterval(50 * time.Millisecond)
	logger := zap.New(zap.WriteTo(GinkgoWriter), zap.ConsoleEncoder())
	log.SetLogger(logger)
	klog.SetLogger(logger)
	slog.SetDefault(slog.New(logr.ToSlogHandler(logger)))
	failOnPanics()
	repeatFailuresLast(t)
	RunSpecs(t, name)
}

// Env is a cluster with the operator's manifests installed.
type Env struct {
	// Client acts as an administrator and bypasses every cache.
	client.Client
	Cluster *localcluster.Cluster
	// OperatorConfig acts as the operator's service account.
	OperatorConfig *rest.Config
	// WebhookPort is where the API server calls the webhooks, or zero.
	WebhookPort int

	operator      *Operator
	writes, reads requestLog
	fault         atomic.Pointer[fault]
	holds         sync.Map
	clock         stoppableClock
}

// Start starts a cluster that lasts as long as the calling Ginkgo node's scope,
// and points komega at it. No operator runs until RunOperator.
func Start(ctx context.Context, overlay string, webhooks bool) *Env {
	GinkgoHelper()
	return StartWith(ctx, localcluster.Options{}, overlay, webhooks)
}

// StartWith is Start for a cluster with other options.
func StartWith(ctx context.Context, options localcluster.Options, overlay string, webhooks bool) *Env {
	GinkgoHelper()
	options.Frugal = true
	cluster, err := localcluster.Start(ctx, options)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(cluster.Stop)

	env := &Env{Cluster: cluster}
	DeferCleanup(env.StopOperator)
	DeferCleanup(env.explainFailure, metav1.NamespaceDefault)
	if webhooks {
		env.WebhookPort = FreePort()
	}
	env.Install(ctx, overlay)

	scheme, err := controllers.NewScheme()
	Expect(err).NotTo(HaveOccurred())
	Expect(clientgoscheme.AddToScheme(scheme)).To(Succeed())
	env.Client, err = client.New(cluster.Config, client.Options{Scheme: scheme})
	Expect(err).NotTo(HaveOccurred())
	komega.SetClient(env.Client)
	return env
}

// Install applies a kustomize directory of the operator's manifests.
func (e *Env) Install(ctx context.Context, overlay string) {
	GinkgoHelper()
	config, err := e.Cluster.Install(ctx, overlay, e.WebhookPort)
	Expect(err).NotTo(HaveOccurred())
	config.Wrap(e.holdWatches)
	config.Wrap(e.injectFaults)
	config.Wrap(e.recordRequests)
	config.QPS = -1
	e.OperatorConfig = config
}

// FreePort returns an unused loopback port.
func FreePort() int {
	GinkgoHelper()
	port, err := localcluster.FreePort()
	Expect(err).NotTo(HaveOccurred())
	return port
}

// NewNamespace returns the name of a fresh namespace that is ready for pods.
func (e *Env) NewNamespace(ctx context.Context) string {
	GinkgoHelper()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "test-"}}
	Expect(e.Create(ctx, namespace)).To(Succeed())
	DeferCleanup(e.explainFailure, namespace.Name)
	Eventually(komega.Get(&corev1.ServiceAccount{ObjectMeta: Named(namespace.Name, "default")})).Should(Succeed())
	return namespace.Name
}

// Random returns a generator that -ginkgo.seed repeats.
func Random() *rand.Rand {
	return rand.New(rand.NewPCG(uint64(GinkgoRandomSeed()), 0)) //nolint:gosec // It must be repeatable.
}

// GatewayCRD returns the path of one of the Gateway API's CRDs.
func GatewayCRD(ctx context.Context, resource string) string {
	GinkgoHelper()
	module, err := exec.CommandContext(ctx, "go", "list", "-m", "-f={{.Dir}}", "sigs.k8s.io/gateway-api").Output()
	Expect(err).NotTo(HaveOccurred())
	return filepath.Join(strings.TrimSpace(string(module)), "config/crd/standard/gateway.networking.k8s.io_"+resource+".yaml")
}

// Named returns metadata with only a namespace and a name.
func Named(namespace, name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: namespace, Name: name}
}

// Kubectl runs kubectl in a namespace and returns all that it printed.
func (e *Env) Kubectl(ctx context.Context, namespace string, args ...string) (string, error) {
	return e.Pipe(ctx, namespace, "", args...)
}

// Pipe is Kubectl with a manifest, if any, as "-f -". Tabs in it stand for two spaces.
func (e *Env) Pipe(ctx context.Context, namespace, manifest string, args ...string) (string, error) {
	if manifest != "" {
		args = append(args, "-f", "-")
	}
	output, err := e.Cluster.Kubectl(ctx, strings.ReplaceAll(manifest, "\t", "  "), append([]string{"-n", namespace}, args...)...)
	if err != nil {
		return "", err
	}
	return output, nil
}

// Grant binds a ClusterRole to a user in a namespace, and waits until the user
// may do the given thing, written as for `kubectl auth can-i`.
func (e *Env) Grant(ctx context.Context, namespace, user, clusterRole string, canI ...string) {
	GinkgoHelper()
	Expect(e.Create(ctx, &rbacv1.RoleBinding{
		ObjectMeta: Named(namespace, user+"-"+clusterRole),
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: clusterRole},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: user}},
	})).To(Succeed())
	Eventually(func() (string, error) {
		return e.Kubectl(ctx, namespace, append([]string{"auth", "can-i", "--as", user}, canI...)...)
	}).Should(ContainSubstring("yes"))
}

// Events returns a poller of the operator's Events in a namespace, each as "Reason: note".
func (e *Env) Events(ctx context.Context, namespace string) func() ([]string, error) {
	return func() ([]string, error) {
		var list eventsv1.EventList
		err := e.List(ctx, &list, client.InNamespace(namespace), client.MatchingFields{"reportingController": "atom-operator"})
		events := make([]string, len(list.Items))
		for i, event := range list.Items {
			events[i] = event.Reason + ": " + event.Note
		}
		return events, err
	}
}
