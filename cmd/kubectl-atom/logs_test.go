package main

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// A simulated node has no logs; the end-to-end suite reads real ones.
var _ = Describe("logs", func() {
	It("says of each pod why it has no log", func() {
		runWeb(`statefulSet: {replicas: 2, ` + plainPods + `}, statefulSetMetadata: {name: db}`)
		Expect(plugin("logs", "web", "--previous")).To(Equal(result{Code: 1, Stderr: "pod/db-0/web has not restarted.\npod/db-1/web has not restarted.\n"}))
		Expect(plugin("logs", "web", "-c", "proxy")).To(failWith(`no pod has a container "proxy"; choose from web`))
	})

	It("turns to the Jobs of an Atom that has only CronJobs", func() {
		runWeb(`cronJobs: [{name: report, spec: {schedule: "@yearly", jobTemplate: {spec: {template: {spec: {
			restartPolicy: Never, nodeSelector: {pool: none}, containers: [{name: job, image: x}]}}}}}}]`)
		kubectl("create", "job", "other", "--image=x")
		Expect(plugin("logs", "web")).To(Equal(result{Code: 1, Stderr: "web has only CronJobs, and no pod of theirs exists now.\n"}))
		kubectl("create", "job", "now", "--from=cronjob/report")
		Eventually(plugin).WithArguments("logs", "web").Should(HaveField("Stderr", MatchRegexp(`^pod/now-\w+/job has not started.\n$`)))
	})

	It("refuses what it cannot do", func() {
		Expect(plugin("logs")).To(failWith("wrong number of arguments"))
		Expect(plugin("logs", "web", "--tail=-2")).To(failWith("--tail"))
		Expect(plugin("logs", "web", "-c=a", "--all-containers")).To(failWith("--all-containers"))
	})
})
