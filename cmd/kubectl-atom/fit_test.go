package main

import (
	"encoding/json"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/placement"
)

// inPool is a template whose pods request so much CPU of the nodes that addPool adds.
func inPool(cpu string) string {
	return fmt.Sprintf(`template: {metadata: {labels: {app: web}}, spec: {nodeSelector: {pool: %s},
		containers: [{name: app, image: app, resources: {requests: {cpu: %s}}}]}}`, namespace, cpu)
}

func answer(code exitCode, stdout OmegaMatcher) OmegaMatcher {
	return And(HaveField("Code", int(code)), HaveField("Stdout", stdout))
}

var _ = Describe("fit", func() {
	It("counts an Atom's own pods as room, as admission and the scheduler do", func() {
		allowNoderequests()
		addPool(corev1.NodeSpec{}, cordonedNode, taintedNode)
		runWeb("deployment: {replicas: 2, " + inPool("1100m") + "}")
		Eventually(polled("nr/pool-0", "{.status.NodeCpu}")).Should(Equal("2200m"))
		Expect(plugin("fit", "web")).To(answer(0, Equal(`Atom/web: 2 of 2 replicas fit, with room for 3 in all
Each requests cpu 1100m.

NODE     ROOM   RUNNING   LIMITED BY
pool-0   3      2         cpu

NO ROOM                                    NODES   NAMES
cordoned                                   1       pool-1
not selected by nodeSelector or affinity   1       simulated-1
tainted team=ml:NoSchedule                 1       pool-2
`)))
		Expect(plugin("fit", "web", "--replicas=4")).To(answer(exitNo, HavePrefix("Atom/web: 3 of 4 replicas fit\n")))

		larger := web("deployment: {replicas: 2, " + inPool("3") + "}")
		Expect(pipeToPlugin(larger, "fit", "-f-")).To(answer(exitNo, HavePrefix("Atom/web: 1 of 2 replicas fit\n")))
		Expect(pipeToKubectl(larger, "apply", "--dry-run=server")).To(ContainSubstring("1 of 2 replicas fit"))

		Expect(kubectl("scale", "atom/web", "--replicas=4")).To(ContainSubstring("3 of 4 replicas fit"))
		Eventually(polled("pods", `{.items[*].status.conditions[?(@.type=="PodScheduled")].status}`)).
			Should(WithTransform(strings.Fields, ConsistOf("True", "True", "True", "False")))
	})

	It("answers for each workload in a file, and passes over other kinds", func() {
		allowNoderequests()
		addPool(corev1.NodeSpec{})
		deployment := "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: {selector: {matchLabels: {app: web}}, " + inPool("3") + "}\n"
		pipeToKubectl(deployment, "apply")
		Eventually(polled("nr/pool-0", "{.status.NodeCpu}")).Should(Equal("3"))

		ran := pipeToPlugin(deployment+"---\napiVersion: v1\nkind: Service\nmetadata: {name: web}\n"+
			"---\napiVersion: batch/v1\nkind: Job\nmetadata: {name: web}\nspec: {"+inPool("2")+"}\n", "fit", "-f-", "-o=json")
		Expect(ran).To(And(HaveField("Code", int(exitNo)), HaveField("Stderr", "Passed over: Service/web\n")))
		var reports []placement.Report
		Expect(json.Unmarshal([]byte(ran.Stdout), &reports)).To(Succeed())
		Expect(reports).To(HaveExactElements(
			And(HaveField("Workload", "Deployment/web"), HaveField("Fits", true), HaveField("Accuracy", placement.Exact)),
			And(HaveField("Workload", "Job/web"), HaveField("Fits", false), HaveField("Nodes", ContainElement(HaveField("Reason", placement.Insufficient)))),
		))

		By("and gives each the room that those before it leave")
		shrunk, job := strings.Replace(deployment, "cpu: 3", "cpu: 1", 1), "---\napiVersion: batch/v1\nkind: Job\nmetadata: {name: %s}\nspec: {"+inPool("2")+"}\n"
		Expect(pipeToPlugin(shrunk+fmt.Sprintf(job, "a"), "fit", "-f-")).To(answer(0, HaveSuffix("\nTaken in order, all 2 workloads find room.\n")))
		Expect(pipeToPlugin(shrunk+fmt.Sprintf(job, "a")+fmt.Sprintf(job, "b"), "fit", "-f-")).To(answer(exitNo, HaveSuffix("1 of 3 workloads lack room: Job/b.\n")))
	})

	It("takes a pod's size from flags", func() {
		allowNoderequests()
		Expect(plugin("fit", "--cpu=1m", "--memory=1Mi", "--replicas=0")).To(answer(0, ContainSubstring("Each requests cpu 1m, memory 1Mi.\n")))
		Expect(plugin("fit", "--memory=1Ti")).To(answer(exitNo, MatchRegexp(`0 of 1 replicas fit\n(?s:.*)too little memory \(at most \S+Gi free\) +1 +simulated-1`)))
	})

	It("says what is wrong with its input", func() {
		applyWeb(onlyCronJobs)
		for text, args := range map[string][]string{
			"give one of these":          nil,
			"an Atom's name, -f FILE":    {"web", "--cpu=1"},
			`"lots" for "--cpu"`:         {"--cpu=lots"},
			`"-1Gi" for "--memory"`:      {"--memory=-1Gi"},
			`"1e-999999999" for "--cpu"`: {"--cpu=1e-999999999"},
			"less than a megabyte":       {"--memory=512m"},
			"put -f before it":           {"app.yaml"},
			"--replicas: ":               {"--cpu=1", "--replicas=-1"},
			`has no Atom "other"`:        {"other"},
			"only CronJobs":              {"web"},
		} {
			Expect(plugin(append([]string{"fit"}, args...)...)).To(failWith(text))
		}
		Expect(pipeToPlugin("apiVersion: extensions/v1beta1\nkind: deployment\nmetadata: {name: a}", "fit", "-f-")).To(failWith("apps/v1 and kind: Deployment"))
		Expect(pipeToPlugin(web(onlyCronJobs), "fit", "-f-")).To(failWith("nothing in the input has replicas"))
		Expect(pipeToPlugin("apiVersion: v1\nkind: Pod\nmetadata: {name: a, namespace: other}\nspec: {containers: [{}]}", "fit", "-f-")).
			To(failWith("stdin: document 1 (Pod/a): metadata.namespace: is other"))
	})
})
