package main

import (
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"k8s.io/cli-runtime/pkg/genericiooptions"
)

var _ = Describe("The plugin, run as kubectl's completer,", func() {
	complete := func(kubeconfig string, args ...string) string {
		out := gbytes.NewBuffer()
		commandLine := append([]string{"/bin/kubectl_complete-atom", "--kubeconfig=" + kubeconfig}, args...)
		Expect(execute(ctx, argumentsOf(commandLine), genericiooptions.IOStreams{Out: out, ErrOut: GinkgoWriter})).To(BeZero())
		return string(out.Contents())
	}

	It("completes Atoms and namespaces", func() {
		applyWeb(onlyCronJobs)
		Expect(complete(env.Cluster.Kubeconfig, "set", "image", "-n", namespace, "w")).To(Equal("web\n:4\n"))
		Expect(complete(env.Cluster.Kubeconfig, "set", "image", "-n", namespace, "web", "")).To(Equal(":4\n"))
		Expect(complete(env.Cluster.Kubeconfig, "restart", "-n", "kube-s")).To(Equal("kube-system\n:4\n"))
	})

	It("completes contexts", func() {
		kubeconfig := filepath.Join(GinkgoT().TempDir(), "config")
		Expect(os.WriteFile(kubeconfig, []byte("contexts: [{name: staging}, {name: prod-us}, {name: prod-eu}]"), 0o600)).To(Succeed())
		Expect(complete(kubeconfig, "restart", "--context", "p")).To(Equal("prod-eu\nprod-us\n:4\n"))
	})
})
