package main

import (
	"encoding/json"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("history", func() {
	It("lists what each revision changed and how it ended, and shows one in full", func() {
		rollWebBack()
		const started = ` +[-0-9]+ [:0-9]+ +`
		Eventually(mustRun).WithArguments("history", "web").Should(MatchRegexp(`^REVISION +STARTED +IMAGE +CHANGE +RESULT
1` + started + `app:1 +- +Succeeded
2` + started + `app:2 +image; nodeSelector +RolledBack: Unschedulable
3` + started + `app:1 +same as 1 +Succeeded \(current\)
$`))
		Expect(mustRun("history", "web", "--revision=2")).To(And(ContainSubstring("pool: none"), ContainSubstring("nodes are available")))
		Expect(plugin("history", "web", "--revision=7")).To(failWith("no revision 7; the Atom has 1, 2, 3"))

		var entries []historyEntry
		Expect(json.Unmarshal([]byte(mustRun("history", "web", "-o=json")), &entries)).To(Succeed())
		Expect(entries).To(HaveExactElements(HaveField("Number", int64(1)), HaveField("Changes", ConsistOf("image", "nodeSelector")), HaveField("Number", int64(3))))
	})

	It("says that an Atom with no workload has none, as undo does", func() {
		applyWeb(onlyCronJobs)
		Expect(plugin("history", "web")).To(failWith("only CronJobs"))
		Expect(plugin("undo", "web")).To(failWith("only CronJobs"))
	})
})
