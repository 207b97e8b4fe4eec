package drain_test

import (
	"flag"
	"fmt"
	"math/rand/v2"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/atom-operator/atom-operator/test/harness"
)

var trials = flag.Int("trials", 15, "how many random clusters to drain")

// checkThenDrain returns the verb's verdict, having held it against a real drain.
func checkThenDrain(s scenario, random *rand.Rand) int {
	GinkgoHelper()
	arrange(s)
	args := append(s.drainedNodes(), "-o=json", fmt.Sprint("--force=", s.AcceptsLosses), fmt.Sprint("--delete-emptydir-data=", s.AcceptsLosses))
	var said result
	Eventually(func() bool {
		asked := awaitQuiet()
		said = drainCheck(args...)
		return asked.isAsBefore()
	}).Should(BeTrue())
	findings := said.report().Findings

	actual := drainForReal(s, random)
	story := fmt.Sprintf("real drain: %q\ndrain-check: %s", actual.Failure, said.Stdout)
	AddReportEntry("outcome", fmt.Sprintf("exit code %d, finished %t", said.Code, actual.Failure == ""), ReportEntryVisibilityFailureOrVerbose)
	if actual.Failure == "" {
		Expect(said.Code).To(BeElementOf(yes, cannotTell), story)
	} else {
		Expect(said.Code).To(BeElementOf(no, cannotTell), story)
	}
	// Preemption can take a budget's pods from any node.
	for _, pod := range actual.Refused {
		if !s.hasPriorities() {
			Expect(findings).To(ContainElement(And(HaveField("Topic", "Budget"), HaveField("Pods", ContainElement(namespace+"/"+pod.Name)))), story)
		}
	}
	if len(actual.Stranded) > 0 && !s.hasPriorities() {
		var names []string
		for _, pod := range actual.Stranded {
			names = append(names, namespace+"/"+pod.Name)
		}
		Expect(findings).To(ContainElement(And(HaveField("Topic", BeElementOf("Placement", "Replacement")), HaveField("Pods", ContainElement(BeElementOf(names))))), story)
	}
	return said.Code
}

// gathered is a drain of the first node, which has all the pods that it can take. The other nodes have so much CPU.
func gathered(second, third, fourth string, apps ...app) scenario {
	return scenario{Nodes: [nodeCount]node{{CPU: "8"}, {CPU: second}, {CPU: third}, {CPU: fourth}}, Drained: 1, IsGathered: true, AcceptsLosses: true, Apps: apps}
}

func (s scenario) withBudget(spec string) scenario {
	s.Budgets = []string{spec}
	return s
}

var _ = Describe("Held against a real drain", func() {
	// These keep the verb from passing by saying that it cannot tell.
	DescribeTable("the verdict is decisive", func(want int, s scenario) {
		Expect(checkThenDrain(s, harness.Random())).To(Equal(want))
	},
		Entry("for pods that just fit, one at a time under a budget", yes,
			gathered("2", "1", "0", app{Replicas: 3, CPU: "1", Budget: "maxUnavailable: 1"})),
		Entry("for pods that lack a thousandth of a CPU", no,
			gathered("1999m", "1", "0", app{Replicas: 3, CPU: "1"})),
		Entry("for pods of two sizes that fit in any order", yes,
			gathered("2", "2", "0", app{Replicas: 2, CPU: "300m"}, app{Kind: "StatefulSet", IsOrdered: true, Replicas: 2, CPU: "1"})),
		Entry("for a budget that needs every replica", no,
			gathered("4", "4", "4", app{Replicas: 2, CPU: "1", Budget: "minAvailable: 2"})),
		Entry("for a budget that a crashing pod has used up", no,
			gathered("4", "4", "4", app{Replicas: 2, CPU: "1", HasCrashed: true, Budget: "minAvailable: 2"})),
		Entry("for a crashing pod that may always go", yes,
			gathered("4", "4", "4", app{Replicas: 1, CPU: "1", HasCrashed: true, Budget: "minAvailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow"})),
		Entry("for a pod under two generous budgets", no,
			gathered("4", "4", "4", app{Replicas: 1, CPU: "1", Budget: "minAvailable: 0"}).withBudget("selector: {}, minAvailable: 0")),
		Entry("for bare pods that use up a budget", no,
			gathered("4", "4", "4", app{Kind: "Pod", CPU: "1"}, app{Kind: "Pod", CPU: "1"}).withBudget("selector: {}, minAvailable: 1")),
		Entry("for a pod that the only other node's pod repels", no,
			gathered("4", "0", "0", app{Kind: "Pod", Node: 1, CPU: "1", Spec: avoiding("tier: web", "kubernetes.io/hostname")}, app{Replicas: 1, CPU: "1"})),
		Entry("for a pod whose host port is taken", no,
			gathered("4", "0", "0", app{Kind: "Pod", Node: 1, CPU: "1", HostPort: 80}, app{Replicas: 1, CPU: "1", HostPort: 80})),
		Entry("for a local volume", no,
			gathered("4", "4", "4", app{Replicas: 1, CPU: "1", VolumeIn: onFirstNode})),
		Entry("for a zonal volume", yes,
			gathered("4", "4", "4", app{Replicas: 1, CPU: "1", VolumeIn: inFirstZone})),
		Entry("but not for a pod that has to preempt", cannotTell,
			gathered("1", "0", "0", app{Kind: "Pod", Node: 1, CPU: "1", Priority: "low"}, app{Replicas: 1, CPU: "1"})),
		Entry("but not for a small pod that may take a large one's room", cannotTell,
			gathered("2", "1", "0", app{Replicas: 1, CPU: "1"}, app{Replicas: 1, CPU: "2"})),
	)

	random := harness.Random()
	for trial := range *trials {
		s, order := randomScenario(random), rand.New(rand.NewPCG(random.Uint64(), 0))
		It(fmt.Sprint("the verdict is never wrong, in random cluster ", trial), func() { checkThenDrain(s, order) })
	}
})
