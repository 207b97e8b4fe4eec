package fit

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// offer is a node, and what an app could have of it: all that is not held by others' pods that stay.
type offer struct {
	node *corev1.Node
	free corev1.ResourceList
	// own is how many pods the app has there.
	own int64
}

// offerFromPods takes all of a node's pods.
func offerFromPods(app App, node *corev1.Node, pods []*podcache.Pod) offer {
	o := offer{node: node, free: corev1.ResourceList{}, own: countOf(pods, app.runs)}
	taken := sumOf(pods, func(pod *podcache.Pod) bool { return !app.runs(pod) })
	for name, allocatable := range node.Status.Allocatable {
		left := allocatable.DeepCopy()
		left.Sub(taken[name])
		o.free[name] = left
	}
	return o
}

// freeIn returns what an app could have of a node where its pods hold so much.
func freeIn(status *nrv1.NoderequestStatus, held corev1.ResourceList) corev1.ResourceList {
	free := corev1.ResourceList{}
	for name, amounts := range status.Resources {
		// The status's own figure for what is free stops at zero, and so hides how overfull a node is.
		left := amounts.Allocatable.DeepCopy()
		left.Sub(amounts.Requested)
		left.Add(held[name])
		left.Add(status.Reclaimable[name])
		free[name] = left
	}
	return free
}

// sumOf adds up the requests and the slots of the chosen pods, leaving out those that hold no room or would make way.
func sumOf(pods []*podcache.Pod, isChosen func(*podcache.Pod) bool) corev1.ResourceList {
	sum, slots := corev1.ResourceList{}, int64(0)
	for _, pod := range pods {
		if !pod.Finished && !pod.MakesWay() && isChosen(pod) {
			pod.Requests.AddTo(sum)
			slots++
		}
	}
	sum[corev1.ResourcePods] = *resource.NewQuantity(slots, resource.DecimalSI)
	return sum
}

func countOf(pods []*podcache.Pod, isChosen func(*podcache.Pod) bool) (count int64) {
	for _, pod := range pods {
		if isChosen(pod) {
			count++
		}
	}
	return count
}
