package neighbours

import (
	"slices"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
)

// keyIndex finds the cached children that could bear on an app. A selector takes only pods that have
// every one of its labels, so any one of those finds the pods, and a pod's labels find the selector.
const keyIndex = "neighbour"

const podPrefix, selectorPrefix = "pod ", "selector "

func keysOf(object client.Object) []string {
	switch object := object.(type) {
	case *autoscalingv2.HorizontalPodAutoscaler:
		return []string{object.Spec.ScaleTargetRef.Name}
	case *policyv1.PodDisruptionBudget:
		return []string{selectorPrefix + oneLabelOf(object.Spec.Selector)}
	default:
		running := workload.Of(object)
		return append(labelKeys(podPrefix, running.Template().Labels), selectorPrefix+oneLabelOf(running.Selector()))
	}
}

// keysSelecting returns those of all that may select a workload's pods, also by expressions alone.
func keysSelecting(own workload.Workload) []string {
	return append(labelKeys(selectorPrefix, own.Template().Labels), selectorPrefix)
}

// keysOverlapping also covers all whose pods it may select. It is nil if that could be any.
func keysOverlapping(own workload.Workload) []string {
	if label := oneLabelOf(own.Selector()); label != "" {
		return append(keysSelecting(own), podPrefix+label)
	}
	return nil
}

// oneLabelOf is empty for a selector that names none outright.
func oneLabelOf(selector *metav1.LabelSelector) string {
	if selector == nil || len(selector.MatchLabels) == 0 {
		return ""
	}
	return slices.Min(labelKeys("", selector.MatchLabels))
}

func labelKeys(prefix string, labels map[string]string) (keys []string) {
	for key, value := range labels {
		keys = append(keys, prefix+key+"="+value)
	}
	return keys
}
