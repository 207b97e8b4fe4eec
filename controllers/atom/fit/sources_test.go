package fit_test

import (
	"math/rand/v2"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/test/harness"
)

// bindRandomPod binds one that is the app's or not, and that stays or would make way. It may overfill its node.
func bindRandomPod(random *rand.Rand, lowPriority string) {
	GinkgoHelper()
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, GenerateName: "pod-"}, Spec: corev1.PodSpec{
		NodeName:          nodeName(random.IntN(nodeCount)),
		PriorityClassName: pick(random, "", "", lowPriority),
		Containers: []corev1.Container{{Name: "app", Image: "app", Resources: corev1.ResourceRequirements{
			Requests: harness.Resources("cpu", pick(random, "0", "700m", "2"), "memory", pick(random, "0", "3Gi")),
		}}},
	}}
	if random.IntN(2) == 0 {
		pod.Labels = map[string]string{v2.NameLabel: "web"}
		// The garbage collector cannot look this version up, and so leaves the pod alone.
		pod.OwnerReferences = []metav1.OwnerReference{{APIVersion: "apps/v0", Kind: "StatefulSet", Name: "web", UID: "web", Controller: new(true)}}
	}
	isLeaving := random.IntN(4) == 0
	if isLeaving {
		pod.Finalizers = []string{"example.com/hold"}
	}
	Eventually(env.Create).WithArguments(ctx, pod).Should(Succeed())
	if isLeaving {
		Expect(env.Delete(ctx, pod)).To(Succeed())
	}
}

func releasePods() {
	GinkgoHelper()
	for _, pod := range pods() {
		held := pod.DeepCopy()
		pod.Finalizers = nil
		Expect(client.IgnoreNotFound(env.Patch(ctx, &pod, client.MergeFrom(held)))).To(Succeed())
	}
}

var _ = It("counts the same from Noderequests as admission does from pods", func() {
	const trials, replicas = 8, 10
	low := &schedulingv1.PriorityClass{ObjectMeta: harness.Named("", namespace), Value: -1}
	Expect(env.Create(ctx, low)).To(Succeed())
	DeferCleanup(releasePods)
	random := harness.Random()
	for range trials {
		arrangeCluster(random)
		for range 8 {
			bindRandomPod(random, low.Name)
		}
		// The two lag behind the cluster by different times, so they could agree on a state that has passed.
		Eventually(podsInNoderequests).Should(Equal(len(pods())))
		for range 3 {
			atom := manifest("v2", replicas, randomPod(random))
			Eventually(func(g Gomega) {
				want, err := predicted(atom, replicas)
				g.Expect(err).NotTo(HaveOccurred())
				g.Expect(counted(atom, false)).To(Equal(want), atom)
			}).Should(Succeed())
		}
		releasePods()
		empty()
	}
})

func podsInNoderequests() (count int, err error) {
	var list nrv1.NoderequestList
	err = env.List(ctx, &list)
	for _, request := range list.Items {
		requested := request.Status.Resources[corev1.ResourcePods].Requested
		count += int(requested.Value())
	}
	return count, err
}
