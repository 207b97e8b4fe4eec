package main

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("pause and resume", func() {
	It("hold an edit back, and let it go", func() {
		runWeb("deployment: {" + webPods + "}")
		Expect(plugin("pause", "web")).To(Equal(result{Stdout: "atom.apps.atom/web paused\n"}))
		Expect(plugin("set", "image", "web", "app:2").Stderr).To(Equal("web is paused, so the change waits for `kubectl atom resume web`\n"))
		Eventually(polled("atom/web", `{.status.conditions[?(@.type=="Ready")].reason}`)).Should(Equal("Paused"))

		Expect(plugin("resume", "web")).To(Equal(result{Stdout: "atom.apps.atom/web resumed\n"}))
		Eventually(polled("deployment/web", "{..image}")).Should(Equal("app:2"))
		Expect(mustRun("resume", "web")).To(HaveSuffix("unchanged\n"))
	})
})
