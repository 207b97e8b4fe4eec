package fit

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
)

// NodeOf returns as much of a Node as its Noderequest shows, which is all that a Demand looks at.
func NodeOf(request *nrv1.Noderequest) *corev1.Node {
	node := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: request.Name, Labels: request.Labels},
		Spec:       corev1.NodeSpec{Unschedulable: request.Status.IsCordoned(), Taints: request.Status.Taints},
		Status:     corev1.NodeStatus{Allocatable: corev1.ResourceList{}},
	}
	for name, amounts := range request.Status.Resources {
		if !amounts.Allocatable.IsZero() {
			node.Status.Allocatable[name] = amounts.Allocatable
		}
	}
	return node
}
