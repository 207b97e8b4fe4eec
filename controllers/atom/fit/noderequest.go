package fit

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// Placement is the room that each node has for an app.
type Placement struct {
	// Requests are those of one pod, and include its slot.
	Requests corev1.ResourceList
	Rooms    []Room
	// Caveats are what the count leaves out.
	Caveats []Caveat

	// held is what the app's pods request of each node now.
	held []corev1.ResourceList
}

// Place counts from Noderequests what admission counts from every pod. The pods must include the app's own.
// It finds no room for a device that no node lists, about which admission is silent.
func Place(app App, requests []nrv1.Noderequest, pods []*corev1.Pod) Placement {
	nodes, podsOn := make([]corev1.Node, len(requests)), map[string][]*podcache.Pod{}
	for i := range requests {
		nodes[i] = *NodeOf(&requests[i])
	}
	for _, pod := range pods {
		podsOn[pod.Spec.NodeName] = append(podsOn[pod.Spec.NodeName], podcache.Slim(pod))
	}
	p := newPlacer(app)
	placement := Placement{Requests: p.Requests}
	for i := range nodes {
		own := podsOn[nodes[i].Name]
		held := sumOf(own, app.runs)
		placement.held = append(placement.held, held)
		placement.Rooms = append(placement.Rooms, p.place(offer{&nodes[i], freeIn(&requests[i].Status, held), countOf(own, app.runs)}))
	}
	placement.Caveats = caveats(app, p.dynamic(nodes), requests, placement.Rooms)
	return placement
}

// NodeOf returns as much of a Node as its Noderequest shows, which is all that a Demand looks at.
func NodeOf(request *nrv1.Noderequest) *corev1.Node {
	node := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: request.Name, Labels: request.Labels},
		Spec:       corev1.NodeSpec{Unschedulable: request.Status.IsCordoned(), Taints: request.Status.Taints},
		Status:     corev1.NodeStatus{Allocatable: corev1.ResourceList{}},
	}
	for name, amounts := range request.Status.Resources {
		// A resource that is not allocatable and that no pod asks for is there because the Node lists it.
		if !amounts.Allocatable.IsZero() || amounts.Requested.IsZero() {
			node.Status.Allocatable[name] = amounts.Allocatable
		}
	}
	if strings.HasPrefix(request.Status.State, nrv1.StateNotReady) {
		node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionFalse}}
	}
	return node
}
