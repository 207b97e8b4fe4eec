package atom_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest/komega"

	"github.com/atom-operator/atom-operator/controllers"
	"github.com/atom-operator/atom-operator/test/harness"
)

func forbidStatus() (lift func()) {
	GinkgoHelper()
	return env.Forbid(ctx, "apps.atom", "atoms/status", "web", func() error {
		return env.Status().Patch(ctx, atom, client.RawPatch(types.MergePatchType, []byte("{}")), client.DryRunAll)
	})
}

var _ = DescribeTable("An edit that was applied but not reported can be taken back", func(edit, undo, path string, restart bool) {
	run()
	get := func() string { return kubectl("get", "deployment/web", "-o=jsonpath={"+path+"}") }
	kubectl("patch", "atom/web", "--type=json", "-p", undo)
	awaitReady()
	before := get()
	lift := forbidStatus()
	kubectl("patch", "atom/web", "--type=json", "-p", edit)
	Eventually(get).ShouldNot(Equal(before))
	if restart {
		env.RunOperator(ctx, func(o *controllers.Options) { o.Controllers = []string{controllers.NoderequestController} })
	}
	kubectl("patch", "atom/web", "--type=json", "-p", undo)
	lift()
	if restart {
		env.RunOperator(ctx)
	}
	Eventually(get).Should(Equal(before))
},
	Entry("in a label", replace("/metadata/labels", `{"team":"b"}`), replace("/metadata/labels", `{"team":"a"}`), ".metadata.labels.team", false),
	Entry("in a label, after a restart", replace("/metadata/labels", `{"team":"b"}`), replace("/metadata/labels", `{"team":"a"}`), ".metadata.labels.team", true),
	Entry("in the spec, after a restart", replace("/spec/deployment/replicas", "3"), replace("/spec/deployment/replicas", "2"), ".spec.replicas", true),
)

var _ = It("An edit whose apply timed out but took effect can be taken back", func() {
	run()
	lift := env.TimeOutApplies(namespace + "/deployments")
	harness.Edit(atom, func() { container(&atom.Spec.Deployment).Image = "app:2" })
	Eventually(harness.Refresh(atom)).Should(HaveField("Status.ObservedGeneration", atom.Generation))
	harness.Edit(atom, func() { container(&atom.Spec.Deployment).Image = "app:1" })
	lift()
	awaitReady()
	Expect(container(&deployment.Spec).Image).To(Equal("app:1"))
})

var _ = It("An edit that the cache has yet to show can be taken back", func() {
	run()
	By("leaving in the cache an Atom whose status names a child too many")
	lift := forbidStatus()
	harness.Edit(atom, func() { atom.Spec.Service = nil })
	Eventually(komega.Get(service)).Should(harness.BeGone())
	release := env.HoldWatches("atoms")

	By("having a later edit applied and reported")
	harness.Edit(atom, func() { container(&atom.Spec.Deployment).Image = "app:2" })
	harness.Edit(deployment, func() { container(&deployment.Spec).Image = "other" })
	Eventually(runningImage).Should(Equal("app:2"))
	lift()
	Eventually(harness.Refresh(atom)).Should(HaveField("Status.ObservedGeneration", atom.Generation))

	By("having the controller look at the cached Atom again")
	reads := env.Reads(namespace + "/atoms/web")
	kubectl("annotate", "deployment/web", "example.com/other=1")
	Eventually(reads).ShouldNot(BeEmpty())

	harness.Edit(atom, func() { container(&atom.Spec.Deployment).Image = "app:1" })
	release()
	Eventually(runningImage).Should(Equal("app:1"))
})

func replace(path, value string) string {
	return fmt.Sprintf(`[{"op":"add","path":%q,"value":%s}]`, path, value)
}
