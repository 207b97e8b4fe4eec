package atom_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/atom-operator/atom-operator/test/harness"
)

var _ = Describe("An Atom's ServiceAccount", func() {
	podAccounts := func() (string, error) { return get("pods", "{.items[*].spec.serviceAccountName}")() }

	It("is the pods' own, is repaired, and stays until the last of them has gone", func() {
		runSpec(withContainer("") + ", serviceAccount: {annotations: {cloud: role}, automountServiceAccountToken: false, imagePullSecrets: [{name: pull}]}")
		Expect(podAccounts()).To(Equal("web"))
		account := get("serviceaccount/web", "{.metadata.annotations.cloud} {.automountServiceAccountToken} {.imagePullSecrets[0].name}")
		Expect(account()).To(Equal("role false pull"))
		expectQuiet()
		kubectl("patch", "serviceaccount/web", `-p={"automountServiceAccountToken":true}`)
		Eventually(account).Should(Equal("role false pull"))

		stopping := "pod/" + pods()[0].Name
		kubectl("patch", stopping, `-p={"metadata":{"finalizers":["example.com/slow"]}}`)
		mustPipe(manifest("v2", withContainer("")+", serviceAccount: {name: other}"), "apply")
		Eventually(podAccounts).Should(ContainSubstring("other"))
		Consistently(account).Should(Equal("role false pull"))
		awaitReady()
		Consistently(account).Should(Equal("role false pull"))
		kubectl("patch", stopping, `-p={"metadata":{"finalizers":null}}`)
		Eventually(get("serviceaccounts", "{..metadata.name}")).Should(Equal("default other"))
	})

	It("needs its author's right to create one, as a monitor does, and the rest of an app needs none", func() {
		env.Grant(ctx, namespace, "dev", "atom-operator-edit", "create", "atoms")
		env.Grant(ctx, namespace, "dev", "atom-operator-view", "get", "atoms")
		applyAsDev := func(spec string) (string, error) { return pipe(manifest("v2", spec), "apply", "--as=dev") }
		Expect(applyAsDev(withContainer("") + ", serviceAccount: {}")).Error().To(harness.FailWith("spec.serviceAccount", `"dev" may not create`))
		Expect(applyAsDev(withContainer("") + ", monitor: {port: 80}")).Error().To(harness.FailWith("spec.monitor", `"dev" may not create`))

		runSpec(withContainer("") + ", serviceAccount: {}")
		Expect(applyAsDev(withContainer("") + ", serviceAccount: {annotations: {cloud: admin}}")).Error().To(harness.FailWith("annotations[cloud]"))
		Expect(applyAsDev(withContainer("") + ", serviceAccount: {secrets: [{name: a}]}")).Error().To(harness.FailWith("secrets"))
		Expect(applyAsDev(withConfig("app:2", "blue") + ", serviceAccount: {}")).To(ContainSubstring("configured"))
	})
})
