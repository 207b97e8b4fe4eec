package main

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("set env", func() {
	It("replaces in place, appends and removes, in all containers or in one", func() {
		applyWeb(`deployment: {template: {spec: {containers: [
			{name: app, image: a, env: [{name: A, value: a}, {name: B, valueFrom: {fieldRef: {fieldPath: metadata.name}}}, {name: C, value: c}]}, {name: proxy, image: a}]}}}`)
		Expect(mustRun("set", "env", "web", "D=d=1", "B=b", "A-", "-c", "app")).To(Equal("atom.apps.atom/web env updated\n"))
		Expect(pipeToPlugin("E=a#b\n", "set", "env", "web", "-")).To(failWith("not read from stdin"))
		mustRun("set", "env", "web", "E=e")
		Expect(get("atom/web", "{..containers}")).To(MatchYAML(`[
  {name: app, image: a, env: [{name: B, value: b}, {name: C, value: c}, {name: D, value: d=1}, {name: E, value: e}]},
  {name: proxy, image: a, env: [{name: E, value: e}]}]`))

		Expect(mustRun("set", "env", "web", "A-")).To(HaveSuffix("unchanged\n"))
		Expect(plugin("set", "env", "web", "A=a", "-c", "db")).To(failWith("the Atom has app, proxy"))
	})

	It("warns after a rollback that it tries the failed template again", func() {
		const start = "upgradeable: true, deployment: {progressDeadlineSeconds: 2, template: {spec: {"
		runWeb(start + "containers: [{name: app, image: good}]}}}")
		applyWeb(start + "nodeSelector: {such: none}, containers: [{name: app, image: bad}]}}}")
		Eventually(polled("atom/web", "{.status.rollback.failedImage}")).Should(Equal("bad"))
		Expect(plugin("set", "env", "web", "A=a").Stderr).To(ContainSubstring("tries the failed template (bad) again"))
	})
})
