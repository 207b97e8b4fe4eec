package atom_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/history"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
	"github.com/atom-operator/atom-operator/test/harness"
)

var _ = Describe("An Atom's history", func() {
	revisions := func() ([]history.Revision, error) { return inspect.History(ctx, env, atom) }
	summary := func() (lines []string, err error) {
		all, err := revisions()
		for _, revision := range all {
			lines = append(lines, fmt.Sprintf("%d %s %s", revision.Number, revision.Template.Spec.Containers[0].Image, revision.Result))
		}
		return lines, err
	}
	setImage := func(image string) {
		GinkgoHelper()
		harness.Edit(atom, func() { container(&atom.Spec.Deployment).Image = image })
	}
	release := func(image string) {
		GinkgoHelper()
		setImage(image)
		Eventually(runningImage).Should(Equal(image))
	}

	It("has each template as it was applied, with its config, and costs nothing until one is replaced", func() {
		atom.Spec.ConfigMaps = []v2.ConfigMap{{ChildMetadata: v2.ChildMetadata{Name: "settings"}, Data: map[string]string{"SIZE": "small"}}}
		container(&atom.Spec.Deployment).EnvFrom = []corev1.EnvFromSource{{ConfigMapRef: &corev1.ConfigMapEnvSource{
			LocalObjectReference: corev1.LocalObjectReference{Name: "settings"}}}}
		first := atom.Spec.DeepCopy()
		run()
		kubectl("scale", "atom/web", "--replicas=1")
		awaitReady()
		Expect(kubectl("get", "controllerrevisions", "-o=name")).To(BeEmpty())

		kubectl("set", "env", "deployment/web", "INJECTED=1")
		awaitReady()
		harness.Edit(atom, func() { atom.Spec.ConfigMaps[0].Data["SIZE"] = "large" })
		awaitReady()
		Expect(revisions()).To(HaveExactElements(
			And(HaveField("Template.Spec", BeComparableTo(first.Deployment.Template.Spec)), HaveField("ConfigMaps", first.ConfigMaps)),
			And(HaveField("Number", int64(3)), HaveField("ConfigMaps", atom.Spec.ConfigMaps))))
		expectQuiet()
	})

	It("says how each ended", func() {
		run()
		release(badImage)
		release("app:2")
		awaitReady()
		harness.Edit(atom, func() { atom.Spec.Upgradeable = true })
		startBadRollout()
		awaitRollback("app:2")
		Expect(summary()).To(Equal([]string{"1 app:1 Succeeded", "2 app:bad Superseded", "3 app:2 Succeeded", "4 app:bad RolledBack", "5 app:2 Succeeded"}))
	})

	It("counts one that served as a success, although its pods were lost before the next came", func() {
		run()
		kubectl("delete", "pods", "--all", "--wait=false")
		Eventually(harness.Refresh(deployment)).Should(HaveField("Status.AvailableReplicas", BeZero()))
		release("app:2")
		Expect(summary()).To(ContainElement("1 app:1 Succeeded"))
	})

	It("keeps the latest ten", func() {
		atom.Spec.Deployment.Replicas = new(int32(0))
		run()
		for i := 2; i <= history.Limit+3; i++ {
			release(fmt.Sprint("app:", i))
		}
		Expect(summary()).To(And(HaveLen(history.Limit+1), ContainElement(HavePrefix("3 app:3 ")), ContainElement(HavePrefix("13 app:13 "))))
	})

	It("has a revision once, although the write that ends it is tried many times", func() {
		run()
		kubectl("annotate", "atom/web", v2.PausedAnnotation+"=true")
		setImage("app:2")
		writes, lift := env.Writes(namespace+"/deployments"), env.RefuseWrites("/deployments")
		kubectl("annotate", "atom/web", v2.PausedAnnotation+"-")
		Eventually(func() int { return len(writes()) }).Should(BeNumerically(">", 1))
		Expect(summary()).To(Equal([]string{"1 app:1 Succeeded"}))
		lift()
		awaitReady()
		Expect(summary()).To(Equal([]string{"1 app:1 Succeeded", "2 app:2 Succeeded"}))
		Expect(env.Events(ctx, namespace)()).NotTo(ContainElement(HavePrefix("RevisionNotRecorded")))
	})

	It("holds up no rollout when it cannot be written, and says so", func() {
		run()
		DeferCleanup(env.RefuseWrites("/controllerrevisions"))
		release("app:2")
		Eventually(env.Events(ctx, namespace)).Should(ContainElement(HavePrefix("RevisionNotRecorded")))
	})
})
