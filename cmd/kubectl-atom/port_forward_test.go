package main

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("port-forward", func() {
	It("looks a port up in the Atom's Services, whatever their names", func() {
		Expect(plugin("port-forward")).To(failWith("wrong number of arguments"))
		runWeb(`deployment: {` + plainPods + `}, serviceMetadata: {name: dns}, service: {ports: [{name: dns, port: 53, protocol: UDP}]}`)
		Expect(plugin("port-forward", "web", "dns")).To(failWith("port dns is UDP"))
		Expect(plugin("port-forward", "web")).To(failWith("declares no TCP port"))
	})
})
