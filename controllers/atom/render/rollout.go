package render

import (
	"crypto/sha256"
	"fmt"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// +kubebuilder:rbac:groups=batch,resources=jobs,verbs=create;delete

// Suffixed returns a name that is valid for any kind, shortened with a digest if need be.
func Suffixed(name, suffix string) string {
	if room := content.DNS1123LabelMaxLength - len(suffix); len(name) > room {
		sum := sha256.Sum256([]byte(name))
		digest := fmt.Sprintf("-%x", sum[:4])
		name = strings.TrimRight(name[:room-len(digest)], ".") + digest
	}
	return name + suffix
}

// ForRollout makes a child of an object that spec.rollout needs.
func ForRollout(atom *v2.Atom, kind *Kind, object client.Object) Child {
	child := newChild(object, "spec.rollout")
	child.origins = map[string]string{}
	return child.of(kind, atom)
}

// RecordName returns that of the child that RolloutRecord makes.
func RecordName(atom *v2.Atom) string { return Suffixed(atom.Name, "-rollout") }

// RolloutRecord returns the child that keeps the state of spec.rollout. A ControllerRevision's data is immutable, so that is in an annotation.
func RolloutRecord(atom *v2.Atom, state string) Child {
	record := &appsv1.ControllerRevision{ObjectMeta: revisionMeta(atom, RecordName(atom)), Data: runtime.RawExtension{Raw: []byte("{}")}}
	record.Annotations = map[string]string{v2.RolloutAnnotation: state}
	return ForRollout(atom, revisionKind, record)
}

// HookRun is one run of a hook of spec.rollout.
type HookRun struct {
	Hook *v2.Hook
	// Name is the Job's, and Labels are set on it and on its pod.
	Name   string
	Labels map[string]string
	// Env is added to the container's.
	Env             []corev1.EnvVar
	DeadlineSeconds int64
}

// HookJob runs a hook once in the app's pod template.
func HookJob(atom *v2.Atom, selector *metav1.LabelSelector, template *corev1.PodTemplateSpec, run HookRun) *batchv1.Job {
	hook := run.Hook.DeepCopy()
	pod := jobTemplate(atom, template, selector, command{hook.Container, hook.Command, hook.Args})
	pod.Labels, pod.Annotations = labels.Merge(labels.Merge(hook.PodLabels, pod.Labels), run.Labels), labels.Merge(pod.Annotations, hook.PodAnnotations)
	for i := range pod.Spec.Containers {
		pod.Spec.Containers[i].Env = append(pod.Spec.Containers[i].Env, run.Env...)
	}
	// At the Job's deadline the pod is deleted with its log, and at its own it is only stopped. The later one is for a pod that no node takes.
	const margin = 5
	pod.Spec.ActiveDeadlineSeconds = &run.DeadlineSeconds
	grace := ptr.Deref(pod.Spec.TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds)

	job := &batchv1.Job{ObjectMeta: objectMeta(atom, &v2.ChildMetadata{Name: run.Name, Labels: run.Labels}), Spec: batchv1.JobSpec{
		Template: pod, BackoffLimit: new(int32(0)), ActiveDeadlineSeconds: new(run.DeadlineSeconds + grace + margin),
		// The rule makes the Job's condition give the exit code.
		PodFailurePolicy: &batchv1.PodFailurePolicy{Rules: []batchv1.PodFailurePolicyRule{{
			Action:      batchv1.PodFailurePolicyActionFailJob,
			OnExitCodes: &batchv1.PodFailurePolicyOnExitCodesRequirement{Operator: batchv1.PodFailurePolicyOnExitCodesOpNotIn, Values: []int32{0}},
		}}},
	}}
	setOwner(job, cronJobKind, atom)
	return job
}
