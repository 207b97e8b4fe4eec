//go:build e2e

package e2e_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	scorecard "github.com/operator-framework/api/pkg/apis/scorecard/v1alpha3"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"

	"github.com/atom-operator/atom-operator/test/harness"
)

func scorecardResults(args ...string) (results []scorecard.TestResult, err error) {
	GinkgoHelper()
	output, err := current.make("scorecard", "SCORECARD_FLAGS=--output=json "+strings.Join(args, " "))
	if err != nil {
		output = err.Error()
	}
	var list scorecard.TestList
	_, report, _ := strings.Cut(output, "{")
	Expect(json.NewDecoder(strings.NewReader("{"+report)).Decode(&list)).To(Succeed(), output)
	for _, test := range list.Items {
		results = append(results, test.Status.Results...)
	}
	return results, err
}

// scorecardCount counts the configured tests that a selector picks.
func scorecardCount(selector labels.Set) (count int) {
	GinkgoHelper()
	var config scorecard.Configuration
	Expect(yaml.Unmarshal([]byte(must(try("", "cat", "config/scorecard/config.yaml"))), &config)).To(Succeed())
	for _, stage := range config.Stages {
		for _, test := range stage.Tests {
			if selector.AsSelector().Matches(labels.Set(test.Labels)) {
				count++
			}
		}
	}
	return count
}

func configure(variable, value string) {
	GinkgoHelper()
	kubectl("-n", system, "patch", "subscriptions.operators.coreos.com/atom-operator", "--type=merge",
		fmt.Sprintf(`-p={"spec":{"config":{"env":[{"name":%q,"value":%q}]}}}`, variable, value))
}

func certificateUID() string {
	GinkgoHelper()
	return kubectl("-n", system, "get", "secret/atom-operator-controller-manager-service-cert", "-o=jsonpath={.metadata.uid}")
}

// subscribeHeld starts an upgrade, and holds it for a while after OLM has replaced the CRD.
func subscribeHeld(from, to release, meanwhile func()) {
	GinkgoHelper()
	hold := func(overrides string) {
		kubectl("-n", system, "patch", "operatorcondition/"+from.csv(), "--type=merge", `-p={"spec":{"overrides":`+overrides+`}}`)
	}
	hold(`[{"type":"Upgradeable","status":"False","reason":"Test","message":"held by the test"}]`)
	subscribe(to)
	held := poll("-n", system, "get", "csv/"+to.csv(), "-o=jsonpath={.status.reason}")
	Eventually(held).Should(Equal("OperatorConditionNotUpgradeable"))
	meanwhile()
	Consistently(held, 10*time.Second, time.Second).Should(Equal("OperatorConditionNotUpgradeable"))
	hold("null")
}

var _ = Describe("From the catalog", Ordered, Label("catalog"), func() {
	var namespace string

	BeforeAll(func() {
		DeferCleanup(removeOLMInstall)
		namespace = newNamespace("e2e-catalog")
		subscribe(first)
		configure("ATOM_MIGRATION_RATE", "2")
		startClient(namespace)
		awaitInstalled(first)
	})

	It("upgrades and migrates without an outage, though it is held and the leader is killed", func() {
		runNginx(namespace)
		atoms := populate(namespace, 48)
		slipped := slippedAtom{scope{namespace}, "route: {hosts: [slipped.example.com]}"}
		upgradeUnderLoad(namespace, current.catalog, func() {
			subscribeHeld(first, current, slipped.create)
			Eventually(upgradeable(current), 5*time.Minute).Should(MatchRegexp(`^False Migrating .*: [1-9]\d* rewritten, [1-9]\d+ to go`))
			killLeader()
			Expect(kubectl("get", "crd", "atoms.apps.atom", "-o=jsonpath={.status.storedVersions}")).To(Equal(`["v1","v2"]`))
			Eventually(upgradeable(current)).Should(HavePrefix("True"))
			awaitInstalled(current)
		})
		atoms.checkMigrated()
		slipped.approve()
		kubectl("-n", namespace, "delete", "at", "-l", "population", "--wait=false")
	})

	It("serves every kind", func() {
		useAllKinds(namespace)
	})

	It("passes the scorecard, with no suggestion and nothing left behind", func() {
		must(current.make("scorecard-build", "scorecard-push"))
		results, err := scorecardResults()
		Expect(results).To(HaveEach(And(HaveField("State", scorecard.PassState), HaveField("Suggestions", BeEmpty()))))
		Expect(results, err).To(HaveLen(scorecardCount(nil)))
		Expect(kubectl("get", "namespaces,clusterroles", "-o=name")).NotTo(ContainSubstring("scorecard"))
	})

	It("protects its own upgrade, also while that is held", func() {
		certificate := certificateUID()
		upgradeUnderLoad(namespace, next.catalog, func() {
			subscribeHeld(current, next, func() {})
			awaitInstalled(next)
		})
		Expect(certificateUID()).To(Equal(certificate))
	})

	It("takes options from the ConfigMap, as documented", func() {
		setOptionsAsDocumented(namespace, next)
	})

	It("takes options from the Subscription, ahead of the ConfigMap", func() {
		kubectl("-n", system, "patch", "configmap", "atom-operator-options", `-p={"data":{"watch-namespaces":"`+namespace+`,default,e2e-doomed"}}`)
		configure("ATOM_MAX_REPLICAS", "6")
		Eventually(func() error {
			_, err := tryApply(namespace, strings.Replace(nginxAtom, "replicas: 2", "replicas: 7", 1), "--dry-run=server")
			return err
		}).Should(harness.FailWith("limit of 6"))
		awaitInstalled(next)
		Eventually(poll("-n", system, "create", "--dry-run=server", "-f", "config/samples/apps_v2_atom.yaml")).Should(ContainSubstring("does not watch"))
		kubectl("-n", system, "delete", "configmap", "atom-operator-options")
	})

	It("leaves apps serving and nothing stuck when uninstalled, and finds them whole again", func() {
		spec := poll("-n", namespace, "get", "atom/nginx-sample", "-o=jsonpath={.spec}")
		before, pods := must(spec()), nginxPods(namespace)
		doomed := newNamespace("e2e-doomed")
		kubectl("-n", doomed, "apply", "-k", "config/samples")

		unsubscribe()
		Expect(nginxPage(namespace)()).To(ContainSubstring("Welcome to nginx!"))
		kubectl("delete", "namespace", doomed, "--wait=false")
		results, err := scorecardResults("--selector=suite=live")
		Expect(err).To(HaveOccurred())
		Expect(results).To(And(HaveLen(scorecardCount(labels.Set{"suite": "live"})), HaveEach(HaveField("State", scorecard.FailState))))
		kubectl("wait", "--for=delete", "namespace/"+doomed, "--timeout=2m")

		subscribe(next)
		awaitInstalled(next)
		Expect(spec()).To(Equal(before))
		Expect(nginxPods(namespace)).To(Equal(pods))
	})
})

var _ = It("The catalog upgrades the last release without an outage, and nothing that slips past that takes effect", Label("catalog"), func() {
	DeferCleanup(removeOLMInstall)
	namespace := newNamespace("e2e-catalog-last")
	subscribe(previous)
	startClient(namespace)
	awaitInstalled(previous)
	runNginx(namespace)
	atoms := populate(namespace, 8)
	slipped := slippedAtom{scope{namespace}, "ingresses: [{name: slipped, spec: {defaultBackend: {service: {name: slipped, port: {number: 80}}}}}]"}
	lastApplies := poll("-n", namespace, "get", "deployments,services,controllerrevisions", "-l", "apps.atom/name notin (nginx-sample, slipped)",
		`-o=jsonpath={.items[*].metadata.managedFields[?(@.operation=="Apply")].time}`)
	before := must(lastApplies())
	upgradeUnderLoad(namespace, current.catalog, func() {
		subscribeHeld(previous, current, slipped.create)
		awaitInstalled(current)
	})
	atoms.checkMigrated()
	Expect(lastApplies()).To(And(Not(BeEmpty()), Equal(before)), "the upgrade wrote a child")
	slipped.approve()
	Expect(loggedErrors()).To(BeEmpty())
})

var _ = Describe("By operator-sdk run bundle", Ordered, Label("run-bundle"), func() {
	var namespace, pods string

	BeforeAll(func() {
		DeferCleanup(removeOLMInstall)
		namespace = newNamespace("e2e-run-bundle")
		kubectl("create", "namespace", system)
		sdk("run", "bundle", previous.bundle())
		startClient(namespace)
		awaitInstalled(previous)
	})

	It("upgrades from the last release, with no restart", func() {
		runNginx(namespace)
		pods = nginxPods(namespace)
		sdk("run", "bundle-upgrade", current.bundle())
		awaitInstalled(current)
		Expect(nginxPods(namespace)).To(Equal(pods))
	})

	It("serves every kind", func() {
		useAllKinds(namespace)
	})

	It("keeps the Atoms through the safe form of cleanup", func() {
		sdk("cleanup", "atom-operator", "--delete-all=false", "--delete-operator-groups")
		awaitUninstalled()
		Expect(kubectl("-n", namespace, "get", "at")).To(ContainSubstring("nginx-sample"))
		sdk("run", "bundle", current.bundle())
		awaitInstalled(current)
		Expect(kubectl("-n", namespace, "get", "atom/nginx-sample", "-o=jsonpath={.spec.upgradeable}")).To(Equal("true"))
	})

	It("is removed completely with the apps left running and the labels undone", func() {
		recorded := poll("get", "pods", "-A", `-o=jsonpath={..annotations.apps\.atom/labels}`)
		apply(namespace, nginxRule)
		kubectl("label", "namespace", namespace, "team=shop")
		kubectl("apply", "-k", "config/samples/clusterpodlabeler")
		Eventually(recorded).Should(And(ContainSubstring("add-env-tag"), ContainSubstring("ClusterPodLabeler/ownership")))
		// OLM adds every kind to the role admin.
		kubectl("-n", namespace, "create", "rolebinding", "tenant", "--clusterrole=admin", "--user=tenant")
		Eventually(poll("-n", namespace, "get", "pl", "--as=tenant")).Should(ContainSubstring("add-env-tag"))
		Expect(tryKubectl("-n", namespace, "delete", "cpl/ownership", "--as=tenant")).Error().To(MatchError(ContainSubstring("forbidden")))

		kubectl("delete", "podlabelers,clusterpodlabelers", "--all", "-A")
		Eventually(recorded).Should(BeEmpty())
		kubectl("delete", "atoms", "--all", "-A", "--cascade=orphan")
		sdk("cleanup", "atom-operator")

		Expect(kubectl("get", "crds", "-o=name")).NotTo(ContainSubstring("apps.atom"))
		Consistently(nginxPage(namespace), 3*time.Second, time.Second).Should(ContainSubstring("Welcome to nginx!"))
		Expect(nginxPods(namespace)).To(Equal(pods))
	})
})
