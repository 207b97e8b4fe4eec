package main

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/atom-operator/atom-operator/controllers"
	"github.com/atom-operator/atom-operator/test/harness"
)

var _ = Describe("version", func() {
	const pluginLine = "Plugin Version: 1.2.3\n"

	BeforeEach(func() {
		version = "1.2.3"
		DeferCleanup(func() { version = "" })
	})

	It("asks the running operator", func() {
		env.RunOperatorForSpec(ctx, func(options *controllers.Options) { options.Version = "4.5.6" })
		Expect(plugin("version")).To(Equal(result{Stdout: pluginLine + "Operator Version: 4.5.6\n"}))
		Expect(mustRun("version", "-o=json")).To(MatchJSON(`{"pluginVersion": "1.2.3", "operatorVersion": "4.5.6"}`))
	})

	It("is answered only in a dry run", func() {
		probe := `{apiVersion: apps.atom/v2, kind: Atom, metadata: {name: web, annotations: {apps.atom/version-probe: "true"}}, spec: {deployment: {` + webPods + `}}}`
		Expect(env.Pipe(ctx, namespace, "---\n"+probe, "create", "--dry-run=server")).Error().To(harness.FailWith("asks for the operator's version"))
		Expect(pipeToKubectl("---\n"+probe, "create")).To(ContainSubstring("created"))
	})

	It("needs no cluster with --client", func() {
		Expect(plugin("version", "--client", "-o=yaml", "--kubeconfig=missing")).To(Equal(result{Stdout: "pluginVersion: 1.2.3\n"}))
	})

	beUnknown := func(why string) OmegaMatcher {
		return And(HaveField("Code", int(exitError)), HaveField("Stdout", pluginLine),
			HaveField("Stderr", MatchRegexp(`^error: the operator's version is unknown: .*%s.*\n$`, why)))
	}

	It("prints the plugin's when the operator cannot be asked", func() {
		Expect(plugin("version", "--kubeconfig=missing")).To(beUnknown("missing"))
		Expect(plugin("version", "--as=stranger")).To(beUnknown("cannot create"))
	})

	It("says when no webhook answers", func() {
		withoutAdmission()
		Eventually(plugin).WithArguments("version").Should(beUnknown("webhooks are off"))
	})
})
