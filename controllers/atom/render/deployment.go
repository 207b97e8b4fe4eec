package render

import (
	"maps"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=get;list;watch;create;patch;delete

// DeploymentKind names the kind that runs spec.deployment.
const DeploymentKind = "Deployment"

// RevisionAnnotation is where the Deployment controller numbers a rollout.
const RevisionAnnotation = "deployment.kubernetes.io/revision"

var deploymentKind = &Kind{
	GroupVersionKind: appsv1.SchemeGroupVersion.WithKind(DeploymentKind),
	Resource:         "deployments",
	AddToScheme:      appsv1.AddToScheme,
	New:              func() client.Object { return &appsv1.Deployment{} },
	NewList:          func() client.ObjectList { return &appsv1.DeploymentList{} },
}

func deployment(atom *v2.Atom, running *appsv1.Deployment) *appsv1.Deployment {
	spec := atom.Spec.Deployment.DeepCopy()
	spec.Replicas = replicas(atom, running)
	spec.Selector = selector(atom, running)
	spec.Template.Labels = templateLabels(spec.Template.Labels, spec.Selector)
	if running != nil {
		keepLaterRestart(spec.Template.Annotations, running.Spec.Template.Annotations)
	}

	// The API server fills each of these two from the other, so one that we did
	// not own would bring the other back after it was removed from the Atom.
	if pod := &spec.Template.Spec; pod.ServiceAccountName != "" {
		pod.DeprecatedServiceAccount = pod.ServiceAccountName
	} else {
		pod.ServiceAccountName = pod.DeprecatedServiceAccount
	}

	return &appsv1.Deployment{ObjectMeta: objectMeta(atom, atom.Spec.DeploymentMetadata), Spec: *spec}
}

// SetTemplate gives a Deployment another template, with the labels that its selector needs.
func SetTemplate(deployment *appsv1.Deployment, template *corev1.PodTemplateSpec) {
	deployment.Spec.Template = *template
	deployment.Spec.Template.Labels = templateLabels(template.Labels, deployment.Spec.Selector)
}

// replicas leaves the count to an autoscaler, but for starting it off: one ignores a Deployment that has no pods.
func replicas(atom *v2.Atom, running *appsv1.Deployment) *int32 {
	scaling := atom.Spec.Autoscaling
	if scaling == nil {
		return atom.Spec.Deployment.Replicas
	}
	if fewest := ptr.Deref(scaling.MinReplicas, 1); fewest > 0 && (running == nil || ptr.Deref(running.Spec.Replicas, 1) == 0) {
		return &fewest
	}
	return nil
}

func selector(atom *v2.Atom, running *appsv1.Deployment) *metav1.LabelSelector {
	spec := &atom.Spec.Deployment
	switch {
	case spec.Selector != nil && len(spec.Selector.MatchLabels)+len(spec.Selector.MatchExpressions) > 0:
		return spec.Selector.DeepCopy()
	case running != nil:
		// A selector is immutable, so a default one must not follow the template's labels.
		return running.Spec.Selector.DeepCopy()
	case len(spec.Template.Labels) > 0:
		return &metav1.LabelSelector{MatchLabels: maps.Clone(spec.Template.Labels)}
	default:
		return &metav1.LabelSelector{MatchLabels: map[string]string{v2.NameLabel: Mark(atom.Name)}}
	}
}

// templateLabels adds the labels that the selector needs and the template lacks.
func templateLabels(written map[string]string, selector *metav1.LabelSelector) map[string]string {
	labels := map[string]string{}
	for _, requirement := range selector.MatchExpressions {
		if requirement.Operator == metav1.LabelSelectorOpIn && len(requirement.Values) > 0 {
			labels[requirement.Key] = requirement.Values[0]
		}
	}
	maps.Copy(labels, selector.MatchLabels)
	maps.Copy(labels, written)
	return labels
}

// restartedAt is what `kubectl rollout restart` sets on a pod template.
const restartedAt = "kubectl.kubernetes.io/restartedAt"

// keepLaterRestart lets a restart through although the Atom, pasted from a
// Deployment that had been restarted, names an earlier one.
func keepLaterRestart(wanted, running map[string]string) {
	written, err := time.Parse(time.RFC3339, wanted[restartedAt])
	if err != nil {
		return
	}
	if restarted, err := time.Parse(time.RFC3339, running[restartedAt]); err == nil && restarted.After(written) {
		wanted[restartedAt] = running[restartedAt]
	}
}
