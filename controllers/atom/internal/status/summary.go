package status

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

// summaryOf returns the columns of `kubectl get`.
func summaryOf(in Input, current conditions.Condition) v1.Summary {
	shown := in.Workload()
	if shown == nil {
		shown = workload.InSpec(in.Atom)
	}
	summary := v1.Summary{
		Ready:  fmt.Sprintf("%d/%d", shown.Status().ReadyReplicas, ptr.Deref(shown.Replicas(), 1)),
		Image:  workload.Images(shown.Template()),
		Status: statusColumn(current),
	}
	if service := in.service(); service != nil {
		summary.Service, summary.Ports = string(service.Spec.Type), portsColumn(service)
	}
	return summary
}

func statusColumn(current conditions.Condition) string {
	if current.Type == conditions.Ready {
		return conditions.Ready
	}
	return conditions.Line(current.Reason+": "+current.Message, conditions.MaxColumn)
}

func portsColumn(service *corev1.Service) string {
	ports := make([]string, len(service.Spec.Ports))
	for i, port := range service.Spec.Ports {
		ports[i] = fmt.Sprintf("%d/%s", port.Port, port.Protocol)
		if port.NodePort != 0 {
			ports[i] = fmt.Sprintf("%d:%d/%s", port.Port, port.NodePort, port.Protocol)
		}
	}
	return conditions.Line(strings.Join(ports, ","), conditions.MaxColumn)
}
