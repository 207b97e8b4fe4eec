//go:build e2e

package e2e_test

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/atom-operator/atom-operator/hack/localcluster"
)

const system = localcluster.OperatorNamespace

func sdk(args ...string) {
	GinkgoHelper()
	By("operator-sdk " + strings.Join(args, " "))
	if args[0] == "run" && strings.HasPrefix(registry, "localhost:") {
		args = append(args, "--use-http")
	}
	must(try("", "bin/operator-sdk", append(args, "--namespace="+system, "--timeout=5m")...))
}

// subscribe applies the shipped manifests with a release's catalog. Applied
// again with a later release, it upgrades.
func subscribe(r release) {
	GinkgoHelper()
	By("subscribing to the catalog of " + r.version)
	manifests := must(try("", "sed", "s|image: .*|image: "+r.catalog()+"|", "config/catalog/install.yaml"))
	// Until a new catalog is ready, OLM can resolve a Subscription from an earlier one of the same name.
	subscription := strings.LastIndex(manifests, "---")
	apply(system, manifests[:subscription])
	Eventually(poll("-n", system, "get", "catalogsource/atom-operator", "-o=jsonpath={.status.connectionState.lastObservedState}")).Should(Equal("READY"))
	apply(system, manifests[subscription:])
}

// awaitInstalled waits for more than the CSV, which succeeds before the pods have rolled.
func awaitInstalled(r release) {
	GinkgoHelper()
	By("waiting for " + r.csv())
	get := func(kind, path string) func() (string, error) {
		return poll("-n", system, "get", kind, "-o=jsonpath="+path)
	}
	Eventually(get("csv", "{.items[*].metadata.name} {.items[*].status.phase}"), 5*time.Minute).Should(Equal(r.csv() + " Succeeded"))
	Eventually(get("installplans", "{.items[*].status.phase}")).Should(MatchRegexp(`^(Complete ?)+$`))
	awaitServing(r)
}

func awaitServing(r release) {
	GinkgoHelper()
	kubectl("-n", system, "rollout", "status", "deployment/atom-operator-controller-manager", "--timeout=3m")
	Eventually(poll("-n", system, "get", "pods", "-l", "control-plane=controller-manager", "-o=jsonpath={..spec.containers[*].image}")).
		Should(Equal(r.image() + " " + r.image()))
	kubectl("-n", system, "wait", "--for=delete", "configmap/atom-operator-upgrade", "--timeout=2m")
	// Whichever version is stored, one of these is converted.
	for _, version := range []string{"v1", "v2"} {
		Eventually(poll("-n", "default", "create", "--dry-run=server", "-f", "config/samples/apps_"+version+"_atom.yaml")).Should(ContainSubstring("created"))
	}
}

// unsubscribe is the uninstall that OperatorHub's users know.
func unsubscribe() {
	GinkgoHelper()
	By("deleting the Subscription and the CSV")
	kubectl("-n", system, "delete", "subscriptions.operators.coreos.com,csv", "-l", "operators.coreos.com/atom-operator."+system)
	awaitUninstalled()
}

func awaitUninstalled() {
	GinkgoHelper()
	Eventually(poll("get", "mutatingwebhookconfigurations,validatingwebhookconfigurations", "-o=name")).ShouldNot(Or(
		ContainSubstring(".kb.io"), ContainSubstring("apps.atom")))
	Eventually(poll("get", "crds", `-o=jsonpath={.items[?(@.metadata.name=="atoms.apps.atom")].spec.conversion.strategy}`)).Should(BeElementOf("None", ""))
	Eventually(poll("-n", system, "get", "pods", "-l", "control-plane=controller-manager", "-o=name")).Should(BeEmpty())
}

// removeOLMInstall leaves the cluster as the suite found it.
func removeOLMInstall() {
	GinkgoHelper()
	unsubscribe()
	mustMake("uninstall", "FORCE=true")
	kubectl("delete", "namespace", system, "--ignore-not-found", "--timeout=3m")
	kubectl("delete", "clusterroles", "-l", "app.kubernetes.io/name=atom-operator")
	kubectl("delete", "--ignore-not-found", "operators.operators.coreos.com/atom-operator."+system)
}
