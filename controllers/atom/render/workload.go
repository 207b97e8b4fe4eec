package render

import (
	"maps"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

const workloadPost = "workload"

// workload is the child that runs the pods.
type workload struct {
	podFields
	kind  *Kind
	child Child
	// running is nil if there is no such object yet.
	running *podFields
	// config is the Atom's ConfigMaps that the template uses, each with the name by which it does.
	config map[string]string
}

// podFields are those that every kind of workload has.
type podFields struct {
	replicas *int32
	selector *metav1.LabelSelector
	template *corev1.PodTemplateSpec
}

// WorkloadOf returns the kind and name of the child that runs the pods. The kind is nil if the Atom has only CronJobs.
func WorkloadOf(atom *v2.Atom) (*Kind, string) {
	switch spec := &atom.Spec; {
	case spec.StatefulSet != nil:
		return statefulSetKind, nameOf(atom, spec.StatefulSetMetadata)
	case len(spec.CronJobs) == 0 || spec.HasDeployment():
		return deploymentKind, nameOf(atom, spec.DeploymentMetadata)
	default:
		return nil, ""
	}
}

func workloadOf(atom *v2.Atom, live Live) (pods *workload) {
	switch kind, _ := WorkloadOf(atom); kind {
	case statefulSetKind:
		pods = statefulSet(atom, live)
	case deploymentKind:
		pods = deployment(atom, live)
	default:
		return nil
	}
	pods.config = useCopies(atom, &pods.template.Spec, func(plain *corev1.ConfigMap) *corev1.ConfigMap { return pods.original(atom, plain, live) })
	return pods
}

// PodSpec returns a pod's spec with the Atom's account and the copies of its config, and otherwise as written.
func PodSpec(atom *v2.Atom, written *corev1.PodSpec) corev1.PodSpec {
	pod := written.DeepCopy()
	if pod.ServiceAccountName == "" && pod.DeprecatedServiceAccount == "" {
		useAccount(atom, pod)
	}
	useCopies(atom, pod, func(*corev1.ConfigMap) *corev1.ConfigMap { return nil })
	return *pod
}

// complete fills in what the author may leave out. It changes the template in place. A default selector gets the further labels.
func (p podFields) complete(atom *v2.Atom, running *podFields, further labels.Set) podFields {
	p.replicas, p.selector = p.replicasOver(atom.Spec.Autoscaling, running), p.selectorOver(running)
	if p.selector == nil {
		p.selector = &metav1.LabelSelector{MatchLabels: labels.Merge(further, labels.Set{v2.NameLabel: Mark(atom.Name)})}
	}
	*p.template = SelectedBy(p.selector, p.template)
	if running != nil {
		keepLaterRestart(p.template.Annotations, running.template.Annotations)
	}
	useAccount(atom, &p.template.Spec)
	return p
}

// replicasOver leaves the count to an autoscaler, but for starting it off: one ignores a workload that has no pods.
func (p podFields) replicasOver(scaling *v2.Autoscaling, running *podFields) *int32 {
	if scaling == nil {
		return p.replicas
	}
	if fewest := ptr.Deref(scaling.MinReplicas, 1); fewest > 0 && (running == nil || ptr.Deref(running.replicas, 1) == 0) {
		return &fewest
	}
	return nil
}

func (p podFields) selectorOver(running *podFields) *metav1.LabelSelector {
	switch {
	case p.selector != nil && len(p.selector.MatchLabels)+len(p.selector.MatchExpressions) > 0:
		return p.selector
	case running != nil:
		// A selector is immutable, so a default one must not follow the template's labels.
		return running.selector.DeepCopy()
	case len(p.template.Labels) > 0:
		return &metav1.LabelSelector{MatchLabels: maps.Clone(p.template.Labels)}
	default:
		return nil
	}
}

// SelectedBy returns a template with the labels that the selector needs and it lacks.
func SelectedBy(selector *metav1.LabelSelector, template *corev1.PodTemplateSpec) corev1.PodTemplateSpec {
	selected := *template
	selected.Labels = map[string]string{}
	for _, requirement := range selector.MatchExpressions {
		if requirement.Operator == metav1.LabelSelectorOpIn && len(requirement.Values) > 0 {
			selected.Labels[requirement.Key] = requirement.Values[0]
		}
	}
	maps.Copy(selected.Labels, selector.MatchLabels)
	maps.Copy(selected.Labels, template.Labels)
	return selected
}

// RestartedAt is what `kubectl rollout restart` sets on a pod template.
const RestartedAt = "kubectl.kubernetes.io/restartedAt"

// keepLaterRestart lets a restart through although the Atom, pasted from a
// Deployment that had been restarted, names an earlier one.
func keepLaterRestart(wanted, running map[string]string) {
	written, err := time.Parse(time.RFC3339, wanted[RestartedAt])
	if err != nil {
		return
	}
	if restarted, err := time.Parse(time.RFC3339, running[RestartedAt]); err == nil && restarted.After(written) {
		wanted[RestartedAt] = running[RestartedAt]
	}
}
