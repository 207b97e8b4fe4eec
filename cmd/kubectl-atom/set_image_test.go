package main

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("set image", func() {
	It("changes the containers that are named, the default one, or all", func() {
		applyWeb(`statefulSet: {template: {metadata: {annotations: {kubectl.kubernetes.io/default-container: app}},
			spec: {initContainers: [{name: migrate, image: a}], containers: [{name: proxy, image: a}, {name: app, image: a}]}}}`)
		images := polled("statefulset/web", "{.spec.template.spec.initContainers[*].image} {.spec.template.spec.containers[*].image}")

		Expect(plugin("set", "image", "web", "b", "migrate=c").Stderr).To(Equal("Defaulted container \"app\" out of: proxy, app, migrate (init)\n"))
		Eventually(images).Should(Equal("c a b"))
		mustRun("set", "image", "web", "proxy=d", "*=e")
		Eventually(images).Should(Equal("e d e"))
		Expect(plugin("set", "image", "web", "app=f", "db=f")).To(failWith(`no container "db"; the Atom has proxy, app, migrate`))
	})

	It("names a CronJob that keeps the earlier image", func() {
		applyWeb("deployment: {" + webPods + "}, " + onlyCronJobs)
		Expect(plugin("set", "image", "web", "app:2").Stderr).To(Equal("CronJob backup has a template of its own, and still runs app:1\n"))
	})

	It("changes the CronJobs of an Atom that has no workload", func() {
		applyWeb(onlyCronJobs)
		Expect(plugin("set", "image", "web", "app:2")).To(Equal(result{Stdout: "atom.apps.atom/web image updated\n"}))
		Eventually(polled("cronjob/backup", "{..image}")).Should(Equal("app:2"))
		Expect(get("atom/web", "{.spec}")).NotTo(ContainSubstring("{}"))
	})
})
