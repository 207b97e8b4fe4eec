package atom_test

import (
	"crypto/sha256"
	"encoding/hex"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest/komega"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/ownership"
	"github.com/atom-operator/atom-operator/test/harness"
)

var _ = Describe("Repair", func() {
	BeforeEach(func() {
		container(&atom.Spec.Deployment).Ports = []corev1.ContainerPort{{Name: "http", ContainerPort: 80}}
		container(&atom.Spec.Deployment).LivenessProbe = &corev1.Probe{
			ProbeHandler: corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: intstr.FromInt32(80)}},
		}
		run()
	})

	DescribeTable("reverts an edit to the Deployment", func(change func()) {
		want := deployment.DeepCopy()
		harness.Edit(deployment, change)
		Eventually(harness.Refresh(deployment)).Should(And(HaveField("Spec", BeComparableTo(want.Spec)), HaveField("Labels", want.Labels)))
		Eventually(env.Events(ctx, namespace)).Should(ContainElement(HavePrefix("Repaired: Reverted an edit to Deployment web")))
	},
		Entry("image", func() { container(&deployment.Spec).Image = "other" }),
		Entry("replicas", func() { deployment.Spec.Replicas = new(int32(5)) }),
		Entry("a removed probe", func() { container(&deployment.Spec).LivenessProbe = nil }),
		Entry("another kind of probe", func() {
			container(&deployment.Spec).LivenessProbe.ProbeHandler = corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: []string{"true"}}}
		}),
		Entry("a named port's number", func() { container(&deployment.Spec).Ports[0].ContainerPort = 81 }),
		Entry("image, with the labels stripped", func() { deployment.Labels, container(&deployment.Spec).Image = nil, "other" }),
	)

	DescribeTable("reverts an edit to the Service, keeping its addresses", func(change func()) {
		want := service.DeepCopy()
		harness.Edit(service, change)
		Eventually(harness.Refresh(service)).Should(And(HaveField("Spec", BeComparableTo(want.Spec)), HaveField("Labels", want.Labels)))
		Eventually(env.Events(ctx, namespace)).Should(ContainElement(HavePrefix("Repaired: Reverted an edit to Service web")))
	},
		Entry("selector", func() { service.Spec.Selector = map[string]string{"app": "other"} }),
		Entry("a named port's number", func() { service.Spec.Ports[0].Port = 81 }),
		Entry("a named port's protocol", func() { service.Spec.Ports[0].Protocol = corev1.ProtocolUDP }),
		Entry("labels stripped", func() { service.Labels = nil }),
	)

	It("finishes a repair that lost a race halfway", func() {
		raced := env.RaceNextApply(namespace + "/deployments")
		harness.Edit(deployment, func() { container(&deployment.Spec).Image = "other" })
		Eventually(raced).Should(BeClosed())
		Eventually(harness.Refresh(deployment)).Should(HaveField("Spec.Template.Spec.Containers", ConsistOf(HaveField("Image", "app:1"))))

		raced = env.RaceNextApply(namespace + "/services")
		harness.Edit(service, func() { service.Spec.Selector = map[string]string{"app": "other"} })
		Eventually(raced).Should(BeClosed())
		Eventually(harness.Refresh(service)).Should(HaveField("Spec.Selector", HaveKeyWithValue("app", "web")))
	})

	It("backs off from a write that loses every race, and says so", func() {
		lift := env.RaceApplies(namespace + "/deployments")
		harness.Edit(atom, func() { container(&atom.Spec.Deployment).Image, atom.Spec.Service.Ports[0].Port = "app:2", 81 })
		Eventually(harness.Refresh(atom)).Should(harness.HaveCondition("Ready", metav1.ConditionFalse, v2.ReasonRetrying, "the object has been modified"))
		Expect(harness.Refresh(service)()).To(HaveField("Spec.Ports", ConsistOf(HaveField("Port", int32(81)))))
		lift()
		awaitReady()
	})

	It("undoes the whole of a rollout undo", func() {
		harness.Edit(atom, func() { container(&atom.Spec.Deployment).Args = []string{"old"} })
		awaitReady()
		harness.Edit(atom, func() { *container(&atom.Spec.Deployment) = corev1.Container{Name: "app", Image: "app:2"} })
		awaitReady()
		want := deployment.Spec.DeepCopy()
		kubectl("rollout", "undo", "deployment/web")
		Eventually(harness.Refresh(deployment)).Should(HaveField("Spec", BeComparableTo(*want)))
	})

	It("keeps an injected variable when it mends one of the Atom's", func() {
		harness.Edit(atom, func() { container(&atom.Spec.Deployment).Env = []corev1.EnvVar{{Name: "A", Value: "1"}} })
		awaitReady()
		kubectl("set", "env", "deployment/web", "INJECTED=1")
		harness.Edit(deployment, func() {
			container(&deployment.Spec).Env[0] = corev1.EnvVar{Name: "A", ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: "spec.nodeName"}}}
		})
		Eventually(harness.Refresh(deployment)).Should(HaveField("Spec.Template.Spec.Containers", ConsistOf(
			HaveField("Env", ConsistOf(corev1.EnvVar{Name: "A", Value: "1"}, corev1.EnvVar{Name: "INJECTED", Value: "1"})))))
	})

	It("backs off from a controller that fights it, and says so", func() {
		Eventually(func() (*v2.Atom, error) {
			harness.Edit(deployment, func() { container(&deployment.Spec).Image = "other" })
			return harness.Refresh(atom)()
		}).Should(harness.BeStalled(v2.ReasonContested, "Deployment web"))
		awaitReady()
		Expect(container(&deployment.Spec).Image).To(Equal("app:1"))
	})

	It("does not fight over what came along with a pasted Deployment", func() {
		const restartedAt, longAgo = "kubectl.kubernetes.io/restartedAt", "2020-01-01T00:00:00Z"
		harness.Edit(atom, func() {
			atom.Spec.DeploymentMetadata = &v2.ChildMetadata{Annotations: map[string]string{"deployment.kubernetes.io/revision": "7"}}
			atom.Spec.Deployment.Template.Annotations = map[string]string{restartedAt: longAgo}
		})
		awaitReady()
		kubectl("rollout", "restart", "deployment/web")
		awaitReady()
		Expect(deployment.Spec.Template.Annotations[restartedAt]).NotTo(Equal(longAgo))
		Expect(env.Events(ctx, namespace)()).NotTo(ContainElement(HavePrefix("Repaired")))
	})

	It("recreates deleted children", func() {
		for _, child := range []client.Object{deployment, service} {
			uid := child.GetUID()
			Expect(env.Delete(ctx, child)).To(Succeed())
			Eventually(komega.Object(child)).ShouldNot(HaveField("ObjectMeta.UID", uid))
		}
		Eventually(env.Events(ctx, namespace)).Should(ContainElements(
			HavePrefix("Repaired: Recreated Deployment web"), HavePrefix("Repaired: Recreated Service web")))
	})

	It("reverts what was edited while the operator was down", func() {
		env.StopOperator()
		harness.Edit(deployment, func() { deployment.Labels, container(&deployment.Spec).Image = nil, "other" })
		env.RunOperator(ctx)
		Eventually(harness.Refresh(deployment)).Should(HaveField("Spec.Template.Spec.Containers", ConsistOf(HaveField("Image", "app:1"))))
	})

	It("leaves a rollout restart and others' annotations alone", func() {
		kubectl("rollout", "restart", "deployment/web")
		kubectl("annotate", "deployment/web", "service/web", "example.com/other=1")
		harness.Edit(atom, func() { atom.Labels = map[string]string{"edited": "yes"} })
		Eventually(harness.Refresh(service)).Should(HaveField("Labels", HaveKey("edited")))
		awaitReady()
		Expect(deployment.Spec.Template.Annotations).To(HaveKey("kubectl.kubernetes.io/restartedAt"))
		Expect(deployment.Annotations).To(HaveKey("example.com/other"))
		Expect(service.Annotations).To(HaveKey("example.com/other"))
		Expect(env.Events(ctx, namespace)()).NotTo(ContainElement(HavePrefix("Repaired")))
	})

	It("writes nothing once converged, nor after a restart", func() {
		writes := env.Writes(namespace)
		poke()
		Consistently(writes).Should(BeEmpty())
		env.RunOperator(ctx)
		poke()
		Consistently(writes, 2*time.Second).Should(BeEmpty())
	})

	It("writes no child of 0.2.0 until it changes", func() {
		env.StopOperator()
		kubectl("label", "deployment/web", "service/web", v2.DigestLabel+"-")
		harness.EditStatus(atom, func() {
			atom.Status.Children[0].OwnedDigest, atom.Status.Children[1].OwnedDigest = ownedDigest(deployment), ownedDigest(service)
		})
		writes := env.Writes(namespace)
		env.RunOperator(ctx)
		harness.Edit(atom, func() { atom.Spec.Service.Ports[0].Port = 81 })
		awaitReady()
		Expect(writes()).NotTo(ContainElement(HaveSuffix("/deployments/web")))
		Expect(service.Labels).To(HaveKey(v2.DigestLabel))
		Expect(env.Events(ctx, namespace)()).NotTo(ContainElement(HavePrefix("Repaired")))
	})

	It("stops while the Atom is paused, and says so", func() {
		kubectl("annotate", "atom/web", v2.PausedAnnotation+"=true")
		Eventually(harness.Refresh(atom)).Should(harness.HaveCondition(v2.PausedCondition, metav1.ConditionTrue, v2.ReasonPaused))
		Expect(atom.Status.Summary.Status).To(Equal("Ready,Paused"))

		deploymentWrites, serviceWrites := env.Writes(namespace+"/deployments"), env.Writes(namespace+"/services")
		harness.Edit(deployment, func() { container(&deployment.Spec).Image = "hotfix" })
		harness.Edit(atom, func() { atom.Spec.Service = nil })
		Eventually(harness.Refresh(atom)).Should(And(
			harness.HaveCondition("Ready", metav1.ConditionFalse, v2.ReasonPaused),
			HaveField("Status.ObservedGeneration", atom.Generation),
		))
		Expect(append(deploymentWrites(), serviceWrites()...)).To(BeEmpty())

		kubectl("annotate", "atom/web", v2.PausedAnnotation+"-")
		awaitReady()
		Expect(container(&deployment.Spec).Image).To(Equal("app:1"))
		Expect(atom.Status.Conditions).NotTo(ContainElement(HaveField("Type", v2.PausedCondition)))
		Expect(komega.Get(service)()).To(harness.BeGone())
	})
})

// ownedDigest is what 0.2.0 recorded of a child's managed fields.
func ownedDigest(child client.Object) string {
	GinkgoHelper()
	Expect(komega.Get(child)()).To(Succeed())
	ours, _ := ownership.Ours(child.GetManagedFields())
	sum := sha256.Sum256(append([]byte(child.GetUID()), ours.FieldsV1.GetRawBytes()...))
	return hex.EncodeToString(sum[:10])
}
