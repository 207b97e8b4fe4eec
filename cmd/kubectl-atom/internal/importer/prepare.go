package importer

import (
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/clean"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/gitops"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

const instanceLabel = "app.kubernetes.io/instance"

// prepare returns a member as the Atom is to make it.
func (a *app) prepare(member *object) client.Object {
	wanted, _ := upgraded(member.typed).DeepCopyObject().(client.Object)
	wanted.GetObjectKind().SetGroupVersionKind(render.KindNamed(member.kind).GroupVersionKind)
	isTracking := func(key, _ string) bool { return a.isTracking(member, key) }
	maps.DeleteFunc(wanted.GetLabels(), isTracking)
	maps.DeleteFunc(wanted.GetAnnotations(), isTracking)
	if template := inspect.TemplateOf(wanted); template != nil && clean.IsLive(member) {
		// Adoption leaves it in place.
		delete(template.Annotations, "kubectl.kubernetes.io/restartedAt")
	}
	if replicas := replicasOf(wanted); replicas != nil && a.givesUpReplicas(*replicas) {
		*replicas = nil
	}
	return wanted
}

// givesUpReplicas is true if the Atom would otherwise undo an autoscaler's work. None scales a workload that is at zero.
func (a *app) givesUpReplicas(replicas *int32) bool {
	return a.scaler != nil && replicas != nil && (*replicas > 0 || a.scaler.kind != "HorizontalPodAutoscaler")
}

// isTracking is true of the keys by which a tool would take a child for its own, and prune it. Where the pods have the instance label too,
// it is the chart's and monitors select by it, so it stays; but not on a claim, which has no owner reference to protect it.
func (a *app) isTracking(member *object, key string) bool {
	pods := a.members[0].pods[0]
	if key == instanceLabel && pods.Labels[key] == member.Labels[key] {
		return member.kind == render.ClaimKind || slices.Contains(gitops.ToolsOf(member), gitops.ArgoCD)
	}
	return render.IsTrackingKey(key)
}

// replicasOf points at a workload's field, and is nil for any other object.
func replicasOf(object client.Object) **int32 {
	switch workload := object.(type) {
	case *appsv1.Deployment:
		return &workload.Spec.Replicas
	case *appsv1.StatefulSet:
		return &workload.Spec.Replicas
	default:
		return nil
	}
}
