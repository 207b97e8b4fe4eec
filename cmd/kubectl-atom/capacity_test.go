package main

import (
	"encoding/json"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/capacity"
)

var _ = Describe("capacity", func() {
	It("keeps the room on cordoned and tainted nodes out of what is free", func() {
		allowNoderequests()
		addPool(corev1.NodeSpec{}, cordonedNode, taintedNode)
		runWeb("deployment: {" + inPool("1") + "}")
		Eventually(mustRun).WithArguments("capacity", "-l", "pool="+namespace, "--resource=cpu", "--sort-by=cpu.free").Should(Equal(
			`NODE     CPU                REQUESTED   FREE     NOTE
pool-0   [##........] 25%   1/4         3
pool-2   [~~~~~~~~~~] 0%    0/4         0 (+4)   tainted team=ml:NoSchedule
pool-1   [xxxxxxxxxx] 0%    0/4         0        cordoned
TOTAL    [#..~~~~xxx] 8%    1/12        3 (+4)   3 nodes, 1 tainted, 1 cordoned

# requested   . free
~ on a tainted node, so free only for pods that tolerate it: shown as (+N)
x on a node that takes no pods: not counted as free

LARGEST POD BY   CPU   MEMORY   FITS ON   IF IT TOLERATES
cpu              3     8Gi      pool-0
cpu              4     8Gi      pool-2    team=ml:NoSchedule
`))

		var report capacity.Report
		Expect(json.Unmarshal([]byte(mustRun("capacity", "--by=pool", "--resource=example.com/gpu", "-o=json")), &report)).To(Succeed())
		Expect(report.Groups).To(HaveExactElements(
			And(HaveField("Value", HaveValue(Equal(namespace))), HaveField("Nodes", 3), HaveField("Largest", HaveLen(2))),
			And(HaveField("Value", BeNil()), HaveField("Nodes", 1), HaveField("Largest", BeEmpty())),
		))
	})

	It("names the flag that is wrong", func() {
		allowNoderequests()
		for flag, text := range map[string]string{
			"--resource=gpu":    `--resource: no node has "gpu"; they have cpu, ephemeral-storage, memory, pods`,
			"--resource=":       "--resource: name at least one",
			"--sort-by=pods":    "--sort-by: must be one of name, cpu, cpu.free, memory, memory.free",
			"--by=pool=a":       "--by: ",
			"--selector=a b":    "--selector: ",
			"--selector=pool=a": "no node has the labels pool=a",
		} {
			Expect(plugin("capacity", flag)).To(failWith(text))
		}
		Expect(plugin("capacity", "--by=zone")).To(And(HaveField("Code", 0), HaveField("Stderr", "No node has the label zone.\n")))
	})

	It("completes labels, resources and orders", func() {
		complete := func(args ...string) string {
			return plugin(append([]string{"__complete", "capacity"}, args...)...).Stdout
		}
		allowNoderequests()
		Expect(complete("--by", "topology.kubernetes.io/z")).To(Equal("topology.kubernetes.io/zone\n:4\n"))
		Expect(complete("--resource", "cpu,p")).To(Equal("cpu,pods\n:4\n"))
		Expect(complete("--resource=pods", "--sort-by", "p")).To(Equal("pods\npods.free\n:4\n"))
	})
})
