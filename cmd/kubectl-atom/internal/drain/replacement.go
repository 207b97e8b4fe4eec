package drain

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/kubectl/pkg/util/podutils"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// replace gives each eviction the pod that its controller would make, and finds where that is in doubt.
func replace(evictions []*eviction) (findings []Finding) {
	siblings := map[client.Object][]*eviction{}
	for _, e := range evictions {
		if !isFinished(e.Pod) {
			siblings[e.controller] = append(siblings[e.controller], e)
		}
	}
	for _, e := range evictions {
		if !e.awaitsReplacement() {
			continue
		}
		if problem := e.whyUnpredictable(siblings[e.controller]); problem != nil {
			if findings = append(findings, problem.about(e.Pod)); problem.Verdict == CannotTell {
				e.returns = maybe
			}
			continue
		}
		e.returns, e.replacement = surely, replacementOf(e, templateOf(e.controller))
		if problem := e.whyOutOfTurn(siblings[e.controller]); problem != nil {
			e.returns, findings = maybe, append(findings, problem.about(e.Pod))
		}
	}
	return append(findings, overQuota(evictions)...)
}

// awaitsReplacement is false for a terminating pod whose controller has not waited for it to go.
func (e *eviction) awaitsReplacement() bool {
	if e.isBare() || isFinished(e.Pod) {
		return false
	}
	switch controller := e.controller.(type) {
	case *appsv1.ReplicaSet, *corev1.ReplicationController:
		return !isTerminating(e.Pod)
	case *batchv1.Job:
		return !isTerminating(e.Pod) || ptr.Deref(controller.Spec.PodReplacementPolicy, "") == batchv1.Failed
	default:
		return true
	}
}

func doubt(advice, format string, args ...any) *Finding {
	return new(finding(CannotTell, TopicReplacement, advice, format, args...))
}

// whyUnpredictable returns nil if the controller would make a pod like the evicted one.
func (e *eviction) whyUnpredictable(siblings []*eviction) *Finding {
	owner := metav1.GetControllerOfNoCopy(e.Pod)
	switch {
	case e.controller == nil:
		return doubt("Check what that controller does when its pod is evicted.", "Its controller is a %s (%s), which is not modelled.", owner.Kind, owner.APIVersion)
	case e.controller.GetUID() != owner.UID || e.controller.GetDeletionTimestamp() != nil:
		return doubt(askAgain, "Its %s %s is gone or being deleted, so the pod is about to be deleted or orphaned.", owner.Kind, owner.Name)
	case missingPods(e.controller) < 0:
		return doubt(askAgain, "Its %s %s is scaling down, and may not replace it.", owner.Kind, owner.Name)
	case e.isOutdated():
		return doubt("Roll the pod to the present template first.", "The template of its %s %s has changed since the pod was made.", owner.Kind, owner.Name)
	}
	if job, isJob := e.controller.(*batchv1.Job); isJob {
		return whyJobEnds(job, count(siblings, (*eviction).awaitsReplacement))
	}
	return nil
}

func (e *eviction) isOutdated() bool {
	if set, isSet := e.controller.(*appsv1.StatefulSet); isSet {
		return set.Status.ObservedGeneration < set.Generation || e.Labels[appsv1.StatefulSetRevisionLabel] != set.Status.UpdateRevision
	}
	if !hidesEdits(e.controller) {
		return false
	}
	template := &templateOf(e.controller).Spec
	return !equality.Semantic.DeepEqual(constraintsIn(template), constraintsIn(&e.Spec)) ||
		!equality.Semantic.DeepDerivative(template.NodeName, e.Spec.NodeName) ||
		!equality.Semantic.DeepDerivative(template.Tolerations, e.Spec.Tolerations) ||
		!equality.Semantic.DeepDerivative(template.PriorityClassName, e.Spec.PriorityClassName)
}

// hidesEdits is true of a controller whose template can change with nothing to show for it. A Deployment makes another ReplicaSet instead.
func hidesEdits(controller client.Object) bool {
	switch controller.(type) {
	case *appsv1.ReplicaSet, *corev1.ReplicationController:
		owner := metav1.GetControllerOfNoCopy(controller)
		return owner == nil || owner.Kind != "Deployment"
	default:
		return false
	}
}

// whyJobEnds counts each eviction as a failure, as a Job does unless its policy says otherwise.
func whyJobEnds(job *batchv1.Job, evictions int32) *Finding {
	const advice = "Wait for the Job to finish, or run it again afterwards."
	switch {
	case ptr.Deref(job.Spec.Suspend, false):
		return doubt(askAgain, "Its Job %s is being suspended.", job.Name)
	case ignoresDisruption(job.Spec.PodFailurePolicy):
		return nil
	case job.Spec.PodFailurePolicy != nil || job.Spec.BackoffLimitPerIndex != nil || job.Spec.Completions == nil && job.Status.Succeeded > 0:
		return doubt(advice, "Whether its Job %s tries again depends on rules that are not modelled.", job.Name)
	case job.Status.Failed+evictions > ptr.Deref(job.Spec.BackoffLimit, 0):
		return new(finding(No, TopicReplacement, advice, "The eviction would take its Job %s over its backoffLimit, and so fail it.", job.Name))
	default:
		return nil
	}
}

// ignoresDisruption looks only at the first rule, since the first that matches wins.
func ignoresDisruption(policy *batchv1.PodFailurePolicy) bool {
	return policy != nil && len(policy.Rules) > 0 && policy.Rules[0].Action == batchv1.PodFailurePolicyActionIgnore &&
		slices.Contains(policy.Rules[0].OnPodConditions, batchv1.PodFailurePolicyOnPodConditionsPattern{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue})
}

// whyOutOfTurn doubts an ordered StatefulSet, which makes no pod while an earlier one is not Ready.
func (e *eviction) whyOutOfTurn(siblings []*eviction) *Finding {
	set, _ := e.controller.(*appsv1.StatefulSet)
	if !isOrdered(e.controller) {
		return nil
	}
	// kubectl drains one node at a time, so only the unready pods on this one are sure to be replaced in time.
	replaced := count(siblings, func(other *eviction) bool {
		return !podutils.IsPodReady(other.Pod) && other.Spec.NodeName == e.Spec.NodeName
	})
	if set.Status.ReadyReplicas+replaced >= ptr.Deref(set.Spec.Replicas, 1) {
		return nil
	}
	return doubt("Get the StatefulSet's other pods Ready first.", "Its StatefulSet %s makes pods in order, and has one that is not Ready.", set.Name)
}

func isOrdered(controller client.Object) bool {
	set, isSet := controller.(*appsv1.StatefulSet)
	return isSet && set.Spec.PodManagementPolicy != appsv1.ParallelPodManagement
}

func templateOf(controller client.Object) *corev1.PodTemplateSpec {
	switch controller := controller.(type) {
	case *appsv1.ReplicaSet:
		return &controller.Spec.Template
	case *appsv1.StatefulSet:
		return &controller.Spec.Template
	case *batchv1.Job:
		return &controller.Spec.Template
	case *corev1.ReplicationController:
		return controller.Spec.Template
	default:
		return nil
	}
}

// missingPods is how many pods a controller has yet to make. It is negative while it has too many.
func missingPods(controller client.Object) int32 {
	switch controller := controller.(type) {
	case *appsv1.ReplicaSet:
		return ptr.Deref(controller.Spec.Replicas, 0) - controller.Status.Replicas
	case *appsv1.StatefulSet:
		return ptr.Deref(controller.Spec.Replicas, 0) - controller.Status.Replicas
	case *corev1.ReplicationController:
		return ptr.Deref(controller.Spec.Replicas, 0) - controller.Status.Replicas
	default:
		return 0
	}
}
