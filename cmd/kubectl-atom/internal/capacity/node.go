package capacity

import (
	corev1 "k8s.io/api/core/v1"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/controllers/atom/fit"
)

// noSlot is a reason for which a node takes no pods, beside those that fit names.
const noSlot = "out of pod slots"

// Node is the capacity of one.
type Node struct {
	Name string `json:"name"`
	// Group is the value of the label that groups the nodes, if the node has it.
	Group *string `json:"group,omitempty"`
	State string  `json:"state"`
	// Unavailable is why the node takes no pods, if it takes none.
	Unavailable string `json:"unavailable,omitempty"`
	// Taints are those that keep pods away.
	Taints    []string `json:"taints,omitempty"`
	Resources Usages   `json:"resources"`

	status *nrv1.NoderequestStatus
}

func nodeOf(request *nrv1.Noderequest, options Options) Node {
	status := &request.Status
	node := Node{Name: request.Name, State: status.State, Unavailable: whyUnavailable(status), Resources: Usages{}, status: status}
	if value, isSet := request.Labels[options.By]; isSet {
		node.Group = &value
	}
	for _, taint := range status.Taints {
		if taint.Effect != corev1.TaintEffectPreferNoSchedule {
			node.Taints = append(node.Taints, taint.ToString())
		}
	}
	for _, name := range options.Resources {
		amounts := status.Resources[name]
		usage := Usage{Requested: amounts.Requested, Allocatable: amounts.Allocatable}
		switch {
		case node.Unavailable != "":
			usage.Unavailable = amounts.Free
		case len(node.Taints) > 0:
			usage.Tainted = amounts.Free
		default:
			usage.Free = amounts.Free
		}
		node.Resources[name] = usage.finished()
	}
	return node
}

func whyUnavailable(status *nrv1.NoderequestStatus) string {
	switch slots := status.Resources[corev1.ResourcePods].Free; {
	case !status.IsReady():
		return fit.NotReady
	case status.IsCordoned():
		return fit.Cordoned
	case slots.IsZero():
		return noSlot
	default:
		return ""
	}
}
