package migration_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/test/harness"
)

// breakConversion leaves admission working, as an upgrade under OLM can.
func breakConversion() (mend func()) {
	GinkgoHelper()
	redirect := func(from, to string) {
		harness.Edit(crd, func() {
			url := crd.Spec.Conversion.Webhook.ClientConfig.URL
			*url = strings.Replace(*url, from, to, 1)
		})
	}
	redirect("/convert", "/nothing")
	Eventually(env.Probe).WithArguments(ctx).Should(harness.FailWith("conversion webhook"))
	mend = func() {
		redirect("/nothing", "/convert")
		Eventually(env.Probe).WithArguments(ctx).Should(Succeed())
	}
	DeferCleanup(mend)
	return mend
}

var _ = Describe("The managed fields of an Atom that a v1 client has written", func() {
	var atom *v2.Atom
	kubectl := func(args ...string) string {
		GinkgoHelper()
		output, err := env.Kubectl(ctx, atom.Namespace, args...)
		Expect(err).NotTo(HaveOccurred())
		return output
	}
	apply := func(fields string) *v2.Atom {
		GinkgoHelper()
		Expect(env.Pipe(ctx, atom.Namespace, "---\n"+atomManifest(atom.Name, fields), "apply", "--server-side")).Error().NotTo(HaveOccurred())
		Expect(harness.Refresh(atom)()).NotTo(BeNil())
		return atom
	}

	BeforeEach(func() {
		env.RunOperator(ctx)
		atom = &v2.Atom{ObjectMeta: harness.Named(newNamespace(), "web")}
		apply("route: {}, reloadOnChange: true")
		kubectl("label", "atoms.v1.apps.atom/web", "a=b")
	})

	It("outlast a user's write and the operator's while conversion is down", func() {
		mend := breakConversion()
		checks := env.Reads("/apis/apps.atom/v1/namespaces/" + atom.Namespace)
		kubectl("patch", "atom/web", "--type=merge", `-p={"spec":{"deployment":{"minReadySeconds":1}}}`)
		Eventually(checks).ShouldNot(BeEmpty())
		Expect(kubectl("get", "deployment/web", "-o=jsonpath={.spec.minReadySeconds}")).To(Equal("1"))

		mend()
		Eventually(harness.Refresh(atom)).Should(HaveField("Status.ObservedGeneration", int64(2)))
		Expect(apply("")).To(HaveField("Spec.Route", BeNil()))
	})

	It("outlast a migration that starts over while conversion is down", func() {
		env.RunOperator(ctx, operatorWith(0, 0))
		before, mend := apply("route: {}").ManagedFields, breakConversion()
		checks := env.Reads("/apis/apps.atom/v1/namespaces/" + atom.Namespace)
		harness.EditStatus(crd, func() { crd.Status.StoredVersions = []string{"v1", "v2"} })
		Eventually(checks).ShouldNot(BeEmpty())

		mend()
		awaitStoredVersion("v2")
		Expect(harness.Refresh(atom)()).To(HaveField("ManagedFields", Equal(before)))
	})

	It("can be made good by the documented steps, once erased", func() {
		kubectl("patch", "atom/web", "--type=merge", `-p={"metadata":{"managedFields":[{}]}}`)
		Expect(apply("reloadOnChange: true")).To(And(
			HaveField("Spec.Route", Not(BeNil())), HaveField("ManagedFields", ContainElement(HaveField("Manager", "before-first-apply")))))

		Eventually(func() (string, error) {
			return env.Pipe(ctx, atom.Namespace, "---\n"+atomManifest("web", "reloadOnChange: true"), "replace")
		}).ShouldNot(BeEmpty())
		Expect(harness.Refresh(atom)()).To(HaveField("Spec.Route", BeNil()))
		Expect(kubectl("get", "atom/web", `-o=jsonpath={.metadata.managedFields[*].manager}`)).To(HavePrefix("kubectl before-first-apply"))
		kubectl("patch", "atom/web", "--type=json",
			`-p=[{op: test, path: /metadata/managedFields/1/manager, value: before-first-apply}, {op: remove, path: /metadata/managedFields/1}]`)
		Expect(apply("")).To(HaveField("Spec.ReloadOnChange", false))
	})
})
