//go:build e2e

package e2e_test

import (
	"regexp"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/atom-operator/atom-operator/test/harness"
)

const (
	sampleImage = "docker.io/nginxinc/nginx-unprivileged"
	// randomUID is of the kind that OpenShift gives each namespace.
	randomUID = "1000680000"
)

// enforceRestricted holds new pods to the restricted Pod Security level, until the calling node's scope ends.
func enforceRestricted(namespace string) {
	GinkgoHelper()
	const label = "pod-security.kubernetes.io/enforce"
	runAsRoot := func() error {
		_, err := tryKubectl("-n", namespace, "run", "root", "--image=busybox:1.36.0", "--dry-run=server")
		return err
	}
	kubectl("label", "namespace", namespace, label+"=restricted")
	DeferCleanup(func() {
		kubectl("label", "namespace", namespace, label+"-")
		Eventually(runAsRoot).Should(Succeed())
	})
	Eventually(runAsRoot).Should(harness.FailWith("violates PodSecurity"))
}

// applyUnderRandomUID applies a directory of samples, with what OpenShift's admission would add to their pods.
func applyUnderRandomUID(namespace, dir string) string {
	GinkgoHelper()
	manifests, nonRoot := kubectl("kustomize", dir), regexp.MustCompile(`( +)runAsNonRoot: true\n`)
	Expect(manifests).To(MatchRegexp(nonRoot.String()))
	manifests = nonRoot.ReplaceAllString(manifests, "${0}${1}runAsUser: "+randomUID+"\n${1}fsGroup: "+randomUID+"\n")
	return must(tryApply(namespace, manifests))
}

// samples are those beside the whole app that need no add-on.
type samples struct{ scope }

// start runs them, until the calling node's scope ends.
func (s samples) start() {
	GinkgoHelper()
	for _, dir := range []string{"config/samples", "config/samples/rollout"} {
		DeferCleanup(func() { s.kubectl("delete", "--ignore-not-found", "-k", dir) })
		Expect(applyUnderRandomUID(s.namespace, dir)).NotTo(ContainSubstring("Warning"))
	}
}

// checkServing also starts the release that checkCanary waits for.
func (s samples) checkServing() {
	GinkgoHelper()
	for _, name := range []string{"hello", "web", "shop", "notes", "news"} {
		s.waitUntilReady("atom/" + name)
		Eventually(fetch(s.namespace, s.url(name))).Should(ContainSubstring("Welcome to nginx!"), name)
		Expect(s.kubectl("exec", "deployment/"+name, "--", "id", "-u")).To(Equal(randomUID), name)
	}
	s.kubectl("patch", "atom/news", "--type=json", `--patch=[{op: add, path: /spec/rollout/canary/steps/0/pause, value: 1s}, `+
		`{op: add, path: /spec/deployment/template/spec/containers/0/image, value: "`+sampleImage+`:latest"}]`)
}

// runReadme runs the example's CronJob. It then applies the example as it is, and changes the ConfigMap that it shares.
func (s samples) runReadme() {
	GinkgoHelper()
	s.kubectl("get", "hpa/shop", "pdb/shop", "ingress/shop", "serviceaccount/shop")
	s.kubectl("create", "job", "shop-now", "--from=cronjob/shop-report")
	Expect(s.kubectl("apply", "-f", "config/samples/apps_v2_atom_production.yaml")).NotTo(ContainSubstring("Warning"))
	s.waitUntilReady("atom/shop")
	s.kubectl("create", "configmap", "shared", "--from-literal=COLOUR=blue")
	Eventually(s.poll("exec", "deployment/shop", "--", "sh", "-c", "echo $(id -u) $COLOUR")).Should(Equal("101 blue"))
	Eventually(s.poll("logs", "job/shop-now")).Should(Equal("large"))
	s.kubectl("delete", "atom/shop", "configmap/shared", "job/shop-now")
}

func (s samples) checkCanary() {
	GinkgoHelper()
	Eventually(s.poll("get", "at", "news")).Should(MatchRegexp(`4/4 +nginx-unprivileged:1.27 .* Canary:2/2,50%,Waiting`))
}
