//go:build e2e

package e2e_test

import (
	"fmt"
	"os/exec"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"

	"github.com/atom-operator/atom-operator/hack/localcluster"
)

// try runs a program in the repository's root and returns all that it printed.
func try(stdin, program string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Stdin = localcluster.RepoRoot(), strings.NewReader(stdin)
	output, err := command.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", program, strings.Join(args, " "), err, output)
	}
	return strings.TrimSpace(string(output)), nil
}

func must(output string, err error) string {
	GinkgoHelper()
	Expect(err).NotTo(HaveOccurred())
	return output
}

func tryMake(args ...string) (string, error) { return try("", "make", args...) }

func mustMake(args ...string) {
	GinkgoHelper()
	By("make " + strings.Join(args, " "))
	must(tryMake(args...))
}

func tryKubectl(args ...string) (string, error) { return try("", "kubectl", args...) }

func kubectl(args ...string) string {
	GinkgoHelper()
	return must(tryKubectl(args...))
}

// poll returns a kubectl command for Eventually.
func poll(args ...string) func() (string, error) {
	return func() (string, error) { return tryKubectl(args...) }
}

// scope runs kubectl in one namespace.
type scope struct{ namespace string }

func (s scope) poll(args ...string) func() (string, error) {
	return poll(append([]string{"-n", s.namespace}, args...)...)
}

func (s scope) kubectl(args ...string) string {
	GinkgoHelper()
	return must(s.poll(args...)())
}

// waitUntilReady polls. A kubectl wait that watches starts from the API server's cache, and takes a new
// object for deleted if that lags, as it does for seconds after a CRD has changed.
func (s scope) waitUntilReady(objects ...string) {
	GinkgoHelper()
	Eventually(s.poll(append([]string{"wait", "--for=condition=Ready", "--timeout=0"}, objects...)...)).WithPolling(time.Second).ShouldNot(BeEmpty())
}

func (s scope) url(service string) string {
	GinkgoHelper()
	return "http://" + s.kubectl("get", "service", service, "-o=jsonpath={.spec.clusterIP}")
}

func tryApply(namespace, manifest string, args ...string) (string, error) {
	return try(strings.ReplaceAll(manifest, "\t", "  "), "kubectl", append([]string{"-n", namespace, "apply", "-f", "-"}, args...)...)
}

func apply(namespace, manifest string, args ...string) {
	GinkgoHelper()
	must(tryApply(namespace, manifest, args...))
}

// newNamespace makes a namespace that is deleted when the calling node's scope ends.
func newNamespace(name string) string {
	GinkgoHelper()
	kubectl("create", "namespace", name)
	DeferCleanup(func() { kubectl("delete", "namespace", name, "--ignore-not-found", "--timeout=3m") })
	Eventually(poll("-n", name, "get", "serviceaccount/default")).ShouldNot(BeEmpty())
	return name
}

// startClient starts a pod for fetch.
func startClient(namespace string) {
	GinkgoHelper()
	// The shell reaps the process that each use of timeout leaves behind.
	kubectl("-n", namespace, "run", "client", "--image=busybox:1.36.0", `--overrides={"spec":{"terminationGracePeriodSeconds":0}}`,
		"--", "sh", "-c", "sleep 86400 & wait")
	scope{namespace}.waitUntilReady("pod/client")
}

// fetch returns a poller of a page, as seen from inside the cluster.
func fetch(namespace, url string) func() (string, error) {
	return poll("-n", namespace, "exec", "client", "--", "timeout", "3", "wget", "-qO-", url)
}

// podIdentity changes if a pod that the selector matches is replaced, or a container restarts.
func (s scope) podIdentity(selector string) string {
	GinkgoHelper()
	pods := s.kubectl("get", "pods", "-l", selector, "-o=jsonpath={.items[*].metadata.uid} {..restartCount} {..deletionTimestamp}")
	Expect(pods).NotTo(BeEmpty())
	return pods
}

func nginxPods(namespace string) string {
	GinkgoHelper()
	return scope{namespace}.podIdentity("app=nginx")
}

// forwardToOperator returns a local address for a port of one of the operator's pods or Services.
func forwardToOperator(target, port string) (address string, stop func()) {
	GinkgoHelper()
	forward, err := gexec.Start(exec.CommandContext(ctx, "kubectl", "-n", system, "port-forward", "--address=127.0.0.1", target, ":"+port), nil, GinkgoWriter)
	Expect(err).NotTo(HaveOccurred())
	Eventually(forward).Should(gbytes.Say(`Forwarding from \S+ `))
	return strings.Fields(string(forward.Out.Contents()))[2], func() { forward.Kill() }
}
