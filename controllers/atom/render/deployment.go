package render

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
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
	Post:             workloadPost,
}

func deployment(atom *v2.Atom, live Live) *workload {
	object := &appsv1.Deployment{ObjectMeta: objectMeta(atom, atom.Spec.DeploymentMetadata), Spec: *atom.Spec.Deployment.DeepCopy()}
	var running *podFields
	if present, ok := live(DeploymentKind, object.Name).(*appsv1.Deployment); ok {
		running = &podFields{present.Spec.Replicas, present.Spec.Selector, &present.Spec.Template}
	}
	spec := &object.Spec
	pods := podFields{spec.Replicas, spec.Selector, &spec.Template}.complete(atom, running, nil)
	spec.Replicas, spec.Selector = pods.replicas, pods.selector
	return &workload{podFields: pods, kind: deploymentKind, running: running,
		child: newChild(object, "spec.deployment").namedBy("spec.deploymentMetadata", atom.Spec.DeploymentMetadata)}
}

// SetTemplate gives a Deployment another template, with the labels that its selector needs.
func SetTemplate(deployment *appsv1.Deployment, template *corev1.PodTemplateSpec) {
	deployment.Spec.Template = SelectedBy(deployment.Spec.Selector, template)
}
