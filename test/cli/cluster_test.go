package cli_test

import (
	"context"
	"path/filepath"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/envtest/komega"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers"
	"github.com/atom-operator/atom-operator/hack/localcluster"
	"github.com/atom-operator/atom-operator/test/harness"
)

// These share a cluster, which the last gives webhooks.
var _ = Describe("On a cluster, the operator", Ordered, func() {
	const overlay = "config/namespaced"
	var env *harness.Env

	BeforeAll(func(ctx context.Context) { env = harness.Start(ctx, overlay, false) })

	It("runs the v2 sample without webhooks, and says what is off", func(ctx context.Context) {
		namespace := env.NewNamespace(ctx)
		session := start(ctx, []string{"ENABLE_WEBHOOKS=false"},
			"--kubeconfig="+env.Cluster.Kubeconfig, "--metrics-addr=0", "--health-probe-bind-address=0")
		Eventually(session.Err).Should(gbytes.Say("Webhooks are off"))
		Expect(env.Kubectl(ctx, namespace, "apply", "-f", "../../config/samples/apps_v2_atom.yaml")).Error().NotTo(HaveOccurred())
		Eventually(komega.Get(&corev1.Service{ObjectMeta: harness.Named(namespace, "web")})).Should(Succeed())
		Expect(env.Kubectl(ctx, namespace, "get", "atom/web", "-o=jsonpath={.spec.upgradeable}")).To(Equal("true"))
		Eventually(session.Terminate()).Should(gexec.Exit(0))
	})

	It("takes options from its ConfigMap, below flags and variables, and reports the bad ones", func(ctx context.Context) {
		const system = localcluster.OperatorNamespace
		Expect(env.Create(ctx, &corev1.ConfigMap{ObjectMeta: harness.Named(system, "atom-operator-options"), Data: map[string]string{
			"watch-namespaces": "default,\nother\n", "zap-encoder": "console", "controllers": "noderequest", "migration-rate": "1",
			"max-replicas": "0", "max-concurrent-reconciles": "many", "webhook-port": "1",
		}})).To(Succeed())
		DeferCleanup(func(ctx context.Context) {
			Expect(env.Kubectl(ctx, system, "delete", "configmap/atom-operator-options")).Error().NotTo(HaveOccurred())
		})
		kubeconfig := filepath.Join(GinkgoT().TempDir(), "kubeconfig")
		Expect(localcluster.WriteKubeconfig(kubeconfig, env.OperatorConfig)).To(Succeed())
		session := start(ctx, []string{"ENABLE_WEBHOOKS=false", "ATOM_CONTROLLERS=atom"},
			"--kubeconfig="+kubeconfig, "--metrics-addr=0", "--health-probe-bind-address=0", "--namespace="+system, "--migration-rate=2")
		defer func() { session.Kill().Wait() }()

		Eventually(session.Err).Should(gbytes.Say(`\tStarting\t.*"watchNamespaces": \["default", "other"\]`))
		Eventually(session.Err).Should(gbytes.Say(`"used": \["watch-namespaces", "zap-encoder"\], "overridden": \["controllers", "migration-rate"\]`))
		Eventually(env.Events(ctx, system)).Should(ContainElement(And(
			HavePrefix("InvalidOption: "), ContainSubstring(`max-concurrent-reconciles: "many" is ignored`),
			ContainSubstring(`max-replicas: "0" is ignored: --max-replicas must be from 1`), ContainSubstring(`webhook-port: "1" is ignored: the keys are`))))
		Expect(session).NotTo(gexec.Exit())
	})

	It("waits for a CRD that is made with its pod", func(ctx context.Context) {
		const crd = "../../config/crd/bases/custom.k8s.io_podlabelers.yaml"
		Expect(env.Kubectl(ctx, "", "delete", "-f", crd)).Error().NotTo(HaveOccurred())
		Eventually(func() (string, error) { return env.Kubectl(ctx, "", "get", "--raw=/apis/custom.k8s.io/v1") }).ShouldNot(ContainSubstring(`"podlabelers"`))
		session := start(ctx, []string{"ENABLE_WEBHOOKS=false"},
			"--kubeconfig="+env.Cluster.Kubeconfig, "--metrics-addr=0", "--health-probe-bind-address=0", "--namespace="+localcluster.OperatorNamespace)
		defer func() { session.Kill().Wait() }()
		Eventually(session.Err).Should(gbytes.Say(`"Starting"`))
		Consistently(session, 2*time.Second).ShouldNot(gexec.Exit())

		Expect(env.Kubectl(ctx, "", "apply", "--server-side", "-f", crd)).Error().NotTo(HaveOccurred())
		Eventually(session.Err).Should(gbytes.Say(`"Starting workers","controller":"podlabeler"`))
	})

	It("runs on the namespaced overlay's Role", func(ctx context.Context) {
		env.WebhookPort = harness.FreePort()
		env.Install(ctx, overlay)
		env.RunOperator(ctx, func(o *controllers.Options) {
			o.Controllers, o.WatchNamespaces = []string{controllers.AtomController, controllers.PodLabelerController}, []string{"default"}
			o.LeaderElect, o.EarlierPods = true, "earlier"
		})
		for _, resource := range []string{"pods", "deployments", "nodes", "clusterpodlabelers"} {
			Expect(env.Kubectl(ctx, "", "auth", "can-i", "list", resource, "-A",
				"--as=system:serviceaccount:atom-operator-system:atom-operator-controller-manager")).Error().To(harness.FailWith(": no"))
		}

		Expect(env.Kubectl(ctx, "default", "apply", "-k", "../../config/samples")).NotTo(ContainSubstring("Warning"))
		Eventually(harness.Refresh(&plv1.PodLabeler{ObjectMeta: harness.Named("default", "web-labels")})).Should(And(
			HaveField("Status.Labelled", int32(2)), harness.BeStalled(plv1.ReasonSourceUnavailable, "may not read nodes")))

		Expect(env.Kubectl(ctx, env.NewNamespace(ctx), "apply", "-k", "../../config/samples")).To(ContainSubstring("does not watch"))
		Expect(env.Kubectl(ctx, "", "apply", "-k", "../../config/samples/clusterpodlabeler")).To(ContainSubstring("without the right to watch ClusterPodLabelers"))
	})
})
