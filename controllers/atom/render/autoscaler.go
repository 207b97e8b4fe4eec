package render

import (
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// +kubebuilder:rbac:groups=autoscaling,resources=horizontalpodautoscalers,verbs=get;list;watch;create;patch;delete

var autoscalerKind = &Kind{
	GroupVersionKind: autoscalingv2.SchemeGroupVersion.WithKind("HorizontalPodAutoscaler"),
	Resource:         "horizontalpodautoscalers",
	AddToScheme:      autoscalingv2.AddToScheme,
	New:              func() client.Object { return &autoscalingv2.HorizontalPodAutoscaler{} },
	NewList:          func() client.ObjectList { return &autoscalingv2.HorizontalPodAutoscalerList{} },
	Post:             "autoscaler",
	render:           autoscaler,
}

func autoscaler(atom *v2.Atom, with inputs) []Child {
	scaling := atom.Spec.Autoscaling.DeepCopy()
	if scaling == nil || with.pods == nil {
		return nil
	}
	const path = "spec.autoscaling"
	return []Child{newChild(&autoscalingv2.HorizontalPodAutoscaler{
		ObjectMeta: objectMeta(atom, &scaling.ChildMetadata),
		Spec: autoscalingv2.HorizontalPodAutoscalerSpec{
			ScaleTargetRef: autoscalingv2.CrossVersionObjectReference{
				APIVersion: with.pods.kind.GroupVersion().String(), Kind: with.pods.kind.Kind, Name: with.pods.child.Object.GetName(),
			},
			MinReplicas: scaling.MinReplicas,
			MaxReplicas: scaling.MaxReplicas,
			Metrics:     Metrics(scaling),
			Behavior:    scaling.Behavior,
		},
	}, path).namedBy(path, &scaling.ChildMetadata)}
}

// defaultUtilization is Kubernetes' own default.
const defaultUtilization = 80

// Metrics returns all that an autoscaler aims at. The listed metrics come first,
// so that the API server's messages give them the indexes that they have in the Atom.
func Metrics(scaling *v2.Autoscaling) []autoscalingv2.MetricSpec {
	metrics := scaling.DeepCopy().Metrics
	aimAt := func(name corev1.ResourceName, percent *int32) {
		if percent != nil {
			metrics = append(metrics, autoscalingv2.MetricSpec{Type: autoscalingv2.ResourceMetricSourceType, Resource: &autoscalingv2.ResourceMetricSource{
				Name: name, Target: autoscalingv2.MetricTarget{Type: autoscalingv2.UtilizationMetricType, AverageUtilization: new(*percent)},
			}})
		}
	}
	aimAt(corev1.ResourceCPU, scaling.TargetCPUUtilizationPercentage)
	aimAt(corev1.ResourceMemory, scaling.TargetMemoryUtilizationPercentage)
	if len(metrics) == 0 {
		aimAt(corev1.ResourceCPU, new(int32(defaultUtilization)))
	}
	return metrics
}
