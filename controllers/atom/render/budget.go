package render

import (
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// +kubebuilder:rbac:groups=policy,resources=poddisruptionbudgets,verbs=get;list;watch;create;patch;delete

var budgetKind = &Kind{
	GroupVersionKind: policyv1.SchemeGroupVersion.WithKind("PodDisruptionBudget"),
	Resource:         "poddisruptionbudgets",
	AddToScheme:      policyv1.AddToScheme,
	New:              func() client.Object { return &policyv1.PodDisruptionBudget{} },
	NewList:          func() client.ObjectList { return &policyv1.PodDisruptionBudgetList{} },
	Post:             "budget",
	render:           budget,
}

func budget(atom *v2.Atom, with inputs) []Child {
	asked := atom.Spec.DisruptionBudget.DeepCopy()
	if asked == nil || with.pods == nil {
		return nil
	}
	if asked.MinAvailable == nil && asked.MaxUnavailable == nil {
		asked.MaxUnavailable = new(intstr.FromInt32(1))
	}
	selector := with.pods.selector.DeepCopy()
	if atom.Spec.Rollout != nil && atom.Spec.Rollout.Canary != nil {
		// Behind the same Services, a canary's pods have the stable ones' labels.
		selector.MatchExpressions = append(selector.MatchExpressions, metav1.LabelSelectorRequirement{Key: v2.CanaryLabel, Operator: metav1.LabelSelectorOpDoesNotExist})
	}
	const path = "spec.disruptionBudget"
	return []Child{newChild(&policyv1.PodDisruptionBudget{
		ObjectMeta: objectMeta(atom, asked.ChildMetadata),
		Spec: policyv1.PodDisruptionBudgetSpec{
			Selector:                   selector,
			MinAvailable:               asked.MinAvailable,
			MaxUnavailable:             asked.MaxUnavailable,
			UnhealthyPodEvictionPolicy: asked.UnhealthyPodEvictionPolicy,
		},
	}, path).namedBy(path, asked.ChildMetadata)}
}
