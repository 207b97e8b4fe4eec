//go:build monitoring

// Package monitoring_test holds the alerts and the dashboard against what the operator really serves.
package monitoring_test

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/atom-operator/atom-operator/controllers"
	"github.com/atom-operator/atom-operator/hack/localcluster"
	"github.com/atom-operator/atom-operator/test/harness"
)

func TestMonitoring(t *testing.T) { harness.RunSuite(t, "Monitoring") }

var (
	ctx        = context.Background()
	env        *harness.Env
	metricsURL string
)

// The operator gets some of everything to count.
var _ = BeforeSuite(func() {
	env = harness.StartWith(ctx, localcluster.Options{SimulatedNodes: 1}, "config/default", true)
	address := fmt.Sprintf("127.0.0.1:%d", harness.FreePort())
	metricsURL = "http://" + address + "/metrics"
	kubectl("patch", "crd/atoms.apps.atom", "--subresource=status", "--type=merge", `-p={"status":{"storedVersions":["v1","v2"]}}`)
	env.RunOperator(ctx, func(o *controllers.Options) { o.MetricsBindAddress, o.LeaderElect, o.MigrationDelay = address, true, 0 })

	kubectl("apply", "-f", "../../config/samples/apps_v1_atom.yaml", "-f", "../../config/samples/apps_v2_atom.yaml")
	kubectl("wait", "--for=condition=Ready", "atoms", "--all")
	kubectl("delete", "service/hello")
	kubectl("patch", "atom/web", "--type=merge", `-p={"spec":{"deployment":{"progressDeadlineSeconds":1,"template":{"spec":{"nodeSelector":{"no":"node"}}}}}}`)
	tryCanaries()
	for _, value := range []string{"a", "b"} {
		rule := fmt.Sprintf("{apiVersion: custom.k8s.io/v1, kind: PodLabeler, metadata: {name: %s}, spec: {labels: {team: %[1]s}}}", value)
		Expect(env.Pipe(ctx, "default", rule, "create")).Error().NotTo(HaveOccurred())
	}
	kubectl("apply", "-k", "../../config/samples/clusterpodlabeler")
	Eventually(scrape).Should(ContainSubstring("atom_operator_podlabeler_conflicts 1\n"))
})

// tryCanaries has one fail, one pass, and a third wait. Its pods request nothing.
func tryCanaries() {
	release := func(fields string) {
		GinkgoHelper()
		Expect(env.Pipe(ctx, "default", "{apiVersion: apps.atom/v2, kind: Atom, metadata: {name: trial}, spec: {"+fields+"}}", "apply")).Error().NotTo(HaveOccurred())
	}
	const pod = "template: {spec: {containers: [{name: a, image: %s}]%s}}"
	await := func(path string) { kubectl("wait", "atom/trial", "--for=jsonpath={.status."+path, "--timeout=60s") }
	release("deployment: {" + fmt.Sprintf(pod, "a", "") + "}")
	await("summary.status}=Ready")
	release("rollout: {canary: {}}, deployment: {progressDeadlineSeconds: 1, " + fmt.Sprintf(pod, "a", ", nodeSelector: {absent: node}") + "}")
	await("rollout.phase}=Failed")
	release("rollout: {canary: {steps: [{weight: 50, pause: 0s}]}}, deployment: {" + fmt.Sprintf(pod, "b", "") + "}")
	await("summary.status}=Ready")
	release("rollout: {canary: {}}, deployment: {" + fmt.Sprintf(pod, "c", "") + "}")
}

func kubectl(args ...string) {
	GinkgoHelper()
	Expect(env.Kubectl(ctx, "default", args...)).Error().NotTo(HaveOccurred())
}

func scrape() (string, error) {
	body, err := localcluster.Fetch(ctx, http.DefaultClient, metricsURL)
	return string(body), err
}

var _ = Describe("The operator's metrics", func() {
	DescribeTable("include", func(series string) {
		Eventually(scrape).Should(ContainSubstring("\natom_operator_" + series + "\n"))
	},
		Entry(nil, `atoms{reason="",state="Ready"} 1`),
		Entry(nil, `atoms{reason="RolledBack",state="Stalled"} 1`),
		Entry(nil, `rollbacks_total 1`),
		Entry(nil, `canary_step{atom="trial",atom_namespace="default"} 1`),
		Entry(nil, `canary_weight_ratio{atom="trial",atom_namespace="default"} 0.5`),
		Entry(nil, `canaries_total{result="aborted"} 1`),
		Entry(nil, `canaries_total{result="promoted"} 1`),
		Entry(nil, `repairs_total{kind="Service"} 1`),
		Entry(nil, `repairs_total{kind="Deployment"} 0`),
		Entry(nil, `node_requested{node="simulated-1",resource="cpu"} 0.2`),
		Entry(nil, `node_allocatable{node="simulated-1",resource="pods"} 110`),
		Entry(nil, `podlabelers{reason="Conflict",state="Stalled"} 1`),
		Entry(nil, `clusterpodlabelers{reason="",state="Ready"} 1`),
		Entry(nil, `migration_pending{crd="atoms.apps.atom"} 0`),
	)

	It("are each in the manual", func() {
		served, err := scrape()
		names := regexp.MustCompile(`# TYPE (atom_operator_\w+)`).FindAllStringSubmatch(served, -1)
		Expect(names, err).NotTo(BeEmpty())
		for _, name := range names {
			Expect(read("docs/operations.md")).To(ContainSubstring("`" + name[1] + "`"))
		}
	})
})
