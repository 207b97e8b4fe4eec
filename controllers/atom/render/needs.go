package render

import (
	"iter"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// Needs yields the kind and name of each ServiceAccount, claim and ConfigMap that a pod refers to.
func Needs(pod *corev1.PodSpec) iter.Seq2[*Kind, string] {
	return func(yield func(*Kind, string) bool) {
		if pod.ServiceAccountName != "" && !yield(accountKind, pod.ServiceAccountName) {
			return
		}
		for _, volume := range pod.Volumes {
			if claim := volume.PersistentVolumeClaim; claim != nil && !yield(claimKind, claim.ClaimName) {
				return
			}
		}
		for _, name := range configMapNames(pod) {
			if !yield(configMapKind, *name) {
				return
			}
		}
	}
}

// configMapNames points at each field in which a pod names a ConfigMap.
func configMapNames(pod *corev1.PodSpec) (names []*string) {
	for _, container := range slices.Concat(pod.InitContainers, pod.Containers) {
		for _, variable := range container.Env {
			if variable.ValueFrom != nil && variable.ValueFrom.ConfigMapKeyRef != nil {
				names = append(names, &variable.ValueFrom.ConfigMapKeyRef.Name)
			}
		}
		for _, from := range container.EnvFrom {
			if from.ConfigMapRef != nil {
				names = append(names, &from.ConfigMapRef.Name)
			}
		}
	}
	for _, volume := range pod.Volumes {
		if volume.ConfigMap != nil {
			names = append(names, &volume.ConfigMap.Name)
		}
		for _, source := range ptr.Deref(volume.Projected, corev1.ProjectedVolumeSource{}).Sources {
			if source.ConfigMap != nil {
				names = append(names, &source.ConfigMap.Name)
			}
		}
	}
	return names
}
