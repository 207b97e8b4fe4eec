package atom_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/test/harness"
)

var _ = Describe("An Atom whose pods fail", func() {
	var pod *corev1.Pod

	BeforeEach(func() {
		atom.Spec.Deployment.Replicas = new(int32(1))
		Expect(env.Create(ctx, atom)).To(Succeed())
		Eventually(pods).Should(HaveLen(1))
		pod = &pods()[0]
	})

	failToPull := func() {
		harness.EditStatus(pod, func() {
			pod.Status.ContainerStatuses = []corev1.ContainerStatus{{Name: "app", Image: "app:1",
				State: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "ErrImagePull", Message: "100% not found"}}}}
		})
		Eventually(harness.Refresh(atom)).Should(harness.HaveCondition("Ready", metav1.ConditionFalse, v2.ReasonImagePullBackOff, pod.Name))
	}

	It("gives the cause in Ready, in kubectl get and in an Event", func() {
		failToPull()
		const message = `container app cannot pull image "app:1": 100% not found`
		Expect(kubectl("get", "at")).To(And(ContainSubstring(v2.ReasonImagePullBackOff), Not(MatchRegexp(".{121}"))))
		Expect(kubectl("get", "at", "-o=wide")).To(ContainSubstring(message))
		Eventually(env.Events(ctx, namespace)).Should(ContainElement(HavePrefix(v2.ReasonImagePullBackOff + ": " + message)))
	})

	It("does not blame an exit of long ago", func() {
		failToPull()
		longAgo := metav1.NewTime(time.Now().Add(-time.Hour))
		harness.EditStatus(pod, func() {
			status := &pod.Status.ContainerStatuses[0]
			status.State = corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: longAgo}}
			status.LastTerminationState.Terminated = &corev1.ContainerStateTerminated{Reason: "OOMKilled", StartedAt: longAgo, FinishedAt: longAgo}
		})
		Eventually(harness.Refresh(atom)).Should(harness.HaveCondition("Ready", metav1.ConditionFalse, v2.ReasonRollingOut))
	})

	It("does not blame the revision that is being replaced", func() {
		failToPull()
		harness.Edit(atom, func() { container(&atom.Spec.Deployment).Image = "app:2" })
		Eventually(pods).Should(HaveLen(2))
		Eventually(harness.Refresh(atom)).Should(harness.HaveCondition("Ready", metav1.ConditionFalse, v2.ReasonRollingOut, "earlier revision"))
	})

	It("does not blame a revision that ran out of time and was given up", func() {
		failToPull()
		first := pod.Name
		startBadRollout()
		Eventually(pods).Should(ContainElement(HaveField("Name", Not(Equal(first))), pod))
		failToPull()
		Eventually(harness.Refresh(deployment)).Should(HaveField("Status.Conditions", ContainElement(HaveField("Reason", v2.ReasonDeadlineExceeded))))
		harness.Edit(atom, func() { container(&atom.Spec.Deployment).Image = "app:1" })
		Eventually(harness.Refresh(atom)).Should(harness.HaveCondition("Ready", metav1.ConditionFalse, v2.ReasonImagePullBackOff, first))
	})

	It("gives the cause for a template that has run before", func() {
		harness.Edit(atom, func() { atom.Spec.Deployment.Strategy.Type = appsv1.RecreateDeploymentStrategyType })
		awaitReady()
		harness.Edit(atom, func() { container(&atom.Spec.Deployment).Image = "app:2" })
		awaitReady()
		harness.Edit(atom, func() { container(&atom.Spec.Deployment).Image = "app:1" })
		Eventually(pods).Should(ContainElement(HaveField("Spec.Containers", ConsistOf(HaveField("Image", "app:1"))), pod))
		failToPull()
	})
})
