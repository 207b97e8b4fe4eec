//go:build e2e

package e2e_test

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

const leaderLease = "lease/atom-operator-leader"

// leader names the pod that holds the lease, if one does, and the process in it.
func leader() (pod, identity string) {
	GinkgoHelper()
	identity = kubectl("-n", system, "get", leaderLease, "-o=jsonpath={.spec.holderIdentity}")
	pod, _, _ = strings.Cut(identity, "_")
	return pod, identity
}

// killLeader deletes the leader's pod by force. The kubelet still gives the process a moment to stop.
func killLeader() {
	GinkgoHelper()
	By("killing the leader")
	pod, _ := leader()
	lastKill.Store(new(time.Now()))
	kubectl("-n", system, "delete", "pod", pod, "--force", "--grace-period=0")
}

// A container's first process takes SIGKILL only from outside its PID namespace. The user is the operator's.
const killers = `
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: killer}
spec:
	selector: {matchLabels: {app: killer}}
	template:
		metadata: {labels: {app: killer}}
		spec:
			hostPID: true
			terminationGracePeriodSeconds: 0
			securityContext: {runAsUser: 65532}
			containers: [{name: killer, image: "busybox:1.36.0", command: [sleep, "86400"]}]`

// startKillers prepares for crashLeader, until the calling node's scope ends.
func startKillers(namespace string) {
	GinkgoHelper()
	apply(namespace, killers)
	DeferCleanup(func() { kubectl("-n", namespace, "delete", "daemonset/killer") })
	kubectl("-n", namespace, "rollout", "status", "daemonset/killer", "--timeout=2m")
}

// crashLeader ends the leader's process with SIGKILL, and waits for another to lead. In between, it calls meanwhile.
func crashLeader(namespace string, meanwhile func()) {
	GinkgoHelper()
	By("sending the leader SIGKILL")
	pod, identity := leader()
	var node, container string
	// A new pod can lead before its status says that it runs.
	Eventually(func() string {
		node, container, _ = strings.Cut(kubectl("-n", system, "get", "pod", pod, "-o=jsonpath={.spec.nodeName} {.status.containerStatuses[0].containerID}"), " ")
		_, container, _ = strings.Cut(container, "://")
		return container
	}).ShouldNot(BeEmpty())
	killer := kubectl("-n", namespace, "get", "pods", "-l=app=killer", "--field-selector=spec.nodeName="+node, "-o=name")
	kubectl("-n", namespace, "exec", killer, "--", "sh", "-c", `kill -KILL $(grep -lsF "$0" /proc/[0-9]*/cgroup | cut -d/ -f3)`, container)
	meanwhile()

	// This spares the waits for the kubelet's back-off and for the lease to run out.
	kubectl("-n", system, "delete", "pod", pod, "--force", "--grace-period=0")
	// The patch fails, and so changes nothing, if the lease has run out already.
	_, _ = tryKubectl("-n", system, "patch", leaderLease, "--type=json",
		`--patch=[{op: test, path: /spec/holderIdentity, value: `+identity+`}, {op: replace, path: /spec/holderIdentity, value: ""}]`)
	Eventually(func() string { pod, _ := leader(); return pod }).ShouldNot(BeElementOf("", pod))
}
