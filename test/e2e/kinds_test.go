//go:build e2e

package e2e_test

import (
	"fmt"
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

const nginxRule = `
apiVersion: custom.k8s.io/v1
kind: PodLabeler
metadata: {name: add-env-tag}
spec:
	labelKey: environment
	labelValue: production
	selector:
		matchLabels: {app: nginx}`

// useAllKinds leaves nginx running.
func useAllKinds(namespace string) {
	GinkgoHelper()
	runNginx(namespace)

	labelled := poll("-n", namespace, "get", "pods", "-l", "environment=production", "-o=name")
	apply(namespace, nginxRule)
	Eventually(labelled).Should(WithTransform(strings.Fields, HaveLen(2)))
	kubectl("-n", namespace, "delete", "pl/add-env-tag")
	Eventually(labelled).Should(BeEmpty())
	apply(namespace, strings.Replace(nginxRule, "PodLabeler", "ClusterPodLabeler", 1)+"\n\tnamespaceSelector: {matchLabels: {kubernetes.io/metadata.name: "+namespace+"}}")
	Eventually(labelled).Should(WithTransform(strings.Fields, HaveLen(2)))
	kubectl("delete", "cpl/add-env-tag")
	Eventually(labelled).Should(BeEmpty())

	for node := range strings.FieldsSeq(kubectl("get", "nodes", "-o=jsonpath={.items[*].metadata.name}")) {
		Eventually(func(g Gomega) {
			cpu, err := tryKubectl("get", "nr", node, "-o=jsonpath={.status.NodeCpu} ({.status.NodeCpuRate}%)")
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(kubectl("describe", "node", node)).To(MatchRegexp(`\n +cpu +%s `, regexp.QuoteMeta(cpu)))
		}).Should(Succeed())
	}
}

// explainFailures runs pods that really fail, all at once.
func explainFailures(namespace string) {
	GinkgoHelper()
	const busybox = "image: 'busybox:1.36.0', "
	const idle = busybox + "command: [sleep, '999'], "
	failures := map[string]struct{ container, pod, want string }{
		"image":  {container: "image: " + registry + "/no-such-image:1", want: `ImagePullBackOff .*container app cannot pull image ".*no-such-image:1"`},
		"crash":  {container: busybox + "command: [sh, -c, exit 3]", want: "CrashLoopBackOff .*container app keeps exiting with code 3"},
		"memory": {container: busybox + "command: [tail, /dev/zero], resources: {limits: {memory: 32Mi}}", want: "OOMKilled .*container app"},
		"env":    {container: idle + "envFrom: [{secretRef: {name: gone}}]", want: `CannotStart .*container app: secret "gone" not found`},
		"volume": {
			container: idle + "volumeMounts: [{name: v, mountPath: /v}]", pod: "volumes: [{name: v, secret: {secretName: gone}}]",
			want: `PodNotReady .*secret "gone" not found`,
		},
		"probe": {container: idle + "readinessProbe: {tcpSocket: {port: 1}, periodSeconds: 1}", want: "PodNotReady .*Readiness probe failed"},
		"huge":  {container: idle + "resources: {requests: {cpu: 9999}}", want: "Unschedulable .*Insufficient cpu"},
	}
	for name, failure := range failures {
		apply(namespace, fmt.Sprintf(`{apiVersion: apps.atom/v2, kind: Atom, metadata: {name: %s, labels: {fails: "yes"}},
			spec: {deployment: {template: {spec: {terminationGracePeriodSeconds: 0, containers: [{name: app, %s}], %s}}}}}`, name, failure.container, failure.pod))
	}
	for name, failure := range failures {
		Eventually(poll("-n", namespace, "get", "at", name, "-o=wide")).Should(MatchRegexp(failure.want))
	}
	table := kubectl("-n", namespace, "get", "at")
	GinkgoWriter.Println(table)
	Expect(table).NotTo(MatchRegexp(`.{121}`), "it fits 120 columns")
	kubectl("-n", namespace, "delete", "at", "-l", "fails=yes")

	for _, refusal := range []struct{ namespace, forbid, cause string }{
		{"e2e-quota", "create quota none --hard=pods=0", "exceeded quota"},
		{"e2e-restricted", "label namespace e2e-restricted pod-security.kubernetes.io/enforce=restricted", "violates PodSecurity"},
	} {
		kubectl("create", "namespace", refusal.namespace)
		kubectl(append([]string{"-n", refusal.namespace}, strings.Fields(refusal.forbid)...)...)
		// A ReplicaSet keeps the first reason why its pods were refused.
		kubectl("-n", refusal.namespace, "wait", "--for=create", "serviceaccount/default")
		Eventually(poll("-n", refusal.namespace, "get", "quota", "-o=jsonpath={.items[*].status}")).ShouldNot(Equal("{}"))
		apply(refusal.namespace, `{apiVersion: apps.atom/v1, kind: Atom, metadata: {name: root},
			spec: {deployment: {template: {spec: {containers: [{name: nginx, image: "nginx:1.27"}]}}}}}`)
		Eventually(poll("-n", refusal.namespace, "get", "at", "-o=wide")).Should(MatchRegexp("PodsRefused .*" + refusal.cause))
		kubectl("delete", "namespace", refusal.namespace, "--wait=false")
	}
}
