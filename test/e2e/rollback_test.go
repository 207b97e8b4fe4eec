//go:build e2e

package e2e_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// rollBackBadImages checks, for each strategy, that a bad image ends with the old version serving.
func rollBackBadImages(namespace string) {
	GinkgoHelper()
	strategies := map[string]string{"rolling": "RollingUpdate", "recreating": "Recreate"}
	deploy := func(image string) {
		for name, strategy := range strategies {
			apply(namespace, fmt.Sprintf(`{apiVersion: apps.atom/v2, kind: Atom, metadata: {name: %s, labels: {rolls-back: "yes"}}, spec: {
				upgradeable: true, service: {ports: [{port: 80}]},
				deployment: {strategy: {type: %s}, progressDeadlineSeconds: 30, template: {spec: {containers: [{name: nginx, image: %q}]}}}}}`,
				name, strategy, image))
		}
	}
	deploy("nginx:1.27")
	scope{namespace}.waitUntilReady("atoms", "-l", "rolls-back")
	deploy(registry + "/no-such-image:1")
	for name := range strategies {
		Eventually(poll("-n", namespace, "get", "at", name, "-o=wide")).Should(MatchRegexp(`1/1 +nginx:1.27 .* RolledBack .* went back to nginx:1.27`))
		Expect(kubectl("-n", namespace, "get", "at", name, "-o=jsonpath={.status.rollback.cause}")).To(HavePrefix("ImagePullBackOff"))
		address := kubectl("-n", namespace, "get", "service", name, "-o=jsonpath={.spec.clusterIP}")
		Eventually(fetch(namespace, "http://"+address)).Should(ContainSubstring("Welcome to nginx!"))
	}
	GinkgoWriter.Println(kubectl("-n", namespace, "get", "at", "-l", "rolls-back"))
	kubectl("-n", namespace, "delete", "at", "-l", "rolls-back")
}
