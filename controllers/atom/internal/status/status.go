// Package status computes an Atom's status. It does no I/O.
package status

import (
	"cmp"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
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
	Gate    Gate
	// PodFailure is why a pod is not ready.
	PodFailure podcache.Failure
	// PodErr is why a stuck pod could not be deleted, and JobErr why a Job of spec.rollout could not be written.
	PodErr, JobErr error
	// Jobs are those that have the Atom's label.
	Jobs []batchv1.Job
	// UnboundClaims says why each claim that has no volume does not, by name.
	UnboundClaims map[string]UnboundClaim
	// IsOverdue is true if the workload has lacked pods for too long, and has no deadline of its own to say so.
	IsOverdue bool
	// IsSettling is true while the workload's write waits for further changes.
	IsSettling bool
	// Unreachable is why a Service or the route leads nowhere, if one does.
	Unreachable conditions.Condition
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
	current, candidate := conditionOf(in, now), rolloutOf(in)
	status := v1.AtomStatus{
		ObservedGeneration: in.Atom.Generation,
		Conditions:         slices.Clone(in.Atom.Status.Conditions),
		Summary:            summaryOf(in, current),
		Children:           in.Children.Records(),
	}
	status.Summary.Status = cmp.Or(canaryColumn(current, candidate), status.Summary.Status)
	conditions.Set(&status.Conditions, in.Atom.Generation, current, now)
	setNotices(&status, in, now)
	if running := in.Workload(); running != nil {
		status.Workflow, status.Selector = printable(running.Status()), metav1.FormatLabelSelector(running.Selector())
	}
	if service := in.service(); service != nil {
		status.Network = service.Status
	}
	return v2.AtomStatus{AtomStatus: status, URL: urlOf(in), Rollback: in.Rollout.Rollback, Rollout: candidate, VolumeClaims: claimsOf(in), CronJobs: cronJobsOf(in)}
}

// printable escapes the messages, which can quote a user's text.
func printable(workflow appsv1.DeploymentStatus) appsv1.DeploymentStatus {
	workflow.Conditions = slices.Clone(workflow.Conditions)
	for i := range workflow.Conditions {
		workflow.Conditions[i].Message = conditions.Line(workflow.Conditions[i].Message, conditions.MaxMessage)
	}
	return workflow
}

// Brief leaves of a status what says whether the app runs, for an Atom so large that no more can be stored.
func Brief(status v2.AtomStatus) v2.AtomStatus {
	brief := v1.AtomStatus{ObservedGeneration: status.ObservedGeneration, Summary: v1.Summary{Ready: status.Summary.Ready, Status: status.Summary.Status}}
	// wasOverdue reads these.
	brief.Workflow = appsv1.DeploymentStatus{ObservedGeneration: status.Workflow.ObservedGeneration, AvailableReplicas: status.Workflow.AvailableReplicas}
	for _, condition := range status.Conditions {
		if condition.Type == conditions.Ready || condition.Status == metav1.ConditionTrue {
			condition.Message = conditions.Line(condition.Message, conditions.MaxColumn)
			brief.Conditions = append(brief.Conditions, condition)
		}
	}
	return v2.AtomStatus{AtomStatus: brief, Rollout: status.Rollout}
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

// urlOf prefers the short form's, since the author of both has most likely put the app's front door there.
func urlOf(in Input) (first string) {
	for _, c := range in.Children.Desired {
		if c.Kind.Post != render.RoutePost || c.State != child.UpToDate {
			continue
		}
		if c.SpecPath == "spec.route" {
			return render.URLOf(c.Live)
		}
		first = cmp.Or(first, render.URLOf(c.Live))
	}
	return first
}
