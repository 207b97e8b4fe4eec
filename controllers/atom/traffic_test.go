package atom_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/uuid"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/test/harness"
)

var _ = Describe("An Atom's Service", func() {
	release := func(track string, port int32) {
		atom.Spec.Deployment.Template.Labels = map[string]string{"track": track}
		container(&atom.Spec.Deployment).Ports = []corev1.ContainerPort{{Name: track, ContainerPort: port}}
		atom.Spec.Service.Ports[0].TargetPort = intstr.FromString(track)
	}
	leadTo := func(track string) OmegaMatcher {
		return And(HaveField("Spec.Selector", Equal(map[string]string{"track": track})), HaveField("Spec.Ports", ConsistOf(HaveField("TargetPort.StrVal", track))))
	}

	BeforeEach(func() {
		atom.Spec.Upgradeable = true
		atom.Spec.Deployment.Selector = &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{
			{Key: "track", Operator: metav1.LabelSelectorOpIn, Values: []string{"blue", "green"}},
		}}
		release("blue", 8080)
		run()
	})

	It("stays with the pods that serve through a failed rollout, and moves with one that works", func() {
		harness.Edit(atom, func() { release("green", 9090); container(&atom.Spec.Deployment).Image = badImage })
		Eventually(pods).Should(HaveLen(3))
		Consistently(harness.Refresh(service)).Should(leadTo("blue"))

		startBadRollout()
		awaitRollback("app:1")
		Expect(harness.Refresh(service)()).To(leadTo("blue"))
		expectQuiet()

		harness.Edit(atom, func() {
			container(&atom.Spec.Deployment).Image, atom.Spec.Deployment.ProgressDeadlineSeconds = "app:2", nil
		})
		awaitReady()
		Expect(service).To(And(leadTo("green"), HaveField("Annotations", BeEmpty())))
	})

	It("does the same for a port that no container declares", func() {
		listenOn := func(port int32) {
			app := container(&atom.Spec.Deployment)
			app.Ports, app.Args, atom.Spec.Service.Ports[0].TargetPort = nil, []string{fmt.Sprint(port)}, intstr.FromInt32(port)
		}
		leadToPort := func(port int32) OmegaMatcher {
			return HaveField("Spec.Ports", ConsistOf(HaveField("TargetPort.IntVal", port)))
		}
		harness.Edit(atom, func() { listenOn(8080) })
		awaitReady()
		Expect(service).To(leadToPort(8080))

		harness.Edit(atom, func() { listenOn(9090); container(&atom.Spec.Deployment).Image = badImage })
		Eventually(revision).Should(Equal("3"))
		Consistently(harness.Refresh(service)).Should(leadToPort(8080))
		startBadRollout()
		awaitRollback("app:1")
		Expect(harness.Refresh(service)()).To(leadToPort(8080))

		harness.Edit(atom, func() {
			container(&atom.Spec.Deployment).Image, atom.Spec.Deployment.ProgressDeadlineSeconds = "app:2", nil
		})
		awaitReady()
		Expect(service).To(And(leadToPort(9090), HaveField("Annotations", BeEmpty())))
	})

	It("holds back a template that it cannot be made to follow", func() {
		lift := env.ForbidUnless(ctx, "request.dryRun", "", "services", "web", func() error {
			_, err := env.Kubectl(ctx, namespace, "annotate", "--overwrite", "service/web", "tried="+string(uuid.NewUUID()))
			return err
		})
		harness.Edit(atom, func() { release("green", 9090) })
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonChildRefused, "Service web"))
		Expect(revision()).To(Equal("1"))

		lift()
		awaitReady()
		Expect(service).To(leadTo("green"))
	})
})

func beUnreachable(reason string, texts ...string) OmegaMatcher {
	return And(harness.HaveCondition(v2.UnreachableCondition, metav1.ConditionTrue, reason, texts...), HaveField("Status.Summary.Status", "Ready,Unreachable"))
}

var _ = Describe("An Atom that cannot be reached", func() {
	beReachable := HaveField("Status.Summary.Status", "Ready")

	It("names a Service that selects none of its pods", func() {
		atom.Spec.Service.Selector = map[string]string{"app": "wbe"}
		run()
		Expect(atom).To(beUnreachable(v2.ReasonNoPodsSelected, "Service web selects app=wbe"))
		Eventually(env.Events(ctx, namespace)).Should(ContainElement(HavePrefix(v2.ReasonNoPodsSelected)))
		expectQuiet()

		harness.Edit(atom, func() { atom.Spec.Service.Selector = nil })
		Eventually(harness.Refresh(atom)).Should(beReachable)
	})

	It("names a target port that no container has", func() {
		atom.Spec.Service.Ports[0].TargetPort = intstr.FromString("htpp")
		run()
		Expect(atom).To(beUnreachable(v2.ReasonPortNotFound, `"htpp"`))
	})

	It("is not one whose selector says only what its pods are not", func() {
		atom.Spec.Deployment.Template.Labels = map[string]string{"app": "web"}
		atom.Spec.Deployment.Selector = &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{
			{Key: "canary", Operator: metav1.LabelSelectorOpDoesNotExist},
		}}
		run()
		Expect(service.Spec.Selector).To(Equal(map[string]string{"app": "web"}))
		Expect(atom).To(beReachable)
	})

	It("names a missing IngressClass, and a missing Secret if it may look", func() {
		atom.Spec.Route = &v2.Route{IngressClassName: namespace, Hosts: []string{"example.com"}, TLSSecretName: "hidden"}
		run()
		Expect(atom).To(beUnreachable(v2.ReasonIngressClassNotFound, "spec.route.ingressClassName"))

		mustPipe("{apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: "+namespace+"}, spec: {controller: example.com/a}}", "create")
		Eventually(harness.Refresh(atom)).Should(beReachable)

		allowSecrets()
		harness.Edit(atom, func() { atom.Spec.Route.TLSSecretName = "tls" })
		Eventually(harness.Refresh(atom)).Should(beUnreachable(v2.ReasonSecretNotFound, "Secret tls does not exist"))
	})
})
