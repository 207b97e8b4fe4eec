package noderequest_test

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest/komega"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/controllers"
	"github.com/atom-operator/atom-operator/test/harness"
)

var _ = Describe("A Noderequest", func() {
	It("follows its Node's pods, and shows them through kubectl", func() {
		addPod(requesting("cpu", "832m", "memory", "445Mi"))
		gpu := addPod(corev1.ResourceRequirements{Limits: harness.Resources("cpu", "2", "memory", "2Gi", "example.com/gpu", "1")})
		Eventually(harness.Refresh(request)).Should(HaveField("Status.NodeCPU", "2832m"))
		Expect(env.Kubectl(ctx, "", "get", "nr", name, "-o=jsonpath={.status['NodeName','NodeCpu','NodeCpuRate','NodeMem','NodeMemRate']}")).
			To(Equal(name + " 2832m 70 2493Mi 30"))
		Expect(env.Kubectl(ctx, "", "get", "nr", name, `-o=jsonpath={.status.resources.example\.com/gpu}`)).
			To(MatchJSON(`{"requested":"1","limits":"1","allocatable":"2","free":"1","percent":50}`))
		Expect(env.Kubectl(ctx, "", "get", "nr", "-l=pool="+name, "-L=pool", "-o=wide", "--sort-by=.status.resources.cpu.percent")).To(MatchRegexp(
			`^NAME +CPU +CPU%% +MEMORY +MEMORY%% +PODS +STATE +AGE +FREE-CPU +FREE-MEMORY +FREE-PODS +STATUS +DEVICES +POOL\n`+
				`%s +2832m +70 +2493Mi +30 +2 +Unknown +\w+ +1168m +5699Mi +108 +Counted +example.com/gpu=1/2 +%[1]s\n$`, name))

		harness.EditStatus(gpu, func() { gpu.Status.Phase = corev1.PodSucceeded })
		Eventually(harness.Refresh(request)).Should(HaveField("Status.NodeCPU", "832m"))
		harness.EditStatus(node, func() { node.Status.Allocatable["cpu"] = resource.MustParse("1") })
		Eventually(harness.Refresh(request)).Should(HaveField("Status.NodeCPURate", "83"))
	})

	It("stays small and readable with a huge pod, or with no Node", func() {
		huge := harness.Resources("cpu", "1e29", "memory", "1e29", "example.com/gpu", "1")
		for i := range 24000 {
			huge[corev1.ResourceName(fmt.Sprint("a.io/r", i))] = resource.MustParse("1")
		}
		pod := addPod(corev1.ResourceRequirements{Limits: huge})
		DeferCleanup(env.Delete, ctx, pod, client.GracePeriodSeconds(0))
		Eventually(harness.Refresh(request)).Should(harness.HaveCondition("Ready", metav1.ConditionTrue, nrv1.ReasonCounted, "leaves out 23748"))
		Expect(request.Status.Resources).To(And(HaveLen(256), HaveKeyWithValue(corev1.ResourceName("example.com/gpu"), HaveField("Percent", int32(50)))))

		stray := &nrv1.Noderequest{ObjectMeta: harness.Named("", "stray")}
		Expect(env.Create(ctx, stray)).To(Succeed())
		Eventually(harness.Refresh(stray)).Should(harness.BeStalled(nrv1.ReasonNodeNotFound))
		Expect(env.Kubectl(ctx, "", "get", "nr", name, "stray")).To(MatchRegexp(`^(.{1,120}\n){3}$`))
	})

	It("mirrors the Node's labels and keeps others'", func() {
		harness.Edit(request, func() { request.Labels["mine"], request.Labels["pool"] = "yes", "edited" })
		Eventually(harness.Refresh(request)).Should(HaveField("Labels", HaveKeyWithValue("pool", name)))
		harness.Edit(node, func() { node.Labels = map[string]string{"zone": "a"} })
		Eventually(harness.Refresh(request)).Should(HaveField("Labels", Equal(map[string]string{"zone": "a", "mine": "yes"})))
	})

	It("comes back if deleted, and goes with its Node", func() {
		uid := request.UID
		Expect(env.Delete(ctx, request)).To(Succeed())
		Eventually(harness.Refresh(request)).Should(And(Not(HaveField("ObjectMeta.UID", uid)), HaveField("Status.NodeName", name)))
		Expect(env.Delete(ctx, node)).To(Succeed())
		Eventually(komega.Get(request)).Should(harness.BeGone())
	})

	It("goes with its Node while the operator is down", func() {
		env.StopOperator()
		defer env.RunOperator(ctx)
		Expect(env.Delete(ctx, node)).To(Succeed())
		Eventually(komega.Get(request)).Should(harness.BeGone())
	})

	It("made by hand for no Node says so, until the Node appears", func() {
		Expect(env.Kubectl(ctx, "", "apply", "-f", "../../config/samples/noderequest/noderequest_v1alpha1_noderequest.yaml")).Error().NotTo(HaveOccurred())
		byHand := &nrv1.Noderequest{ObjectMeta: harness.Named("", "worker-1")}
		Eventually(harness.Refresh(byHand)).Should(harness.BeStalled(nrv1.ReasonNodeNotFound, "worker-1"))
		addNode("worker-1", nil)
		Eventually(harness.Refresh(byHand)).Should(harness.HaveCondition("Ready", metav1.ConditionTrue, nrv1.ReasonCounted))
	})

	It("counts pods in namespaces that are not watched", func() {
		env.RunOperatorForSpec(ctx, func(o *controllers.Options) { o.WatchNamespaces = []string{"default"} })
		addPod(requesting("cpu", "1"))
		Eventually(harness.Refresh(request)).Should(HaveField("Status.NodeCPU", "1"))
	})

	It("is written at most once a second in a burst", func() {
		writes, start := env.Writes("/noderequests/"+name), time.Now()
		for range 40 {
			addPod(requesting("cpu", "10m"))
		}
		Eventually(harness.Refresh(request)).Should(HaveField("Status.NodeCPU", "400m"))
		Expect(len(writes())).To(BeNumerically("<=", 1+time.Since(start).Seconds()))
	})

	It("is retried ever more rarely while it cannot be written, and catches up", func() {
		lift := env.Forbid(ctx, nrv1.GroupVersion.Group, "noderequests/status", name, func() error {
			return env.Status().Patch(ctx, request, client.RawPatch(types.MergePatchType, []byte("{}")), client.DryRunAll)
		})
		attempts := env.Writes("/noderequests/" + name + "/status")
		addPod(requesting("cpu", "1"))
		Eventually(attempts).ShouldNot(BeEmpty())
		Consistently(func() int { return len(attempts()) }, 5*time.Second).Should(BeNumerically("<", 5))
		lift()
		Eventually(harness.Refresh(request)).Should(HaveField("Status.NodeCPU", "1"))
	})

	It("is not written for a heartbeat, a pod's progress or a restart", func() {
		pod := addPod(requesting("cpu", "1", "memory", "0.1Gi"))
		report(corev1.ConditionTrue)
		harness.Edit(node, func() { node.Spec.Taints[0].TimeAdded = new(metav1.Now()) })
		Eventually(harness.Refresh(request)).Should(HaveField("Status", And(
			HaveField("NodeCPU", "1"), HaveField("State", nrv1.StateReady), HaveField("Taints", ConsistOf(HaveField("TimeAdded", Not(BeNil())))),
		)))
		writes := env.Writes("/noderequests/" + name)
		harness.EditStatus(node, func() {
			node.Status.Conditions = []corev1.NodeCondition{
				{Type: corev1.NodeDiskPressure, Status: corev1.ConditionFalse},
				{Type: corev1.NodeReady, Status: corev1.ConditionTrue, LastHeartbeatTime: metav1.Now(), Message: "still here"},
			}
		})
		harness.EditStatus(pod, func() { pod.Status.Phase = corev1.PodRunning })
		Consistently(writes, 1500*time.Millisecond).Should(BeEmpty())
		env.RunOperator(ctx)
		Consistently(writes, 1500*time.Millisecond).Should(BeEmpty())
	})
})
