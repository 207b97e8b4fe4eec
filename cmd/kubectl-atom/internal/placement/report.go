package placement

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/atom-operator/atom-operator/controllers/atom/fit"
)

// Accuracy says how a count stands to what the scheduler will do.
type Accuracy string

// The accuracies.
const (
	Exact      Accuracy = "Exact"
	UpperBound Accuracy = "UpperBound"
	Unknown    Accuracy = "Unknown"
)

// Insufficient is the reason of an eligible node that has room for no replica.
const Insufficient = "insufficient"

// Report is the answer for one workload.
type Report struct {
	// Workload is such as "Deployment/web". It is empty for a pod that flags describe.
	Workload  string              `json:"workload,omitempty"`
	Namespace string              `json:"namespace,omitempty"`
	Requests  corev1.ResourceList `json:"requests"`
	// Replicas is how many are wanted, and Room how many the nodes can hold.
	Replicas    int32    `json:"replicas"`
	Room        int64    `json:"room"`
	Fits        bool     `json:"fits"`
	Accuracy    Accuracy `json:"accuracy"`
	NotModelled []string `json:"notModelled,omitempty"`
	Nodes       []Node   `json:"nodes"`
}

// Node is the answer for one node.
type Node struct {
	Name string `json:"name"`
	// Room includes the replicas that are there now, whose number is Running.
	Room    int64 `json:"room"`
	Running int64 `json:"running,omitempty"`
	// Reason is why the node takes no new replica, unless it is eligible and has room.
	Reason string `json:"reason,omitempty"`
	Taint  string `json:"taint,omitempty"`
	// Resource is the one that an eligible node runs out of, and Free what then remains of it.
	Resource corev1.ResourceName `json:"resource,omitempty"`
	Free     *resource.Quantity  `json:"free,omitempty"`
}

// ReportOf sums a placement up.
func ReportOf(workload string, app fit.App, placed fit.Placement) Report {
	report := Report{Workload: workload, Namespace: app.Namespace, Requests: placed.Requests, Replicas: app.Replicas, Accuracy: Exact}
	for _, room := range placed.Rooms {
		report.Room += room.Pods
		report.Nodes = append(report.Nodes, nodeOf(room))
	}
	report.Fits = report.Room >= int64(app.Replicas)
	for _, caveat := range placed.Caveats {
		report.NotModelled = append(report.NotModelled, caveat.What)
		if caveat.MayAdd {
			report.Accuracy = Unknown
		} else if report.Accuracy == Exact {
			report.Accuracy = UpperBound
		}
	}
	return report
}

func nodeOf(room fit.Room) Node {
	node := Node{Name: room.Node, Room: room.Pods, Running: room.Own, Reason: room.Ineligible}
	if room.Taint != nil {
		node.Taint = room.Taint.ToString()
	}
	if room.Ineligible == "" {
		node.Resource, node.Free = room.Scarcest, &room.Left
		if room.Pods == 0 {
			node.Reason = Insufficient
		}
	}
	return node
}
