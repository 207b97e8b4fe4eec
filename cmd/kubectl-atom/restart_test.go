package main

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("restart", func() {
	const restartedAt = `{.spec.template.metadata.annotations.kubectl\.kubernetes\.io/restartedAt}`

	It("counts each of two within a second", func() {
		applyWeb("statefulSet: {" + webPods + "}")
		const written = `-o=jsonpath={.spec.statefulSet.template.metadata.annotations.*}`
		first, second := mustRun("restart", "web", written), mustRun("restart", "web", written)
		Expect(second).NotTo(Equal(first))
		Eventually(polled("statefulset/web", restartedAt)).Should(Equal(second))
	})

	It("counts after one that a fast clock has timed", func() {
		runWeb(`deployment: {template: {metadata: {annotations: {kubectl.kubernetes.io/restartedAt: "2999-01-01T00:00:00Z"}}, spec: {containers: [{name: a, image: a}]}}}`)
		mustRun("restart", "web")
		Eventually(polled("deployment/web", restartedAt)).Should(Equal("2999-01-01T00:00:00.000000001Z"))
	})

	DescribeTable("says what holds it back", func(spec, text string) {
		applyWeb(spec + webPods + "}")
		Expect(plugin("restart", "web")).To(And(HaveField("Code", 0), HaveField("Stderr", ContainSubstring(text))))
	},
		Entry("OnDelete", "statefulSet: {updateStrategy: {type: OnDelete}, ", "only when you delete it"),
		Entry("a paused Deployment", "deployment: {paused: true, ", "spec.deployment.paused"),
	)

	It("refuses an Atom that has no workload", func() {
		applyWeb(onlyCronJobs)
		Expect(plugin("restart", "web")).To(failWith("only CronJobs"))
	})
})
