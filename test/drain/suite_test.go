// Package drain_test holds `kubectl atom drain-check` against real evictions and the real scheduler, on simulated nodes.
package drain_test

import (
	"context"
	"encoding/json"
	"os/exec"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/envtest/komega"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/hack/localcluster"
	"github.com/atom-operator/atom-operator/test/harness"
)

func TestDrain(t *testing.T) { harness.RunSuite(t, "kubectl atom drain-check") }

// The verdicts, as exit codes.
const (
	yes        = 0
	no         = 1
	cannotTell = 3
)

var (
	ctx       = context.Background()
	env       *harness.Env
	clientset kubernetes.Interface
	plugin    string
	namespace string
)

var _ = BeforeSuite(func() {
	var err error
	plugin, err = gexec.Build("github.com/atom-operator/atom-operator/cmd/kubectl-atom", "-ldflags=-s")
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(gexec.CleanupBuildArtifacts)

	env = harness.StartWith(ctx, localcluster.Options{SimulatedNodes: nodeCount + 1}, "config/default", true)
	env.RunOperator(ctx)
	clientset = kubernetes.NewForConfigOrDie(env.Cluster.Config)
	namespace = env.NewNamespace(ctx)
	for name, value := range map[string]int32{"low": -10, "high": 10} {
		Expect(env.Create(ctx, &schedulingv1.PriorityClass{ObjectMeta: harness.Named("", name), Value: value})).To(Succeed())
	}
	marker := &corev1.Node{ObjectMeta: harness.Named("", markerNode)}
	harness.EditStatus(marker, func() { marker.Status.Allocatable = harness.Resources("cpu", "0", "pods", "110") })
	Eventually(komega.Object(&nrv1.Noderequest{ObjectMeta: harness.Named("", markerNode)})).ShouldNot(HaveField("Status.State", ""))
	SetDefaultEventuallyPollingInterval(20 * time.Millisecond)
})

// result is what a run of the verb left.
type result struct {
	Code           int
	Stdout, Stderr string
}

func drainCheck(args ...string) result {
	GinkgoHelper()
	args = append([]string{"drain-check", "--kubeconfig=" + env.Cluster.Kubeconfig, "--cache-dir="}, args...)
	session, err := gexec.Start(exec.CommandContext(ctx, plugin, args...), nil, nil)
	Expect(err).NotTo(HaveOccurred())
	<-session.Exited
	return result{session.ExitCode(), string(session.Out.Contents()), string(session.Err.Contents())}
}

// report is the JSON output, as a script would declare it.
type report struct {
	Verdict     string
	Nodes       []string
	UnreadNodes int
	Findings    []finding
}

type finding struct {
	Verdict, Topic, Budget, Message string
	Pods                            []string
}

func (r result) report() (parsed report) {
	GinkgoHelper()
	Expect(json.Unmarshal([]byte(r.Stdout), &parsed)).To(Succeed(), r.Stderr)
	return parsed
}
