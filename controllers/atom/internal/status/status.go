// Package status computes an Atom's status. It does no I/O.
package status

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/reload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// Input is all that a status is computed from.
type Input struct {
	// Atom has the status that is stored.
	Atom *v2.Atom
	// Err, if set, kept the children from being read, and the rest is empty.
	Err error

	// Children are as they stand after the writes.
	Children child.Set
	// Invalid is what is wrong with a spec that bypassed admission.
	Invalid field.ErrorList
	Rollout rollout.Decision
	// PodFailure is why a pod is not ready.
	PodFailure podcache.Failure
	// UnreadSources says why each ConfigMap or Secret that could not be read was not.
	UnreadSources map[reload.Source]error
}

// Workload returns the one that the Atom owns, or nil.
func (in Input) Workload() workload.Workload {
	return workload.Of(in.Children.Owned(workload.RefOf(in.Atom)))
}

func (in Input) service() *corev1.Service {
	service, _ := in.Children.Owned(child.MainService(in.Atom)).(*corev1.Service)
	return service
}

// For returns the status that the Atom should have.
func For(in Input, now time.Time) v2.AtomStatus {
	if in.Err != nil {
		return unobserved(in, now)
	}
	current := conditionOf(in)
	status := v1.AtomStatus{
		ObservedGeneration: in.Atom.Generation,
		Conditions:         slices.Clone(in.Atom.Status.Conditions),
		Summary:            summaryOf(in, current),
		Children:           in.Children.Records(),
	}
	conditions.Set(&status.Conditions, in.Atom.Generation, current, now)
	setNotices(&status, in, now)
	if running := in.Workload(); running != nil {
		status.Workflow, status.Selector = running.Status(), metav1.FormatLabelSelector(running.Selector())
	}
	if service := in.service(); service != nil {
		status.Network = service.Status
	}
	return v2.AtomStatus{AtomStatus: status, URL: urlOf(in), Rollback: in.Rollout.Rollback}
}

// unobserved keeps what was last known of the children.
func unobserved(in Input, now time.Time) v2.AtomStatus {
	status := *in.Atom.Status.DeepCopy()
	// An error whose text differs each time would change the status, which is an event, and so loop.
	ready := meta.FindStatusCondition(status.Conditions, conditions.Ready)
	if ready != nil && ready.Reason == v2.ReasonRetrying && status.ObservedGeneration == in.Atom.Generation {
		return status
	}
	current := conditions.New(conditions.Reconciling, v2.ReasonRetrying, "%v", in.Err)
	status.ObservedGeneration, status.Summary.Status = in.Atom.Generation, statusColumn(current)
	conditions.Set(&status.Conditions, in.Atom.Generation, current, now)
	return status
}

func urlOf(in Input) string {
	for _, c := range in.Children.Desired {
		if c.Kind.Post == render.RoutePost && c.State == child.UpToDate {
			ingress, _ := c.Live.(*networkingv1.Ingress)
			return render.URL(in.Atom.Spec.Route, ingress)
		}
	}
	return ""
}
