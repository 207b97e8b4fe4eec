package main

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// rollWebBack runs app:1, and then has the operator come back from app:2, which no node takes.
func rollWebBack() {
	GinkgoHelper()
	runWeb("upgradeable: true, deployment: {progressDeadlineSeconds: 2, " + webPods + "}")
	applyWeb(`upgradeable: true, deployment: {progressDeadlineSeconds: 2, template: {spec: {nodeSelector: {pool: none}, containers: [{name: app, image: "app:2"}]}}}`)
	Eventually(polled("atom/web", "{.status.rollback.runningImage}")).Should(Equal("app:1"))
}

var _ = Describe("retry", func() {
	It("tries a rolled-back template again, which restart refuses to", func() {
		rollWebBack()
		Expect(plugin("restart", "web")).To(failWith("kubectl atom retry web"))
		Expect(plugin("retry", "web")).To(Equal(result{Stdout: "atom.apps.atom/web retried\n"}))
		Eventually(polled("deployment/web", "{..image}")).Should(Equal("app:2"))
	})

	It("says when there is nothing to retry", func() {
		applyWeb("deployment: {" + webPods + "}")
		Expect(plugin("retry", "web")).To(Equal(result{
			Stdout: "atom.apps.atom/web unchanged\n", Stderr: "web has neither been rolled back nor failed in spec.rollout, so there is nothing to retry\n",
		}))
	})
})
