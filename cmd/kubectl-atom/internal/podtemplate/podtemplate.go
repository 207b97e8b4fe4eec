// Package podtemplate finds the pod template in an Atom's spec, and the containers in that, so that they can be changed in place.
package podtemplate

import (
	corev1 "k8s.io/api/core/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// Of returns the workload's template, or nil if the Atom has only CronJobs.
func Of(atom *v2.Atom) *corev1.PodTemplateSpec {
	switch spec := &atom.Spec; {
	case spec.StatefulSet != nil:
		return &spec.StatefulSet.Template
	case spec.HasDeployment():
		return &spec.Deployment.Template
	default:
		return nil
	}
}

// Containers returns those of each template, and after them its init containers.
func Containers(templates ...*corev1.PodTemplateSpec) (all []*corev1.Container) {
	for _, template := range templates {
		for _, containers := range [][]corev1.Container{template.Spec.Containers, template.Spec.InitContainers} {
			for i := range containers {
				all = append(all, &containers[i])
			}
		}
	}
	return all
}
