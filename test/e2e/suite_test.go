//go:build e2e

// Package e2e_test installs the operator, as its users do, on the cluster in
// KUBECONFIG. It deletes the operator's CRDs there: use a cluster made for it.
package e2e_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func TestE2E(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(3 * time.Minute)
	SetDefaultEventuallyPollingInterval(500 * time.Millisecond)
	RunSpecs(t, "End to end")
}

var (
	ctx       = context.Background()
	registry  string
	imageBase string

	// released are those of hack/releases.
	released []release
	// first is the release that stored Atoms as v1, previous the last one, current the
	// working tree, and next the same image under a later version.
	first, previous, current, next release
)

func requireEnv(name, meaning string) string {
	GinkgoHelper()
	value := os.Getenv(name)
	Expect(value).NotTo(BeEmpty(), "set %s to %s", name, meaning)
	return value
}

var _ = BeforeSuite(func() {
	registry = requireEnv("REGISTRY", "a registry that both this machine and the cluster reach")
	requireEnv("KUBECONFIG", "a cluster that the suite may change")
	gateway.name = requireEnv("GATEWAY_NAME", "a Gateway that takes HTTPRoutes from every namespace")
	gateway.namespace = requireEnv("GATEWAY_NAMESPACE", "that Gateway's namespace")
	gateway.url = requireEnv("GATEWAY_URL", "the URL at which this machine reaches that Gateway")
	kubectl("-n", gateway.namespace, "get", "gateways.gateway.networking.k8s.io", gateway.name)
	Expect(kubectl("get", "crd", "atoms.apps.atom", "--ignore-not-found")).To(BeEmpty(), "the cluster already has Atoms, which the suite would delete")

	// A fresh name, since nodes keep images by tag.
	imageBase = fmt.Sprintf("%s/atom-operator-e2e-%d", registry, time.Now().Unix())
	for line := range strings.Lines(must(try("", "cat", "hack/releases"))) {
		if version, commit, _ := strings.Cut(strings.TrimSpace(line), " "); version != currentVersion() {
			released = append(released, unpack(version, "git archive "+commit))
		}
	}
	first, previous = released[0], released[len(released)-1]
	current, next = unpack(currentVersion(), workingTree), unpack("99.0.0", workingTree)
})

var _ = JustAfterEach(func() {
	if !CurrentSpecReport().Failed() {
		return
	}
	for _, args := range [][]string{
		{"get", "pods,atoms", "-A"},
		{"get", "csv,installplans", "-n", system},
		{"events", "-A", "--types=Warning"},
		{"logs", "-n", system, "-l", "control-plane=controller-manager", "--prefix", "--tail=60"},
		{"logs", "-n", "olm", "-l", "app in (olm-operator, catalog-operator)", "--prefix", "--tail=30"},
	} {
		output, err := tryKubectl(args...)
		GinkgoWriter.Println(output, err)
	}
})
