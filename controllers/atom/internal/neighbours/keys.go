package neighbours

import (
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
)

// keyIndex finds the cached children that could bear on an app. Where one selector takes another's
// pods, the two sets of pods share a label of it, unless it has only expressions.
const keyIndex = "neighbour"

// anyPod is the key of a selector that names no label outright.
const anyPod = "*"

func keysOf(object client.Object) []string {
	switch object := object.(type) {
	case *autoscalingv2.HorizontalPodAutoscaler:
		return []string{object.Spec.ScaleTargetRef.Name}
	case *policyv1.PodDisruptionBudget:
		return selectorKeys(object.Spec.Selector)
	default:
		running := workload.Of(object)
		return append(labelKeys(running.Template().Labels), selectorKeys(running.Selector())...)
	}
}

// keysSelecting returns those of all that may select a workload's pods.
func keysSelecting(own workload.Workload) []string {
	return append(labelKeys(own.Template().Labels), anyPod)
}

// keysOverlapping also covers all whose pods it may select. It is nil if that could be any.
func keysOverlapping(own workload.Workload) []string {
	if len(own.Selector().MatchLabels) == 0 {
		return nil
	}
	return keysSelecting(own)
}

func selectorKeys(selector *metav1.LabelSelector) []string {
	if selector == nil || len(selector.MatchLabels) == 0 {
		return []string{anyPod}
	}
	return labelKeys(selector.MatchLabels)
}

func labelKeys(labels map[string]string) (keys []string) {
	for key, value := range labels {
		keys = append(keys, key+"="+value)
	}
	return keys
}
