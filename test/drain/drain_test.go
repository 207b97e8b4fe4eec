package drain_test

import (
	"fmt"
	"math/rand/v2"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/kubectl/pkg/drain"

	"github.com/atom-operator/atom-operator/test/harness"
)

// outcome is what came of a real drain.
type outcome struct {
	// Failure is empty if it finished, with every evicted pod running again on another node.
	Failure string
	// Refused are the pods that a settled budget would not let go.
	Refused []corev1.Pod
	// Stranded are the evicted pods of a workload that is now short of pods.
	Stranded []corev1.Pod
}

// drainForReal does as kubectl drain, with kubectl's own filters, but in a random order and giving up where that would retry for ever.
func drainForReal(s scenario, random *rand.Rand) outcome {
	GinkgoHelper()
	before, drained := observe(), s.drainedNodes()
	for _, name := range drained {
		Expect(env.Patch(ctx, &corev1.Node{ObjectMeta: harness.Named("", name)}, mergePatch("{spec: {unschedulable: true}}"))).To(Succeed())
	}
	awaitScheduler()

	kubectl := drain.Helper{Ctx: ctx, Client: clientset, IgnoreAllDaemonSets: true, Force: s.AcceptsLosses, DeleteEmptyDirData: s.AcceptsLosses}
	var evicted []corev1.Pod
	for _, i := range random.Perm(len(drained)) {
		list, errs := kubectl.GetPodsForDeletion(drained[i])
		if len(errs) > 0 {
			return outcome{Failure: errs[0].Error()}
		}
		pods := list.Pods()
		random.Shuffle(len(pods), func(i, j int) { pods[i], pods[j] = pods[j], pods[i] })
		if refused := evictAll(pods); len(refused) > 0 {
			return outcome{Failure: "the eviction of " + refused[0].Name + " is refused", Refused: refused}
		}
		evicted = append(evicted, pods...)
	}

	after := settle()
	for _, pod := range where(evicted, func(pod corev1.Pod) bool { return ownerOf(pod) != "" }) {
		had := where(before.pods, func(other corev1.Pod) bool { return ownerOf(other) == ownerOf(pod) && !isUnbound(other) })
		has := where(after.pods, func(other corev1.Pod) bool {
			return ownerOf(other) == ownerOf(pod) && !isUnbound(other) && !slices.Contains(drained, other.Spec.NodeName)
		})
		if len(has) < len(had) {
			return outcome{
				Failure:  fmt.Sprintf("%s had %d pods running, and has %d on other nodes", pod.Labels["app"], len(had), len(has)),
				Stranded: where(evicted, func(other corev1.Pod) bool { return ownerOf(other) == ownerOf(pod) }),
			}
		}
	}
	return outcome{}
}

// evictAll returns the pods that are still refused when nothing more will happen.
func evictAll(pods []corev1.Pod) []corev1.Pod {
	GinkgoHelper()
	for pods = slices.DeleteFunc(slices.Clone(pods), evict); len(pods) > 0; {
		settled, tried := settle(), len(pods)
		if pods = slices.DeleteFunc(pods, evict); len(pods) == tried && settled.isAsBefore() {
			break
		}
	}
	return pods
}

func evict(pod corev1.Pod) (isGone bool) {
	GinkgoHelper()
	eviction := &policyv1.Eviction{ObjectMeta: harness.Named(pod.Namespace, pod.Name)}
	err := clientset.CoreV1().RESTClient().Post().Namespace(pod.Namespace).Resource("pods").Name(pod.Name).SubResource("eviction").
		Body(eviction).MaxRetries(0).Do(ctx).Error()
	if err == nil || apierrors.IsNotFound(err) {
		return true
	}
	Expect(err).To(Or(MatchError(apierrors.IsTooManyRequests, "a budget's refusal"), MatchError(ContainSubstring("more than one PodDisruptionBudget"))))
	return false
}
