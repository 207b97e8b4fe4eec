package rollout

import (
	"encoding/json"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
)

// RevisionID identifies a rendered template, which names its config by content, and its AppliedTemplate alike. It is empty for nil.
func RevisionID(template *corev1.PodTemplateSpec) string {
	if template == nil {
		return ""
	}
	template = Restarts{}.on(template)
	dropAtomicDefaults(&template.Spec)
	// What was decoded from JSON can be encoded again.
	text, _ := json.Marshal(template)
	return shortDigest(text)
}

func shortDigest(text []byte) string { return child.Digest(text)[:10] }

// dropAtomicDefaults removes the defaults inside values that have one manager as a whole, which makes them look applied.
func dropAtomicDefaults(pod *corev1.PodSpec) {
	var files []corev1.DownwardAPIVolumeFile
	for _, volume := range pod.Volumes {
		files = append(files, ptr.Deref(volume.DownwardAPI, corev1.DownwardAPIVolumeSource{}).Items...)
		for _, source := range ptr.Deref(volume.Projected, corev1.ProjectedVolumeSource{}).Sources {
			files = append(files, ptr.Deref(source.DownwardAPI, corev1.DownwardAPIProjection{}).Items...)
			if token := source.ServiceAccountToken; token != nil && ptr.Deref(token.ExpirationSeconds, 0) == 3600 {
				token.ExpirationSeconds = nil
			}
		}
	}
	for _, file := range files {
		dropVersion(file.FieldRef)
	}
	for _, container := range slices.Concat(pod.InitContainers, pod.Containers) {
		for _, variable := range container.Env {
			from := ptr.Deref(variable.ValueFrom, corev1.EnvVarSource{})
			dropVersion(from.FieldRef)
			if key := from.FileKeyRef; key != nil && !ptr.Deref(key.Optional, false) {
				key.Optional = nil
			}
		}
	}
}

// dropVersion loses nothing, since pods have only one.
func dropVersion(field *corev1.ObjectFieldSelector) {
	if field != nil {
		field.APIVersion = ""
	}
}
