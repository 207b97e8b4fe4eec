package atom_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/test/harness"
)

var _ = Describe("An Atom's monitor", func() {
	It("becomes a PodMonitor once the Prometheus Operator's CRDs arrive, and the app runs meanwhile", func() {
		const crd = "testdata/podmonitors.yaml"
		app := withContainer("ports: [{name: metrics, containerPort: 9090}]")
		Expect(mustPipe(manifest("v2", app+", monitor: {port: metrics, labels: {release: main}}"), "apply")).
			To(ContainSubstring("Warning: spec.monitor: PodMonitor web will be made once"))
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonKindNotServed, "Prometheus Operator's CRDs"))
		kubectl("get", "deployment/web")

		kubectl("create", "-f", crd)
		awaitReady()
		monitor := get("podmonitor/web", "{.metadata.labels.release} {.spec.selector.matchLabels} {.spec.podMetricsEndpoints}")
		Expect(monitor()).To(Equal(`main {"apps.atom/name":"web"} [{"port":"metrics"}]`))
		expectQuiet()
		kubectl("delete", "podmonitor/web")
		Eventually(monitor).Should(HavePrefix("main"))

		Expect(trySpec(app + ", monitor: {port: metrics, interval: often}")).To(harness.FailWith("spec.monitor.interval"))
		Expect(runSpec(app + ", monitor: {port: 80}")).To(ContainSubstring(`no container declares the port "80"`))
		runSpec(app)
		Expect(kubectl("get", "podmonitors", "-o=name")).To(BeEmpty())
	})
})
