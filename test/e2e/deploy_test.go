//go:build e2e

package e2e_test

import (
	"net"
	"os"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/atom-operator/atom-operator/test/harness"
)

const nginxAtom = `
apiVersion: apps.atom/v2
kind: Atom
metadata:
	name: nginx-sample
	labels: {app: nginx}
spec:
	upgradeable: true
	deployment:
		replicas: 2
		selector:
			matchLabels: {app: nginx}
		template:
			spec:
				containers:
					- {name: nginx, image: "nginx:1.14.2", ports: [{containerPort: 80}]}
	service:
		type: NodePort
		ports:
			- {name: nginx-http, port: 80, targetPort: 80, nodePort: 30080}`

func nginxPage(namespace string) func() (string, error) {
	node := kubectl("get", "nodes", `-o=jsonpath={.items[0].status.addresses[?(@.type=="InternalIP")].address}`)
	return fetch(namespace, "http://"+net.JoinHostPort(strings.Fields(node)[0], "30080"))
}

func runNginx(namespace string) {
	GinkgoHelper()
	apply(namespace, nginxAtom)
	scope{namespace}.waitUntilReady("atom/nginx-sample")
	Expect(kubectl("-n", namespace, "get", "at")).To(MatchRegexp(`nginx-sample +2/2 +nginx:1.14.2 +NodePort +80:30080/TCP +Ready`))
	Eventually(nginxPage(namespace)).Should(ContainSubstring("Welcome to nginx!"))
}

var _ = Describe("make deploy", Ordered, Label("deploy"), func() {
	var namespace string

	BeforeAll(func() {
		DeferCleanup(func() { mustMake("undeploy", "uninstall", "FORCE=true") })
		namespace = newNamespace("e2e-deploy")
		first.deploy()
		startClient(namespace)
	})

	It("upgrades and migrates without an outage", func() {
		runNginx(namespace)
		atoms := populate(namespace, 8)
		upgradeUnderLoad(namespace, current.image, func() { Expect(current.deploy()).NotTo(ContainSubstring("Warning")) })
		Expect(loggedErrors()).To(BeEmpty())
		atoms.checkMigrated()
		kubectl("-n", namespace, "delete", "at", "-l", "population")
	})

	It("serves every kind", func() {
		useAllKinds(namespace)
	})

	It("says why an Atom's pods fail", func() {
		explainFailures(namespace)
	})

	It("ends a bad image with the old version serving", func() {
		rollBackBadImages(namespace)
	})

	Context("with the samples, at the restricted level and under a UID that no image knows", func() {
		var app wholeApp
		var others samples

		BeforeAll(func() {
			app, others = wholeApp{scope{namespace}}, samples{scope{namespace}}
			app.addVolume()
			enforceRestricted(namespace)
			others.start()
			app.start()
		})

		It("serves each", func() { others.checkServing() })
		It("runs the README's example, also as the image's own user", func() { others.runReadme() })
		It("rolls out a change to both Atoms of the whole app", func() { app.reconfigure() })
		It("scales the StatefulSet", func() { app.scaleStore() })
		It("rolls back a bad config and a bad StatefulSet image with no failed request", func() { app.rollBack() })
		It("runs the CronJob with the config that is running", func() { app.checkCronJob() })
		It("keeps a file while the Atom is deleted and made again", func() { app.remakeStore() })
		It("has passed the rollout sample's before and check meanwhile", func() { others.checkCanary() })
	})

	Context("with spec.rollout", func() {
		var app *blog

		BeforeAll(func() { app = newBlog(namespace) })

		It("starts no workload until before has succeeded", func() { app.retryFirstRevision() })

		// One request that fails, at any time, fails the last of these.
		Context("under steady requests through the gateway", func() {
			BeforeAll(func() { app.visitors = blogSite.visit() })

			It("starts no pod of a revision whose before fails", func() { app.failBefore() })
			It("runs before once, though the operator is killed", func() { app.runBefore() })
			It("sends a canary nothing until it is ready, though the operator is killed", func() { app.startCanary() })
			It("checks the canary and gives it a fifth of the requests, though the operator is killed", func() { app.holdStep() })
			It("aborts and leaves nothing over, though the operator is killed", func() { app.abort() })
			It("promotes and leaves nothing over, though the operator is killed twice", func() { app.promote() })
			It("aborts a canary that crashes", func() { app.crashCanary() })
		})
	})

	Context("with kubectl atom", func() {
		BeforeAll(func() { plugin(namespace).install() })

		It("runs a command in a pod, and reads the logs of all", func() { plugin(namespace).execAndReadLogs() })
		It("forwards a Service's port", func() { plugin(namespace).forwardPort() })
		It("runs one-off commands", func() { plugin(namespace).runCommands() })
	})

	It("refuses too many replicas", func() {
		_, err := tryApply(namespace, strings.Replace(nginxAtom, "replicas: 2", "replicas: 12", 1))
		Expect(err).To(harness.FailWith("vatom.kb.io", "replicas too many error"))
	})

	It("serves metrics only to authorized clients", func() {
		address, stop := forwardToOperator("service/atom-operator-controller-manager-metrics-service", "8443")
		defer stop()
		scrape := func(account string) (string, error) {
			token := kubectl("-n", namespace, "create", "token", account)
			return tryKubectl("--kubeconfig="+os.DevNull, "--server=https://"+address, "--insecure-skip-tls-verify", "--token="+token, "get", "--raw=/metrics")
		}

		Expect(scrape("default")).Error().To(harness.FailWith("Forbidden"))
		// A refusal is cached for a while, so another account gets the right.
		kubectl("-n", namespace, "create", "serviceaccount", "scraper")
		kubectl("create", "clusterrolebinding", namespace, "--clusterrole=atom-operator-metrics-reader", "--serviceaccount="+namespace+":scraper")
		DeferCleanup(func() { kubectl("delete", "clusterrolebinding", namespace) })
		Eventually(scrape).WithArguments("scraper").Should(MatchRegexp(`\ngo_gc_gomemlimit_bytes \S+e\+08\n`), "a limit of some hundred MiB")
	})

	It("keeps its conversion webhook through make install", func() {
		mustMake("install")
		Expect(kubectl("-n", namespace, "get", "atom/nginx-sample", "-o=jsonpath={.spec.upgradeable}")).To(Equal("true"))
	})

	It("leaves apps running and Atoms readable after make undeploy, and finds them whole again", func() {
		pods := nginxPods(namespace)
		mustMake("undeploy")
		for _, version := range []string{"v1", "v2"} {
			Expect(kubectl("-n", namespace, "get", "atoms."+version+".apps.atom")).To(ContainSubstring("nginx-sample"))
		}
		Expect(tryMake("uninstall")).Error().To(harness.FailWith("nginx-sample", "FORCE=true"))
		Expect(nginxPage(namespace)()).To(ContainSubstring("Welcome to nginx!"))

		current.deploy()
		Expect(kubectl("-n", namespace, "get", "atom/nginx-sample", "-o=jsonpath={.spec.upgradeable}")).To(Equal("true"))
		Expect(nginxPods(namespace)).To(Equal(pods))
		Expect(loggedErrors()).To(BeEmpty())
	})
})
