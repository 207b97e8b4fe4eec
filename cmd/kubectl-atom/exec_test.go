package main

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("exec", func() {
	It("needs a command and a running pod", func() {
		Expect(plugin("exec", "web", "ls")).To(failWith("kubectl atom exec NAME -- COMMAND"))
		runWeb(`deployment: {replicas: 0, ` + plainPods + `}`)
		Expect(plugin("exec", "web", "--", "ls")).To(failWith("web has no running pod"))
	})

	It("stays out of another's workload that has the Atom's name", func() {
		kubectl("create", "deployment", "web", "--image=x")
		pipeToKubectl(web(`deployment: {`+plainPods+`}`), "apply")
		Expect(plugin("exec", "web", "--", "ls")).To(failWith("web has no Deployment of its own"))
	})
})
