package atom_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest/komega"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/test/harness"
)

func kstatusOf() (kstatus.Status, error) {
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(v2.GroupVersion.WithKind("Atom"))
	if err := env.Get(ctx, client.ObjectKeyFromObject(atom), object); err != nil {
		return "", err
	}
	result, err := kstatus.Compute(object)
	if err != nil {
		return "", err
	}
	return result.Status, nil
}

var _ = Describe("An Atom's status", func() {
	It("is Ready only once each generation has rolled out", func() {
		Expect(env.Create(ctx, atom)).To(Succeed())
		Expect(atom.Status.ObservedGeneration).To(BeEquivalentTo(-1))
		Consistently(kstatusOf).Should(Equal(kstatus.InProgressStatus))
		awaitReady()
		Expect(kstatusOf()).To(Equal(kstatus.CurrentStatus))

		harness.Edit(atom, func() { container(&atom.Spec.Deployment).Image = "app:2" })
		Consistently(kstatusOf).Should(Equal(kstatus.InProgressStatus))
		awaitReady()
		Expect(pods()).To(HaveEach(HaveField("Spec.Containers", ConsistOf(HaveField("Image", "app:2")))))
		Eventually(func() string { return kubectl("events", "--for=atom/web") }).Should(MatchRegexp(`(?s)RollingOut.*RolledOut`))
	})

	It("is written once for an Atom that is ready at once", func() {
		atom.Spec.Deployment.Replicas = new(int32(0))
		env.StopClock()
		writes := env.Writes(namespace)
		run()
		Expect(writes()).To(HaveExactElements(HaveSuffix("/deployments/web"), HaveSuffix("/services/web"), HaveSuffix("/atoms/web/status")))
	})

	It("is written twice for a release, which takes four writes in all", func() {
		run()
		env.StopClock()
		writes := env.StoredWrites(namespace)
		harness.Edit(atom, func() { container(&atom.Spec.Deployment).Image = "app:2" })
		awaitReady()
		status := HaveSuffix("/atoms/web/status")
		Eventually(writes).Should(HaveExactElements(HaveSuffix("/controllerrevisions"), HaveSuffix("/deployments/web"), status, status))
	})

	It("shows a rollout's progress after a moment, and its trouble at once", func() {
		resume := env.StopClock()
		Expect(env.Create(ctx, atom)).To(Succeed())
		Eventually(harness.Refresh(atom)).Should(harness.HaveCondition("Reconciling", metav1.ConditionTrue, v2.ReasonRollingOut))
		Eventually(pods).Should(HaveLen(2))
		setStatus := func(pod corev1.Pod, status string) {
			Expect(env.Status().Patch(ctx, &pod, client.RawPatch(types.MergePatchType, []byte(`{"status":`+status+`}`)))).To(Succeed())
		}
		setStatus(pods()[0], `{"phase":"Running","conditions":[{"type":"Ready","status":"True"}]}`)
		Eventually(harness.Refresh(deployment)).Should(HaveField("Status.ReadyReplicas", BeEquivalentTo(1)))
		Consistently(harness.Refresh(atom)).Should(HaveField("Status.Summary.Ready", "0/2"))
		resume()
		Eventually(harness.Refresh(atom)).Should(HaveField("Status.Summary.Ready", "1/2"))

		env.StopClock()
		setStatus(pods()[1], `{"containerStatuses":[{"name":"app","state":{"waiting":{"reason":"ImagePullBackOff"}}}]}`)
		Eventually(harness.Refresh(atom)).Should(harness.HaveCondition("Reconciling", metav1.ConditionTrue, v2.ReasonImagePullBackOff))
	})

	It("is Stalled once a rollout passes its deadline", func() {
		atom.Spec.Deployment.ProgressDeadlineSeconds = new(int32(1))
		Expect(env.Create(ctx, atom)).To(Succeed())
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonDeadlineExceeded, "0 of 2 pods are available"))
		Expect(kstatusOf()).To(Equal(kstatus.FailedStatus))
		awaitReady()
	})

	It("gives the reason why pods are refused", func() {
		kubectl("label", "namespace", namespace, "pod-security.kubernetes.io/enforce=restricted")
		Expect(env.Create(ctx, atom)).To(Succeed())
		Eventually(harness.Refresh(atom)).Should(harness.HaveCondition("Ready", metav1.ConditionFalse, v2.ReasonPodsRefused, "violates PodSecurity"))
	})

	It("says so while a child cannot be read", func() {
		run()
		lift := env.RefuseReads(namespace + "/services")
		Expect(env.Delete(ctx, service)).To(Succeed())
		Eventually(harness.Refresh(atom)).Should(harness.HaveCondition("Reconciling", metav1.ConditionTrue, v2.ReasonRetrying, "reading Service web"))
		lift()
		awaitReady()
	})

	It("says so while a child cannot be deleted, and follows the others", func() {
		run()
		lift := env.RefuseWrites(namespace + "/services")
		harness.Edit(atom, func() { atom.Spec.Service, container(&atom.Spec.Deployment).Image = nil, "app:2" })
		Eventually(harness.Refresh(atom)).Should(And(
			harness.HaveCondition("Reconciling", metav1.ConditionTrue, v2.ReasonRetrying, "deleting Service web"), HaveField("Status.Summary.Image", "app:2")))
		lift()
		awaitReady()
		Expect(komega.Get(service)()).To(harness.BeGone())
	})

	It("is Stalled once lost pods have stayed away for the deadline, and recovers", func() {
		run()
		harness.Edit(atom, func() { atom.Spec.Deployment.ProgressDeadlineSeconds = new(int32(1)) })
		awaitReady()
		resume := env.StopClock()
		kubectl("delete", "pods", "--all")
		Eventually(harness.Refresh(atom)).Should(harness.HaveCondition("Reconciling", metav1.ConditionTrue, v2.ReasonRollingOut))
		resume()
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonDeadlineExceeded, "0 of 2 pods are available"))
		expectQuiet()
		awaitReady()
	})

	It("goes on following the pods while a child may not be deleted", func() {
		run()
		env.ForbidUnless(ctx, "request.operation != 'DELETE'", "", "services", "web", func() error { return env.Delete(ctx, service, client.DryRunAll) })
		harness.Edit(atom, func() { atom.Spec.Service = nil })
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonChildRefused, "deleting Service web is refused"))
		kubectl("delete", "pods", "--all")
		Eventually(harness.Refresh(atom)).Should(HaveField("Status.Summary.Ready", "0/2"))
	})

	It("drops an entry that names no possible child", func() {
		run()
		harness.EditStatus(atom, func() {
			atom.Status.Children = append(atom.Status.Children, v1.ChildStatus{Kind: "Service", Name: "a/b"}, v1.ChildStatus{Kind: "Service"})
		})
		harness.Edit(atom, func() { container(&atom.Spec.Deployment).Image = "app:2" })
		awaitReady()
		Expect(atom.Status.Children).To(HaveLen(2))
	})

	It("mirrors the Service's", func() {
		atom.Spec.Service.Type = corev1.ServiceTypeLoadBalancer
		run()
		Eventually(komega.UpdateStatus(service, func() {
			service.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{Hostname: "lb.example.com"}}
		})).Should(Succeed())
		Eventually(harness.Refresh(atom)).Should(HaveField("Status.Network", service.Status))
	})

	DescribeTable("serves kubectl", func(version string) {
		run()
		resource := "atoms." + version + ".apps.atom"
		Expect(kubectl("get", resource)).To(MatchRegexp(
			`^NAME +READY +IMAGE +SERVICE +PORTS +STATUS +AGE\nweb +2/2 +app:1 +NodePort +80:%d/TCP +Ready +\d+s\n$`, service.Spec.Ports[0].NodePort))

		kubectl("scale", resource+"/web", "--replicas=3")
		awaitReady()
		Expect(kubectl("get", resource+"/web", "--subresource=scale", "-o=jsonpath={.status}")).To(MatchJSON(`{"replicas":3,"selector":"app=web"}`))
	},
		Entry("in v1", "v1"),
		Entry("in v2", "v2"),
	)
})
