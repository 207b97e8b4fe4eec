package main

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("scale", func() {
	It("scales a Deployment, to zero too", func() {
		applyWeb("deployment: {" + webPods + "}")
		mustRun("scale", "web", "--replicas=0")
		Eventually(polled("deployment/web", "{.spec.replicas}")).Should(Equal("0"))
	})

	It("scales a StatefulSet, also back to its manifest's number after kubectl scale", func() {
		applyWeb("statefulSet: {replicas: 1, " + webPods + "}")
		mustRun("scale", "web", "2")
		Eventually(polled("statefulset/web", "{.spec.replicas}")).Should(Equal("2"))
		kubectl("scale", "atom/web", "--replicas=3")
		Expect(mustRun("scale", "web", "2")).To(Equal("atom.apps.atom/web scaled\n"))
		Expect(get("atom/web", "{.spec.deployment} {.spec.statefulSet.replicas}")).To(Equal(`{"replicas":2} 2`))
	})

	DescribeTable("refuses where it would have no effect",
		func(spec, text string) {
			applyWeb(spec)
			Expect(plugin("scale", "web", "2")).To(failWith(text))
		},
		Entry("with an autoscaler", "autoscaling: {maxReplicas: 3}, deployment: {"+webPods+"}", "change minReplicas and maxReplicas"),
		Entry("with no workload", onlyCronJobs, "only CronJobs"),
	)
})
