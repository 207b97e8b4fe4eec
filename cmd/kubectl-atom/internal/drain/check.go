// Package drain says whether a drain would finish, with every evicted pod running again on another node.
//
// A yes holds for every order in which pods are evicted and placed, and for every node that the scheduler may choose.
// So does a no. What lies between, or rests on something that is not modelled, is CannotTell. It is assumed that a
// replacement which gets a node becomes Ready, and that nothing else changes meanwhile.
package drain

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/kubectl/pkg/util/podutils"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Options are the flags of kubectl drain that accept a loss.
type Options struct {
	Force, DeleteEmptyDirData bool
}

// eviction is a pod that the drain removes.
type eviction struct {
	*corev1.Pod
	namespace *Namespace
	// controller is nil for a bare pod, and for a kind that is not modelled.
	controller client.Object
	// replacement is nil if none is made, or it is not known what it would be like.
	replacement *mover
	// returns is whether a replacement becomes Ready.
	returns likelihood
}

// likelihood is ordered, so that min is "and", and max is "or".
type likelihood int

const (
	never likelihood = iota
	maybe
	surely
)

// Check judges the drain of the cluster's drained nodes.
func Check(cluster *Cluster, options Options) Report {
	evictions := evictionsIn(cluster)
	findings := slices.Concat(losses(evictions, options), terminations(cluster.Nodes, evictions), replace(evictions))
	placement := newPlacement(cluster, evictions)
	findings = append(findings, placement.judge()...)
	findings = append(findings, judgeBudgets(evictions, placement.isStranded)...)
	return newReport(cluster.Nodes, len(evictions), findings)
}

// evictionsIn leaves out what kubectl drain --ignore-daemonsets does: mirror pods, and the running pods of DaemonSets that exist.
func evictionsIn(cluster *Cluster) (evictions []*eviction) {
	for _, pod := range drainedPods(cluster.Nodes) {
		namespace := cluster.Namespaces[pod.Namespace]
		controller := namespace.Controllers[controllerNameOf(pod)]
		_, isMirror := pod.Annotations[corev1.MirrorPodAnnotationKey]
		set, isDaemon := controller.(*appsv1.DaemonSet)
		if stays := isMirror || isDaemon && set.UID != "" && !isFinished(pod); !stays {
			evictions = append(evictions, &eviction{Pod: pod, namespace: namespace, controller: controller})
		}
	}
	return evictions
}

// isBare is also true of a pod whose DaemonSet is gone, for which kubectl too asks for --force.
func (e *eviction) isBare() bool {
	_, isDaemon := e.controller.(*appsv1.DaemonSet)
	return isDaemon || controllerNameOf(e.Pod) == ControllerName{}
}

func isFinished(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

func isTerminating(pod *corev1.Pod) bool { return pod.DeletionTimestamp != nil }

func isHealthy(pod *corev1.Pod) bool { return !isTerminating(pod) && podutils.IsPodReady(pod) }

func count[T any](items []T, matches func(T) bool) (n int32) {
	for _, item := range items {
		if matches(item) {
			n++
		}
	}
	return n
}
