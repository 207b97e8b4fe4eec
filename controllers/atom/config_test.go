package atom_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/test/harness"
)

const readsSettings = "template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: %q, envFrom: [{configMapRef: {name: settings}}]}]}}"

func withConfig(image, colour string) string {
	return fmt.Sprintf("deployment: {replicas: 2, "+readsSettings+"}, configMaps: [{name: settings, data: {COLOUR: %s}}]", image, colour)
}

// colourOf returns what a pod reads, were it started now.
func colourOf(pod *corev1.PodSpec) string {
	GinkgoHelper()
	return kubectl("get", "configmap", pod.Containers[0].EnvFrom[0].ConfigMapRef.Name, "-o=jsonpath={.data.COLOUR}")
}

func podColours() (colours []string) {
	GinkgoHelper()
	for _, pod := range pods() {
		colours = append(colours, colourOf(&pod.Spec))
	}
	return colours
}

func storedColours() (colours []string, err error) {
	var list corev1.ConfigMapList
	err = env.List(ctx, &list, client.InNamespace(namespace), client.MatchingLabels{v2.NameLabel: "web"})
	for _, configMap := range list.Items {
		colours = append(colours, configMap.Data["COLOUR"])
	}
	return colours, err
}

var _ = Describe("An Atom's config", func() {
	plainColour := func() (string, error) { return get("configmap/settings", "{.data.COLOUR}")() }
	startByHand := func() {
		GinkgoHelper()
		kubectl("create", "configmap", "settings", "--from-literal=COLOUR=blue")
		mustPipe(fmt.Sprintf("{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 2, selector: {matchLabels: {app: web}}, "+
			readsSettings+"}}", "app:1"), "apply")
		Eventually(func() (string, error) {
			_ = startPods()
			return get("deployment/web", "{.status.availableReplicas}")()
		}).Should(Equal("2"))
	}

	It("stays for a running Job, and costs no list of Jobs until it changes", func() {
		runSpec(withConfig("app:1", "blue"))
		mustPipe(fmt.Sprintf(`{apiVersion: batch/v1, kind: Job, metadata: {name: once, labels: {%s: web}}, spec: {suspend: true, template: {spec: {
			restartPolicy: Never, containers: [{name: app, image: app, envFrom: [{configMapRef: {name: %s}}]}]}}}}`,
			v2.NameLabel, container(&deployment.Spec).EnvFrom[0].ConfigMapRef.Name), "create")
		reads := env.Reads(namespace + "/jobs")
		runSpec(withConfig("app:2", "blue"))
		Expect(reads()).To(BeEmpty())

		runSpec(withConfig("app:2", "green"))
		Consistently(storedColours).Should(ContainElement("blue"))
		kubectl("delete", "job/once")
		Eventually(storedColours).ShouldNot(ContainElement("blue"))
	})

	It("rolls the pods once with any other change, and earlier pods keep theirs until they have gone", func() {
		runSpec(withConfig("app:1", "blue"))
		Expect(plainColour()).To(Equal("blue"))
		expectQuiet()

		mustPipe(manifest("v2", withConfig("app:2", "green")), "apply")
		Eventually(podColours).Should(ConsistOf("blue", "blue", "green"))
		Eventually(plainColour).Should(Equal("green"))
		awaitReady()
		Expect(revision()).To(Equal("2"))
		Expect(storedColours()).To(ConsistOf("green", "green"))

		By("and a copy that is deleted is made again")
		kubectl("delete", "configmaps", "-l", v2.NameLabel)
		Eventually(storedColours).Should(ConsistOf("green", "green"))
		Expect(revision()).To(Equal("2"))

		By("and goes with the field")
		runSpec("deployment: {template: {spec: {containers: [{name: app, image: app}]}}}")
		Expect(storedColours()).To(BeEmpty())
	})

	DescribeTable("comes back in a rollback, and a change of it alone is another try", func(start func(spec string)) {
		start("upgradeable: true, " + withConfig("app:1", "blue"))
		before := podUIDs()
		harness.Edit(atom, func() {
			atom.Spec.ConfigMaps[0].Data["COLOUR"], atom.Spec.Deployment.ProgressDeadlineSeconds = "red", new(int32(1))
		})
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonRolledBack, "went back to app:1 and its config", "a change to ConfigMap settings"))
		Eventually(podUIDs).Should(ConsistOf(before))
		Expect(podColours()).To(HaveEach("blue"))
		Expect(plainColour()).To(Equal("blue"))
		for name := range strings.FieldsSeq(kubectl("get", "configmaps", "-l", v2.NameLabel, "-o=name")) {
			colour := kubectl("get", name, "-o=jsonpath={.data.COLOUR}")
			kubectl("delete", name)
			Eventually(get(name, "{.data.COLOUR}")).Should(Equal(colour))
		}
		Expect(plainColour()).To(Equal("blue"))

		harness.Edit(atom, func() {
			atom.Spec.ConfigMaps[0].Data["COLOUR"], atom.Spec.Deployment.ProgressDeadlineSeconds = "green", nil
		})
		awaitReady()
		Expect(podColours()).To(HaveEach("green"))
		Eventually(storedColours).Should(ConsistOf("green", "green"))
	},
		Entry("of a new app", func(spec string) { runSpec(spec) }),
		Entry("of an adopted one", func(spec string) { startByHand(); adoptWith(spec) }),
	)

	It("is adopted with no restart, and the plain name keeps its content while pods read it", func() {
		startByHand()
		before := podUIDs()
		Expect(mustPipe(manifest("v2", withConfig("app:1", "blue")), "apply")).To(ContainSubstring("ConfigMap settings already exists"))
		Expect(adoptWith(withConfig("app:1", "blue"))).NotTo(ContainSubstring("Warning"))
		expectQuiet()

		kubectl("patch", "configmap/settings", `-p={"data":{"COLOUR":"pink"}}`)
		Eventually(plainColour).Should(Equal("blue"))
		for name := range strings.FieldsSeq(kubectl("get", "configmaps", "-l", v2.NameLabel, "-o=name")) {
			kubectl("delete", name)
			Eventually(get(name, "{.data.COLOUR}")).Should(Equal("blue"))
		}
		Expect(podUIDs()).To(ConsistOf(before))

		harness.Edit(atom, func() { atom.Spec.ConfigMaps[0].Data["COLOUR"] = "green" })
		Eventually(podColours).Should(ConsistOf("blue", "blue", "green"))
		env.RunOperator(ctx)
		Consistently(plainColour).Should(Equal("blue"))
		awaitReady()
		Expect(plainColour()).To(Equal("green"))
		Expect(storedColours()).To(ConsistOf("green", "green"))
	})

	It("that is adopted with other content says so, and rolls the pods", func() {
		startByHand()
		kubectl("patch", "configmap/settings", "--field-manager=kubectl-create", `-p={"data":{"OLD":"1"}}`)
		Expect(adoptWith(withConfig("app:1", "green"))).To(And(
			ContainSubstring("restarts its pods"), ContainSubstring("removes data.OLD"), ContainSubstring("changes data.COLOUR"),
		))
		Expect(get("configmap/settings", "{.data}")()).To(MatchJSON(`{"COLOUR": "green"}`))
		Expect(podColours()).To(HaveEach("green"))
	})

	It("that the spec has given up and still names outlasts a rollback", func() {
		runSpec("upgradeable: true, " + withConfig("app:1", "blue"))
		harness.Edit(atom, func() {
			atom.Spec.ConfigMaps, container(&atom.Spec.Deployment).Image, atom.Spec.Deployment.ProgressDeadlineSeconds = nil, badImage, new(int32(1))
		})
		awaitRollback("app:1")
		Consistently(plainColour).Should(Equal("blue"))
	})

	It("that the spec has given up can be mended by hand while the pods fail", func() {
		startByHand()
		adoptWith(withConfig("app:1", "blue"))
		harness.Edit(atom, func() { atom.Spec.ConfigMaps, container(&atom.Spec.Deployment).Image = nil, badImage })
		Eventually(storedColours).Should(HaveLen(1))
		kubectl("patch", "configmap/settings", `-p={"data":{"COLOUR":"pink"}}`)
		Consistently(plainColour).Should(Equal("pink"))
	})

	It("that is to be immutable becomes so only with its new content", func() {
		startByHand()
		adoptWith(strings.Replace(withConfig("app:1", "green"), "data: {COLOUR", "immutable: true, data: {COLOUR", 1))
		Expect(get("configmap/settings", "{.data.COLOUR} {.immutable}")()).To(Equal("green true"))
	})

	It("reaches pods that started without it, and is not reloaded on top", func() {
		const optional = "reloadOnChange: true, " +
			"deployment: {template: {spec: {containers: [{name: app, image: app, envFrom: [{configMapRef: {name: settings, optional: true}}]}]}}}"
		runSpec(optional)
		runSpec(optional + ", configMaps: [{name: settings, data: {COLOUR: blue}}]")
		runSpec(optional + ", configMaps: [{name: settings, data: {COLOUR: green}}]")
		Expect(revision()).To(Equal("3"))
		Expect(deployment.Spec.Template.Annotations).To(BeEmpty())

		By("and stays while the template names it")
		Expect(runSpec(optional)).To(ContainSubstring("still names ConfigMap settings"))
		Expect(storedColours()).To(ConsistOf("green"))
		expectQuiet()
	})

	It("takes empty values as a ConfigMap does, and is named when it is too large", func() {
		mustPipe(manifest("v2", withContainer("")+", configMaps: [{name: settings, data: {A: null}, binaryData: {b: '', c: ZA==}}]"), "apply", "--server-side")
		awaitReady()
		Expect(get("configmap/settings", "[{.data},{.binaryData}]")()).To(MatchJSON(`[{"A": ""}, {"b": "", "c": "ZA=="}]`))
		expectQuiet()
		Expect(trySpec(withContainer("") + ", configMaps: [{name: a, binaryData: {b: ZA=}}]")).To(harness.FailWith("configMaps[0].binaryData.b"))
		Expect(trySpec(withConfig("app:1", strings.Repeat("a", 130<<10)))).To(harness.FailWith("spec.configMaps", "server-side apply"))
	})

	It("is checked as a ConfigMap is, and may have the longest name", func() {
		Expect(trySpec(withContainer("") + ", configMaps: [{name: a, data: {'a b': c}}]")).To(harness.FailWith("spec.configMaps[0].data[a b]"))
		runSpec(strings.ReplaceAll(withConfig("app:1", "blue"), "settings", strings.Repeat("a", 241)+"."+strings.Repeat("b", 11)))
		Expect(podColours()).To(HaveEach("blue"))
	})
})
