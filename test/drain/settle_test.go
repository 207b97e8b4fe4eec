package drain_test

import (
	"errors"
	"fmt"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/kubectl/pkg/util/podutils"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// state is the namespace at one time.
type state struct {
	pods      []corev1.Pod
	budgets   []policyv1.PodDisruptionBudget
	workloads map[types.UID]workload
}

// workload is a controller of pods, or a Deployment that has yet to make one.
type workload struct {
	name                 string
	wanted, made, ready  int32
	isOrdered, isDaemons bool
}

func observe() state {
	GinkgoHelper()
	var (
		deployments  appsv1.DeploymentList
		replicaSets  appsv1.ReplicaSetList
		statefulSets appsv1.StatefulSetList
		daemonSets   appsv1.DaemonSetList
		budgets      policyv1.PodDisruptionBudgetList
		pods         corev1.PodList
	)
	for _, list := range []client.ObjectList{&deployments, &replicaSets, &statefulSets, &daemonSets, &budgets, &pods} {
		Expect(env.List(ctx, list, client.InNamespace(namespace))).To(Succeed())
	}
	s := state{pods.Items, budgets.Items, map[types.UID]workload{}}
	for _, d := range deployments.Items {
		s.workloads[d.UID] = workload{name: d.Name, wanted: *d.Spec.Replicas}
	}
	for _, set := range replicaSets.Items {
		delete(s.workloads, set.OwnerReferences[0].UID)
		s.workloads[set.UID] = workload{name: set.Name, wanted: *set.Spec.Replicas, made: set.Status.Replicas, ready: set.Status.ReadyReplicas}
	}
	for _, set := range statefulSets.Items {
		s.workloads[set.UID] = workload{name: set.Name, wanted: *set.Spec.Replicas, made: set.Status.Replicas, ready: set.Status.ReadyReplicas,
			isOrdered: set.Spec.PodManagementPolicy == appsv1.OrderedReadyPodManagement}
	}
	for _, set := range daemonSets.Items {
		s.workloads[set.UID] = workload{name: set.Name, wanted: nodeCount, made: set.Status.CurrentNumberScheduled, ready: set.Status.NumberReady, isDaemons: true}
	}
	return s
}

// settle waits until nothing more will happen. A pod may have been marked unschedulable before room was made, and not be tried again for minutes.
// So each such pod is made again, until the scheduler refuses all the new ones, preempting nothing, with the other pods where they were.
func settle() state {
	GinkgoHelper()
	now := awaitQuiet()
	Eventually(func() bool {
		before, waiting := now, where(now.pods, isUnbound)
		if len(waiting) == 0 {
			return true
		}
		for _, pod := range waiting {
			Expect(client.IgnoreNotFound(env.Delete(ctx, &pod))).To(Succeed())
		}
		now = awaitQuiet()
		return slices.Equal(before.boundPods(), now.boundPods()) && !slices.ContainsFunc(now.pods, isPreempting)
	}).Should(BeTrue())
	return now
}

// awaitQuiet waits until every controller has done its part, and shows it in its status.
func awaitQuiet() (now state) {
	GinkgoHelper()
	Eventually(func() error {
		now = observe()
		if err := errors.Join(now.checkPods(), now.checkWorkloads()); err != nil {
			return err
		}
		return now.checkBudgets()
	}).Should(Succeed())
	return now
}

func (s state) checkPods() error {
	for _, pod := range s.pods {
		isRefused := isUnbound(pod) && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
			return c.Reason == corev1.PodReasonUnschedulable
		})
		_, hasOwner := s.workloads[ownerOf(pod)]
		if pod.DeletionTimestamp != nil || !hasOwner && ownerOf(pod) != "" || !isRefused && pod.Status.Phase != corev1.PodRunning {
			return fmt.Errorf("pod %s is on its way: %+v", pod.Name, pod.Status)
		}
	}
	return nil
}

func (s state) checkWorkloads() error {
	for uid, w := range s.workloads {
		pods := where(s.pods, func(pod corev1.Pod) bool { return ownerOf(pod) == uid })
		if int(w.made) != len(pods) || int(w.ready) != len(where(pods, isReady)) || w.made != w.wanted && !w.waitsForOneOf(pods) {
			return fmt.Errorf("%+v has %d pods", w, len(pods))
		}
	}
	return nil
}

// waitsForOneOf reports whether an ordered StatefulSet has an unready pod before its first gap.
func (w workload) waitsForOneOf(pods []corev1.Pod) bool {
	for i, pod := range pods {
		if w.isOrdered && pod.Name == fmt.Sprint(w.name, "-", i) && !isReady(pod) {
			return true
		}
	}
	return false
}

func (s state) checkBudgets() error {
	for _, budget := range s.budgets {
		selector, err := metav1.LabelSelectorAsSelector(budget.Spec.Selector)
		if err != nil {
			return err
		}
		pods := where(s.pods, func(pod corev1.Pod) bool { return selector.Matches(labels.Set(pod.Labels)) })
		expected, isCountable := s.expectedBy(budget, pods)
		status, allowed := budget.Status, meta.FindStatusCondition(budget.Status.Conditions, policyv1.DisruptionAllowedCondition)
		isCounted := status.ObservedGeneration == budget.Generation && len(status.DisruptedPods) == 0 &&
			status.ExpectedPods == expected && int(status.CurrentHealthy) == len(where(pods, isReady))
		if allowed == nil || isCountable == (allowed.Reason == policyv1.SyncFailedReason) || isCountable && !isCounted {
			// When a pod under two budgets changes, the controller looks at only one of them.
			nudge := env.Patch(ctx, &budget, mergePatch("{metadata: {annotations: {nudged: '%s'}}}", budget.ResourceVersion))
			return errors.Join(nudge, fmt.Errorf("budget %s has the status %+v", budget.Name, status))
		}
	}
	return nil
}

func (s state) expectedBy(budget policyv1.PodDisruptionBudget, pods []corev1.Pod) (expected int32, isCountable bool) {
	if least := budget.Spec.MinAvailable; least != nil && least.Type == intstr.Int {
		return int32(len(pods)), true //nolint:gosec // There are a few.
	}
	for uid, w := range s.workloads {
		if slices.ContainsFunc(pods, func(pod corev1.Pod) bool { return ownerOf(pod) == uid }) {
			if expected += w.wanted; w.isDaemons {
				return 0, false
			}
		}
	}
	return expected, true
}

func (s state) boundPods() (uids []types.UID) {
	for _, pod := range s.pods {
		if !isUnbound(pod) {
			uids = append(uids, pod.UID)
		}
	}
	return uids
}

// isAsBefore reports whether nothing that a drain depends on has been written since.
func (s state) isAsBefore() bool {
	now := observe()
	return slices.Equal(s.boundPods(), now.boundPods()) && slices.EqualFunc(s.budgets, now.budgets, func(a, b policyv1.PodDisruptionBudget) bool {
		return a.ResourceVersion == b.ResourceVersion
	})
}

func where(pods []corev1.Pod, matches func(corev1.Pod) bool) []corev1.Pod {
	return slices.DeleteFunc(slices.Clone(pods), func(pod corev1.Pod) bool { return !matches(pod) })
}

func isReady(pod corev1.Pod) bool { return podutils.IsPodReady(&pod) }

func isUnbound(pod corev1.Pod) bool { return pod.Spec.NodeName == "" }

func isPreempting(pod corev1.Pod) bool { return isUnbound(pod) && pod.Status.NominatedNodeName != "" }

func ownerOf(pod corev1.Pod) types.UID {
	if owner := metav1.GetControllerOf(&pod); owner != nil {
		return owner.UID
	}
	return ""
}
