package importer

import (
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/clean"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/gitops"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

const instanceLabel, managedByLabel = "app.kubernetes.io/instance", "app.kubernetes.io/managed-by"

// prepare returns a member as the Atom is to make it.
func (a *app) prepare(member *object) client.Object {
	wanted, _ := upgraded(member.typed).DeepCopyObject().(client.Object)
	wanted.GetObjectKind().SetGroupVersionKind(render.KindNamed(member.kind).GroupVersionKind)
	isTools := func(key, _ string) bool { return isTracking(member, key) }
	maps.DeleteFunc(wanted.GetLabels(), isTools)
	maps.DeleteFunc(wanted.GetAnnotations(), isTools)
	if template := inspect.TemplateOf(wanted); template != nil && clean.IsLive(member) {
		// Adoption leaves it in place.
		delete(template.Annotations, render.RestartedAt)
	}
	if replicas := inspect.ReplicasOf(wanted); replicas != nil && a.givesUpReplicas(*replicas) {
		*replicas = nil
	}
	avoidEmptyStructs(wanted)
	return wanted
}

// avoidEmptyStructs says in another way what a `{}` does that the server fills with defaults. On adoption those would go, and the struct with them.
func avoidEmptyStructs(object client.Object) {
	switch object := object.(type) {
	case *appsv1.StatefulSet:
		if strategy := &object.Spec.UpdateStrategy; strategy.RollingUpdate != nil && *strategy.RollingUpdate == (appsv1.RollingUpdateStatefulSetStrategy{}) {
			*strategy = appsv1.StatefulSetUpdateStrategy{}
		}
	case *autoscalingv2.HorizontalPodAutoscaler:
		if behavior := object.Spec.Behavior; behavior != nil && *behavior == (autoscalingv2.HorizontalPodAutoscalerBehavior{}) {
			behavior.ScaleUp = &autoscalingv2.HPAScalingRules{StabilizationWindowSeconds: new(int32(0))}
		}
	}
}

// givesUpReplicas is true if the Atom would otherwise undo an autoscaler's work. None scales a workload that is at zero.
func (a *app) givesUpReplicas(replicas *int32) bool {
	return a.scaler != nil && replicas != nil && (*replicas > 0 || a.scaler.kind != "HorizontalPodAutoscaler")
}

// isTracking is true of the keys by which a tool would take a child for its own, and prune it. Charts set the instance label too,
// and monitors select by it. So it stays unless Argo CD is at work, but not on a claim, which has no owner reference to protect it.
// No tool prunes by the label managed-by, so that stays where something is known to select by it.
func isTracking(member *object, key string) bool {
	if key == instanceLabel {
		return member.kind == render.ClaimKind || slices.Contains(gitops.ToolsOf(member), gitops.ArgoCD)
	}
	return render.IsTrackingKey(key) && (key != managedByLabel || !member.isSelected)
}
