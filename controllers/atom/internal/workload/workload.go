// Package workload hides which kind of object runs an Atom's pods. Each kind is
// an adapter in a file of its own, and this file chooses among them.
package workload

import (
	"context"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// Workload is a view of an object that runs pods, whether desired or live.
type Workload interface {
	Object() client.Object
	// Name is how its pods know it.
	Name() podcache.Workload
	// SpecPath is the Atom's field that holds the object's spec.
	SpecPath() string

	Template() *corev1.PodTemplateSpec
	// SetTemplate makes the object roll its pods to another template.
	SetTemplate(*corev1.PodTemplateSpec)
	Selector() *metav1.LabelSelector
	// Replicas is nil if the spec leaves the number to others.
	Replicas() *int32

	// Status is the object's status in the form of the Atom's status.workflow.
	Status() appsv1.DeploymentStatus
	Progress() Progress
	// ProgressDeadline is how long a rollout may go without progress.
	ProgressDeadline() time.Duration
	// Deadline returns when a rollout that has been seen unfinished since the given time fails.
	// It is zero if there is none to wait for, since an event will tell.
	Deadline(unfinishedSince time.Time) time.Time
	// LatestOf keeps those of its pods that are of the latest revision.
	LatestOf(context.Context, client.Reader, []*podcache.Pod) ([]*podcache.Pod, error)
	// Stuck keeps those of its unready pods that hold up the rollout, and that its controller will never replace.
	Stuck(unready []*podcache.Pod, isRolledBack bool) []*podcache.Pod
}

// Progress is how far the latest rollout has come.
type Progress struct {
	// Revision is the rollout's number in `kubectl rollout history` or, for a StatefulSet, its revision's name.
	Revision string
	// Started is false until the workload's controller has seen the latest spec. Until then, the rest describes an earlier one.
	Started bool
	// Remaining says what is left to do, and is empty once only updated pods run and all are available.
	Remaining string
	// Refusal is why the API server refuses the pods, if it does.
	Refusal string
	// MayBeRefused is true if pods are missing, and only Events would tell why.
	MayBeRefused bool

	Paused, DeadlineExceeded bool
	// Untimed, if not zero, is how long what remains may take, where the workload's controller keeps no deadline for it.
	Untimed time.Duration
}

// IsComplete reports whether the latest spec has fully rolled out.
func (p Progress) IsComplete() bool { return p.Started && p.Remaining == "" }

// HasOnlyLatest reports whether the rollout is over and has left no earlier pod, as one with a partition does.
func HasOnlyLatest(running Workload) bool {
	return running.Progress().IsComplete() && running.Status().UpdatedReplicas >= running.Status().Replicas
}

// HasRolledOut reports whether the latest template has replaced every earlier pod and served, whatever has become of its pods since.
func HasRolledOut(running Workload) bool {
	status := running.Status()
	hasServed := status.AvailableReplicas > 0 ||
		slices.ContainsFunc(status.Conditions, func(condition appsv1.DeploymentCondition) bool { return condition.Reason == reasonRolledOut })
	return HasOnlyLatest(running) || running.Progress().Started && status.UpdatedReplicas == status.Replicas && hasServed
}

// Of returns nil unless the object is a workload.
func Of(object client.Object) Workload {
	switch object := object.(type) {
	case *appsv1.Deployment:
		return deployment{object}
	case *appsv1.StatefulSet:
		return statefulSet{object}
	default:
		return nil
	}
}

// RefOf names the workload that the Atom asks for. It is zero if the Atom has only CronJobs.
func RefOf(atom *v2.Atom) child.Ref {
	kind, name := render.WorkloadOf(atom)
	return child.Ref{Kind: kind, Name: name}
}

// InSpec returns the workload as the Atom's author wrote it, with no default filled in, or nil.
func InSpec(atom *v2.Atom) Workload {
	switch kind := RefOf(atom).Kind; {
	case kind == nil:
		return nil
	case kind.Kind == render.StatefulSetKind:
		object := &appsv1.StatefulSet{Spec: atom.Spec.StatefulSet.StatefulSetSpec}
		object.Spec.Replicas = render.StatefulSetReplicas(&atom.Spec)
		return statefulSet{object}
	default:
		return deployment{&appsv1.Deployment{Spec: atom.Spec.Deployment}}
	}
}

// Live returns the Atom's workload, or nil if there is none that it may write to.
func Live(atom *v2.Atom, live child.Objects) Workload {
	if object := live[RefOf(atom)]; child.RelationOf(atom, object).IsWritable() {
		return Of(object)
	}
	return nil
}

// TemplateOf returns the pod template of a workload or a CronJob, and nil for any other object.
func TemplateOf(object client.Object) *corev1.PodTemplateSpec {
	if job, ok := object.(*batchv1.CronJob); ok {
		return &job.Spec.JobTemplate.Spec.Template
	}
	if running := Of(object); running != nil {
		return running.Template()
	}
	return nil
}

// PodOf returns that template's spec, and an empty one where there is none.
func PodOf(object client.Object) *corev1.PodSpec {
	if template := TemplateOf(object); template != nil {
		return &template.Spec
	}
	return &corev1.PodSpec{}
}

// RevisionOf returns what a pod has in common with just those of its template.
func RevisionOf(pod *podcache.Pod) string {
	if pod.Controller().Kind == render.StatefulSetKind {
		for key, value := range pod.Labels.All() {
			if key == appsv1.StatefulSetRevisionLabel {
				return value
			}
		}
	}
	return pod.Controller().Name
}
