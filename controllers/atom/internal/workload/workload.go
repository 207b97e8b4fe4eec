// Package workload hides which kind of object runs an Atom's pods. Each kind is
// an adapter in a file of its own, and this file chooses among them.
package workload

import (
	"context"
	"time"

	appsv1 "k8s.io/api/apps/v1"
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
	// Deadline returns when a rollout that has been seen unfinished since the given time fails.
	// It is zero if there is none to wait for, since an event will tell.
	Deadline(unfinishedSince time.Time) time.Time
	// LatestOf keeps those of its pods that are of the latest revision.
	LatestOf(context.Context, client.Reader, []*podcache.Pod) ([]*podcache.Pod, error)
}

// Progress is how far the latest rollout has come.
type Progress struct {
	// Revision is the rollout's number in `kubectl rollout history`.
	Revision string
	// Started is false until the workload's controller has seen the latest spec. Until then, the rest describes an earlier one.
	Started bool
	// Remaining says what is left to do, and is empty once only updated pods run and all are available.
	Remaining string
	// Refusal is why the API server refuses the pods, if it does.
	Refusal string

	Paused, DeadlineExceeded bool
	// Untimed, if not zero, is how long what remains may take, where the workload's controller keeps no deadline for it.
	Untimed time.Duration
}

// IsComplete reports whether the latest spec has fully rolled out.
func (p Progress) IsComplete() bool { return p.Started && p.Remaining == "" }

// Of returns nil unless the object is a workload.
func Of(object client.Object) Workload {
	if object, ok := object.(*appsv1.Deployment); ok {
		return deployment{object}
	}
	return nil
}

// RefOf names the workload that the Atom asks for.
func RefOf(atom *v2.Atom) child.Ref {
	return child.Ref{Kind: render.KindNamed(render.DeploymentKind), Name: atom.Name}
}

// InSpec returns the workload as the Atom's author wrote it, with no default filled in.
func InSpec(atom *v2.Atom) Workload {
	return deployment{&appsv1.Deployment{Spec: atom.Spec.Deployment}}
}

// Render returns all that the Atom's spec asks for, given its live objects.
func Render(atom *v2.Atom, live child.Objects) []render.Child {
	var running *appsv1.Deployment
	if workload := Live(atom, live); workload != nil {
		running, _ = workload.Object().(*appsv1.Deployment)
	}
	return render.Children(atom, running)
}

// NameOf returns the name of the workload that runs a pod, or nothing.
func NameOf(pod *podcache.Pod) string {
	return pod.Controller().Deployment
}

// Live returns the Atom's workload, or nil if there is none that it may write to.
func Live(atom *v2.Atom, live child.Objects) Workload {
	if object := live[RefOf(atom)]; child.RelationOf(atom, object).IsWritable() {
		return Of(object)
	}
	return nil
}
