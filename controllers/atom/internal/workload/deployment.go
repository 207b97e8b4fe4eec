package workload

import (
	"context"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/ownership"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// +kubebuilder:rbac:groups=apps,resources=replicasets,verbs=list

// reasonRolledOut stays on the Progressing condition, and stops its deadline, until the next rollout.
const reasonRolledOut = "NewReplicaSetAvailable"

type deployment struct{ object *appsv1.Deployment }

func (d deployment) Object() client.Object { return d.object }

func (d deployment) Name() podcache.Workload {
	return podcache.Workload{Kind: render.DeploymentKind, Name: d.object.Name}
}

func (deployment) SpecPath() string { return "spec.deployment" }

func (d deployment) Template() *corev1.PodTemplateSpec { return &d.object.Spec.Template }

func (d deployment) SetTemplate(template *corev1.PodTemplateSpec) {
	render.SetTemplate(d.object, template)
}

func (d deployment) Selector() *metav1.LabelSelector { return d.object.Spec.Selector }

func (d deployment) Replicas() *int32 { return d.object.Spec.Replicas }

func (d deployment) Status() appsv1.DeploymentStatus { return d.object.Status }

func (d deployment) Progress() Progress {
	progressing := d.condition(appsv1.DeploymentProgressing)
	progress := Progress{
		Revision:         d.object.Annotations[render.RevisionAnnotation],
		Started:          d.object.Status.ObservedGeneration >= d.object.Generation,
		Remaining:        d.remaining(),
		Paused:           d.object.Spec.Paused,
		DeadlineExceeded: progressing.Reason == v2.ReasonDeadlineExceeded,
	}
	if failure := d.condition(appsv1.DeploymentReplicaFailure); failure.Status == corev1.ConditionTrue {
		progress.Refusal = failure.Message
	}
	if progress.Started && progress.Remaining != "" && (progress.Paused || progressing.Reason == reasonRolledOut || d.hasOldVerdict()) {
		progress.Untimed = d.ProgressDeadline()
	}
	return progress
}

// hasOldVerdict reports whether the deadline passed before the last apply. The controller keeps that
// verdict when the template goes back to one that has run before, until a pod comes or goes.
func (d deployment) hasOldVerdict() bool {
	applied, _ := ownership.Ours(d.object.ManagedFields)
	condition := d.condition(appsv1.DeploymentProgressing)
	return condition.Reason == v2.ReasonDeadlineExceeded && applied.Time != nil && !condition.LastUpdateTime.After(applied.Time.Time)
}

func (d deployment) remaining() string {
	switch status, wanted := d.object.Status, ptr.Deref(d.Replicas(), 1); {
	case status.UpdatedReplicas < wanted:
		return fmt.Sprintf("%d of %d pods are updated", status.UpdatedReplicas, wanted)
	case status.Replicas > status.UpdatedReplicas:
		return fmt.Sprintf("%d of %d pods are still of an earlier revision", status.Replicas-status.UpdatedReplicas, status.Replicas)
	case status.Replicas > wanted:
		return fmt.Sprintf("scaling down from %d pods to %d", status.Replicas, wanted)
	case status.AvailableReplicas < wanted:
		return fmt.Sprintf("%d of %d pods are available", status.AvailableReplicas, wanted)
	default:
		return ""
	}
}

// Deadline is mostly left to the Deployment controller. That misses it for a template
// that has run before: the Progressing condition can then go on describing the rollout before this one.
func (d deployment) Deadline(unfinishedSince time.Time) time.Time {
	applied, _ := ownership.Ours(d.object.ManagedFields)
	progress, condition := d.Progress(), d.condition(appsv1.DeploymentProgressing)
	switch {
	case applied.Time == nil || progress.Paused || !progress.Started || progress.IsComplete():
		return time.Time{}
	case progress.DeadlineExceeded && !d.hasOldVerdict():
		return applied.Time.Time
	case progress.DeadlineExceeded || condition.Reason == reasonRolledOut:
		return unfinishedSince.Add(d.ProgressDeadline())
	default:
		return time.Time{}
	}
}

func (d deployment) ProgressDeadline() time.Duration {
	return time.Duration(ptr.Deref(d.object.Spec.ProgressDeadlineSeconds, int32(DefaultDeadline.Seconds()))) * time.Second
}

// LatestOf reads the pods' ReplicaSets, which saves watching them. The Progressing
// condition names one too, but can go on naming that of an earlier rollout.
func (d deployment) LatestOf(ctx context.Context, reader client.Reader, pods []*podcache.Pod) ([]*podcache.Pod, error) {
	if d.object.Status.UpdatedReplicas == d.object.Status.Replicas {
		return pods, nil
	}
	byOwner := map[string][]*podcache.Pod{}
	for _, pod := range pods {
		byOwner[pod.Controller().Name] = append(byOwner[pod.Controller().Name], pod)
	}
	for name, owned := range byOwner {
		found := &metav1.PartialObjectMetadataList{}
		found.SetGroupVersionKind(appsv1.SchemeGroupVersion.WithKind("ReplicaSetList"))
		if err := reader.List(ctx, found, client.InNamespace(d.object.Namespace), client.MatchingFields{metav1.ObjectNameField: name}); err != nil {
			return nil, fmt.Errorf("reading ReplicaSet %s: %w", name, err)
		}
		if len(found.Items) > 0 && found.Items[0].Annotations[render.RevisionAnnotation] == d.Progress().Revision {
			return owned, nil
		}
	}
	return nil, nil
}

func (deployment) Stuck([]*podcache.Pod, bool) []*podcache.Pod { return nil }

func (d deployment) condition(conditionType appsv1.DeploymentConditionType) appsv1.DeploymentCondition {
	for _, condition := range d.object.Status.Conditions {
		if condition.Type == conditionType {
			return condition
		}
	}
	return appsv1.DeploymentCondition{}
}
