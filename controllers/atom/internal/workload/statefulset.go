package workload

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// DefaultDeadline is a Deployment's.
const DefaultDeadline = 10 * time.Minute

type statefulSet struct{ object *appsv1.StatefulSet }

func (s statefulSet) Object() client.Object { return s.object }

func (s statefulSet) Name() podcache.Workload {
	return podcache.Workload{Kind: render.StatefulSetKind, Name: s.object.Name}
}

func (statefulSet) SpecPath() string { return "spec.statefulSet" }

func (s statefulSet) Template() *corev1.PodTemplateSpec { return &s.object.Spec.Template }

func (s statefulSet) SetTemplate(template *corev1.PodTemplateSpec) {
	s.object.Spec.Template = render.SelectedBy(s.Selector(), template)
}

func (s statefulSet) Selector() *metav1.LabelSelector { return s.object.Spec.Selector }

func (s statefulSet) Replicas() *int32 { return s.object.Spec.Replicas }

func (s statefulSet) Status() appsv1.DeploymentStatus {
	status := s.object.Status
	return appsv1.DeploymentStatus{
		ObservedGeneration: status.ObservedGeneration, Replicas: status.Replicas, UpdatedReplicas: status.UpdatedReplicas,
		ReadyReplicas: status.ReadyReplicas, AvailableReplicas: status.AvailableReplicas,
		UnavailableReplicas: max(0, ptr.Deref(s.Replicas(), 1)-status.AvailableReplicas),
	}
}

func (s statefulSet) Progress() Progress {
	status := s.object.Status
	progress := Progress{Revision: status.UpdateRevision, Started: status.ObservedGeneration >= s.object.Generation, Remaining: s.remaining()}
	if progress.Started && progress.Remaining != "" {
		progress.Untimed, progress.MayBeRefused = s.ProgressDeadline(), status.Replicas < ptr.Deref(s.Replicas(), 1)
	}
	return progress
}

func (s statefulSet) remaining() string {
	status, wanted := s.object.Status, ptr.Deref(s.Replicas(), 1)
	toUpdate := wanted - s.partition()
	if s.isOnDelete() {
		toUpdate = 0
	}
	switch {
	case status.UpdatedReplicas < toUpdate:
		return fmt.Sprintf("%d of %d pods are updated", status.UpdatedReplicas, toUpdate)
	case status.Replicas > wanted:
		return fmt.Sprintf("scaling down from %d pods to %d", status.Replicas, wanted)
	case status.AvailableReplicas < wanted:
		return fmt.Sprintf("%d of %d pods are available", status.AvailableReplicas, wanted)
	default:
		return ""
	}
}

func (s statefulSet) isOnDelete() bool {
	return s.object.Spec.UpdateStrategy.Type == appsv1.OnDeleteStatefulSetStrategyType
}

func (s statefulSet) partition() int32 {
	return ptr.Deref(ptr.Deref(s.object.Spec.UpdateStrategy.RollingUpdate, appsv1.RollingUpdateStatefulSetStrategy{}).Partition, 0)
}

// Deadline is the operator's to keep, since a StatefulSet has none.
func (s statefulSet) Deadline(unfinishedSince time.Time) time.Time {
	if wait := s.Progress().Untimed; wait > 0 {
		return unfinishedSince.Add(wait)
	}
	return time.Time{}
}

func (s statefulSet) ProgressDeadline() time.Duration {
	if seconds, err := strconv.ParseInt(s.object.Annotations[v2.DeadlineAnnotation], 10, 32); err == nil && seconds > 0 {
		return time.Duration(seconds) * time.Second
	}
	return DefaultDeadline
}

// LatestOf falls back on the earlier pods, since any that is not ready holds up a StatefulSet.
func (s statefulSet) LatestOf(_ context.Context, _ client.Reader, pods []*podcache.Pod) ([]*podcache.Pod, error) {
	if latest := slices.DeleteFunc(slices.Clone(pods), s.isEarlier); len(latest) > 0 {
		return latest, nil
	}
	return pods, nil
}

func (s statefulSet) isEarlier(pod *podcache.Pod) bool {
	return RevisionOf(pod) != s.object.Status.UpdateRevision
}

// Stuck finds the pods that a StatefulSet waits for although their template is gone (kubernetes/kubernetes#67250).
// One of the revision that ran before is left to recover, unless it is the fault that the new template is for.
func (s statefulSet) Stuck(unready []*podcache.Pod, isRolledBack bool) (stuck []*podcache.Pod) {
	status := s.object.Status
	if !s.Progress().Started || s.isOnDelete() && !isRolledBack {
		return nil
	}
	for _, pod := range unready {
		switch {
		case pod.Controller().UID != s.object.UID || !s.isEarlier(pod):
		case RevisionOf(pod) != status.CurrentRevision:
			stuck = append(stuck, pod)
		case s.wouldUpdate(pod) && (isRolledBack || status.UpdatedReplicas == 0 && pod.Failure().Reason != ""):
			stuck = append(stuck, pod)
		}
	}
	return stuck
}

// wouldUpdate reports whether the successor of a pod of the current revision would be of the latest.
func (s statefulSet) wouldUpdate(pod *podcache.Pod) bool {
	held := s.partition()
	if !s.isOnDelete() && s.object.Spec.UpdateStrategy.RollingUpdate == nil {
		held = s.object.Status.CurrentReplicas - 1
	}
	ordinal, err := strconv.Atoi(strings.TrimPrefix(pod.Name, s.object.Name+"-"))
	return err == nil && ordinal >= int(ptr.Deref(s.object.Spec.Ordinals, appsv1.StatefulSetOrdinals{}).Start+held)
}
