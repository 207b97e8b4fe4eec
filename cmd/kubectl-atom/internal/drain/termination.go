package drain

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	nodeutil "k8s.io/component-helpers/node/util"
	"k8s.io/utils/ptr"
)

// terminations finds the pods that might never go once evicted, for which kubectl drain would wait.
func terminations(nodes []*Node, evictions []*eviction) (findings []Finding) {
	byName := map[string]*corev1.Node{}
	for _, node := range nodes {
		byName[node.Name] = node.Live
	}
	for _, e := range evictions {
		for _, finalizer := range e.Finalizers {
			if finalizer != batchv1.JobTrackingFinalizer {
				findings = append(findings, finding(CannotTell, TopicTermination, "Check that the finalizer's controller runs.",
					"It stays until its finalizer %s is removed.", finalizer).about(e.Pod))
			}
		}
		if node := byName[e.Spec.NodeName]; readinessOf(node) != corev1.ConditionTrue && awaitsKubelet(e.Pod) {
			findings = append(findings, unconfirmed(node).about(e.Pod))
		}
	}
	return findings
}

func awaitsKubelet(pod *corev1.Pod) bool {
	return !isFinished(pod) && ptr.Deref(pod.Spec.TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds) > 0
}

func unconfirmed(node *corev1.Node) Finding {
	// The pod garbage collector deletes the pods of a node with this taint.
	isOutOfService := slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool { return taint.Key == corev1.TaintNodeOutOfService })
	if readinessOf(node) == corev1.ConditionUnknown && !isOutOfService {
		return finding(No, TopicTermination, "Bring the node back or, if it is off for certain, taint it "+corev1.TaintNodeOutOfService+":NoExecute.",
			"The kubelet of %s does not report, and only it can confirm that a pod has stopped.", node.Name)
	}
	return finding(CannotTell, TopicTermination, "See `kubectl describe node "+node.Name+"`.", "%s is not Ready, so its kubelet may not stop the pod.", node.Name)
}

func readinessOf(node *corev1.Node) corev1.ConditionStatus {
	if _, ready := nodeutil.GetNodeCondition(&node.Status, corev1.NodeReady); ready != nil {
		return ready.Status
	}
	return corev1.ConditionUnknown
}
