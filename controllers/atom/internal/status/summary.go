package status

import (
	"fmt"
	"path"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

// With these, `kubectl get` fits 120 columns for names of up to 16 characters, whatever the Atoms hold.
const imageWidth, portsWidth, statusWidth = 24, 16, 24

// summaryOf returns the columns of `kubectl get`.
func summaryOf(in Input, current conditions.Condition) v1.Summary {
	shown := in.Workload()
	if shown == nil {
		shown = workload.InSpec(in.Atom)
	}
	summary := v1.Summary{Ready: "0/0", Status: statusColumn(current)}
	if shown != nil {
		summary.Ready, summary.Image = fmt.Sprintf("%d/%d", shown.Status().ReadyReplicas, ptr.Deref(shown.Replicas(), 1)), imageColumn(shown.Template())
	} else if first := in.Atom.Spec.CronJobs[0].Spec; first != nil {
		summary.Image = imageColumn(&first.JobTemplate.Spec.Template)
	}
	if service := shownService(in); service != nil {
		summary.Service, summary.Ports = string(service.Spec.Type), portsColumn(service)
	}
	return summary
}

// shownService is spec.service or, failing that, the first other.
func shownService(in Input) *corev1.Service {
	for _, c := range in.Children.Desired {
		if service, ok := c.Live.(*corev1.Service); ok && c.Relation == child.Owned && (in.Atom.Spec.Service == nil || c.Ref() == child.MainService(in.Atom)) {
			return service
		}
	}
	return nil
}

func statusColumn(current conditions.Condition) string {
	if current.Type == conditions.Ready {
		return conditions.Ready
	}
	return current.Reason
}

// imageColumn leaves out registries and paths if it must, since the name and tag say most.
func imageColumn(template *corev1.PodTemplateSpec) string {
	if whole := workload.Images(template); len(whole) <= imageWidth {
		return whole
	}
	var images []string
	for _, container := range template.Spec.Containers {
		images = append(images, path.Base(container.Image))
	}
	return listColumn(images, imageWidth)
}

// listColumn lists the items that fit, and counts the rest.
func listColumn(items []string, width int) string {
	var text, more string
	for shown := min(len(items), width); shown > 0; shown-- {
		if text = strings.Join(items[:shown], ","); shown < len(items) {
			more = fmt.Sprintf(",+%d", len(items)-shown)
		}
		if len(text)+len(more) <= width {
			break
		}
	}
	return conditions.Line(text, width-len(more)) + more
}

func portsColumn(service *corev1.Service) string {
	ports := make([]string, len(service.Spec.Ports))
	for i, port := range service.Spec.Ports {
		ports[i] = fmt.Sprintf("%d/%s", port.Port, port.Protocol)
		if port.NodePort != 0 {
			ports[i] = fmt.Sprintf("%d:%d/%s", port.Port, port.NodePort, port.Protocol)
		}
	}
	return listColumn(ports, portsWidth)
}
