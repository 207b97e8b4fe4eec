package noderequest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	resourcehelper "k8s.io/component-helpers/resource"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

func manyResources(prefix string, count int) corev1.ResourceList {
	list := corev1.ResourceList{}
	for i := range count {
		list[corev1.ResourceName(fmt.Sprintf("%s/r%d", prefix, i))] = resource.MustParse("1")
	}
	return list
}

func holding(list corev1.ResourceList) corev1.Container {
	return corev1.Container{Resources: corev1.ResourceRequirements{Requests: list, Limits: list.DeepCopy()}}
}

func nodeOffering(list corev1.ResourceList) *corev1.Node {
	return &corev1.Node{ObjectMeta: metav1.ObjectMeta{UID: "node"}, Status: corev1.NodeStatus{Allocatable: list}}
}

func TestStatusIsBounded(t *testing.T) {
	const gpu = "z.example/gpu"
	for name, tc := range map[string]struct {
		offered, asked corev1.ResourceList
		shown, leftOut int
	}{
		"a pod of 24,000 names":  {corev1.ResourceList{}, manyResources("a.example", 24000), maxResources, 24004 - maxResources},
		"a node of 24,000 names": {manyResources("a.example", 24000), corev1.ResourceList{}, maxResources, 24004 - maxResources},
		"names that are not valid": {
			corev1.ResourceList{"a\x1b[2J": {}, corev1.ResourceName(strings.Repeat("a", 1000)): {}}, corev1.ResourceList{}, 4, 2,
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			tc.offered[gpu], tc.asked[gpu] = resource.MustParse("4"), resource.MustParse("1")
			pod := podcache.Slim(&corev1.Pod{Spec: corev1.PodSpec{Containers: []corev1.Container{holding(tc.asked)}}})
			status := statusOf(&nrv1.Noderequest{}, nodeOffering(tc.offered), []*podcache.Pod{pod}, time.Now())
			g.Expect(status.Resources).To(HaveLen(tc.shown))
			g.Expect(status.Resources).To(And(HaveKey(corev1.ResourceCPU), HaveKey(corev1.ResourceMemory), HaveKey(corev1.ResourcePods)))
			g.Expect(status.Resources[gpu].Percent).To(BeEquivalentTo(25))
			g.Expect(status.Conditions[0].Message).To(ContainSubstring("leaves out %d resources", tc.leftOut))
		})
	}
}

func TestManyInitContainersSumAsTheSchedulerDoes(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		pod := &corev1.Pod{}
		for i := range 20 {
			list := corev1.ResourceList{}
			for _, name := range []corev1.ResourceName{"cpu", "memory", "ephemeral-storage", "a.example/a", "a.example/b"} {
				if random.IntN(3) == 0 {
					list[name] = *resource.NewQuantity(random.Int64N(20), resource.DecimalSI)
				}
			}
			container := holding(list)
			container.Name = fmt.Sprint("c", i)
			if seed%2 == 0 {
				pod.Status.ContainerStatuses = append(pod.Status.ContainerStatuses,
					corev1.ContainerStatus{Name: container.Name, AllocatedResources: list.DeepCopy(), Resources: container.Resources.DeepCopy()})
			}
			if random.IntN(4) == 0 {
				container.RestartPolicy = new(corev1.ContainerRestartPolicyAlways)
			}
			if i < 18 {
				pod.Spec.InitContainers = append(pod.Spec.InitContainers, container)
			} else {
				pod.Spec.Containers = append(pod.Spec.Containers, container)
			}
		}
		if seed%4 == 0 {
			pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodResizePending, Reason: corev1.PodReasonInfeasible}}
		}
		g, slim, options := NewWithT(t), podcache.Slim(pod), resourcehelper.PodResourcesOptions{UseStatusResources: true}
		g.Expect(slim.Requests).To(BeIdenticalTo(podcache.NewResources(resourcehelper.PodRequests(pod, options))), "seed %d", seed)
		g.Expect(slim.Limits).To(BeIdenticalTo(podcache.NewResources(resourcehelper.PodLimits(pod, options))), "seed %d", seed)
	}
}

// BenchmarkLargeObjects takes a pod and a Node from their arrival to a status, at two sizes ten times apart.
func BenchmarkLargeObjects(b *testing.B) {
	for _, names := range []int{2400, 24000} {
		node := nodeOffering(manyResources("node.example", names))
		node.Labels = map[string]string{}
		for i := range names / 8 {
			node.Labels[fmt.Sprint("key", i)] = "value"
		}
		request := &nrv1.Noderequest{ObjectMeta: metav1.ObjectMeta{
			Labels: node.Labels, OwnerReferences: []metav1.OwnerReference{{UID: node.UID}}, Annotations: map[string]string{mirroredAnnotation: labelDigest(node)},
		}}
		large := holding(manyResources("pod.example", names))
		large.RestartPolicy = new(corev1.ContainerRestartPolicyAlways)
		for shape, spec := range map[string]corev1.PodSpec{
			"container": {Containers: []corev1.Container{large}},
			"sidecar":   {InitContainers: append([]corev1.Container{large}, make([]corev1.Container, names/100)...)},
		} {
			pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Labels: node.Labels}, Spec: spec}
			b.Run(fmt.Sprintf("%s/names=%d", shape, names), func(b *testing.B) {
				for b.Loop() {
					mirrors(request, node)
					statusOf(request, node, []*podcache.Pod{podcache.Slim(pod)}, time.Time{})
				}
			})
		}
	}
}
