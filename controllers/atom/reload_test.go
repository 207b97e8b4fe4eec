package atom_test

import (
	"encoding/json"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/reload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/hack/localcluster"
	"github.com/atom-operator/atom-operator/test/harness"
)

func named(name string) corev1.LocalObjectReference { return corev1.LocalObjectReference{Name: name} }

func revision() (string, error) {
	_, err := harness.Refresh(deployment)()
	return deployment.Annotations[render.RevisionAnnotation], err
}

func setContent(object, text string) {
	GinkgoHelper()
	field := "data"
	if strings.HasPrefix(object, "secret/") {
		field = "stringData"
	}
	kubectl("patch", object, "--type=merge", fmt.Sprintf(`-p={%q:{"key":%q}}`, field, text))
}

func allowSecrets() {
	GinkgoHelper()
	kubectl("create", "rolebinding", "secrets", "--clusterrole=atom-operator-secret-reader",
		"--serviceaccount="+localcluster.OperatorNamespace+":atom-operator-controller-manager")
}

func useSettings() {
	kubectl("create", "configmap", "settings", "--from-literal=key=1")
	atom.Spec.ReloadOnChange = true
	container(&atom.Spec.Deployment).EnvFrom = []corev1.EnvFromSource{{ConfigMapRef: &corev1.ConfigMapEnvSource{LocalObjectReference: named("settings")}}}
}

var _ = Describe("An Atom with reloadOnChange", func() {
	BeforeEach(useSettings)

	It("rolls once for a change of content, and not for metadata or for being turned on or off", func() {
		atom.Spec.ReloadOnChange = false
		run()
		harness.Edit(atom, func() { atom.Spec.ReloadOnChange = true })
		awaitReady()
		kubectl("label", "configmap/settings", "a=b")
		Consistently(revision).Should(Equal("1"))

		setContent("configmap/settings", "2")
		Eventually(revision).Should(Equal("2"))
		awaitReady()
		expectQuiet()
		harness.Edit(atom, func() { atom.Spec.ReloadOnChange = false })
		awaitReady()
		Expect(revision()).To(Equal("2"))
	})

	It("rolls once for a new image and new content, in either order", func() {
		run()
		edits := []func(string){
			func(value string) { setContent("configmap/settings", value) },
			func(value string) {
				harness.Edit(atom, func() { container(&atom.Spec.Deployment).Image = "app:" + value })
			},
		}
		for first, value := range []string{"2", "3"} {
			resume := env.StopClock()
			edits[first](value)
			Eventually(harness.Refresh(atom)).Should(harness.HaveCondition("Reconciling", metav1.ConditionTrue, v2.ReasonRollingOut, "further changes"))
			edits[1-first](value)
			resume()
			awaitReady()
			Expect(revision()).To(Equal(value))
		}
	})

	It("rolls a template whose quantity is not a whole number", func() {
		run()
		// A typed client would send 1536Mi.
		kubectl("patch", "atom/web", "--type=json", `-p=[{"op":"add","path":"/spec/deployment/template/spec/containers/0/resources",
			"value":{"limits":{"memory":"1.5Gi"},"requests":{"memory":"1Mi"}}}]`)
		Eventually(revision).Should(Equal("2"))
	})

	It("notices a change that was made while the operator was away", func() {
		run()
		env.StopOperator()
		setContent("configmap/settings", "2")
		env.RunOperator(ctx)
		Eventually(revision).Should(Equal("2"))
	})

	It("keeps its pods while a ConfigMap that they need is missing", func() {
		run()
		kubectl("delete", "configmap/settings")
		Consistently(revision).Should(Equal("1"))
		kubectl("create", "configmap", "settings", "--from-literal=key=1")
		Consistently(revision).Should(Equal("1"))
	})

	It("says that it may not read a Secret, follows it once it may, and gives away nothing of it", func() {
		const password = "correct-horse"
		logged := gbytes.NewBuffer()
		GinkgoWriter.TeeTo(logged)
		DeferCleanup(GinkgoWriter.ClearTeeWriters)
		for _, name := range []string{"one", "twin"} {
			mustPipe(fmt.Sprintf("{apiVersion: v1, kind: Secret, metadata: {name: %s}, stringData: {key: %s}}", name, password), "apply")
			atom.Spec.Deployment.Template.Spec.Volumes = append(atom.Spec.Deployment.Template.Spec.Volumes,
				corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: name}}})
		}
		run()
		unreadable := harness.HaveCondition(v2.NotReloadingCondition, metav1.ConditionTrue, v2.ReasonSourceUnreadable, "Secret one", "atom-operator-secret-reader")
		Expect(atom).To(And(unreadable, HaveField("Status.Summary.Status", "Ready,NotReloading")))

		allowSecrets()
		Eventually(harness.Refresh(atom)).ShouldNot(unreadable)
		Expect(revision()).To(Equal("1"))
		var state reload.State
		Expect(json.Unmarshal([]byte(deployment.Annotations[v2.SourcesAnnotation]), &state)).To(Succeed())
		Expect(state.Digests["Secret one"]).NotTo(BeElementOf("", state.Digests["Secret twin"]), "equal content must not show")

		setContent("secret/one", password+"-2")
		Eventually(revision).Should(Equal("2"))
		awaitReady()
		Expect(kubectl("get", "atoms,deployments,pods,events", "-o=json") + string(logged.Contents())).NotTo(ContainSubstring(password))
	})
})
