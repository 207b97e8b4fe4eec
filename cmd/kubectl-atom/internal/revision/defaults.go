package revision

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/utils/ptr"

	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/podtemplate"
)

// A revision has what the operator owns of a live template. Some fields can be owned only as a whole,
// so it also has the defaults that the API server has filled in there.

const (
	defaultFieldVersion = "v1"
	defaultTokenSeconds = 3600
)

// spelledAs returns a template with those defaults only if the written one has any, and the written one if nothing else differs.
func spelledAs(written, template *corev1.PodTemplateSpec) *corev1.PodTemplateSpec {
	switch bareWritten, bare := withoutDefaults(written), withoutDefaults(template); {
	case equality.Semantic.DeepEqual(bareWritten, bare):
		return written
	case equality.Semantic.DeepEqual(bareWritten, written):
		return bare
	default:
		return template
	}
}

func withoutDefaults(template *corev1.PodTemplateSpec) *corev1.PodTemplateSpec {
	template = template.DeepCopy()
	for _, container := range podtemplate.Containers(template) {
		for _, variable := range container.Env {
			dropVersion(ptr.Deref(variable.ValueFrom, corev1.EnvVarSource{}).FieldRef)
		}
	}
	for _, volume := range template.Spec.Volumes {
		files := ptr.Deref(volume.DownwardAPI, corev1.DownwardAPIVolumeSource{}).Items
		for _, source := range ptr.Deref(volume.Projected, corev1.ProjectedVolumeSource{}).Sources {
			files = append(files, ptr.Deref(source.DownwardAPI, corev1.DownwardAPIProjection{}).Items...)
			if token := source.ServiceAccountToken; token != nil && ptr.Deref(token.ExpirationSeconds, 0) == defaultTokenSeconds {
				token.ExpirationSeconds = nil
			}
		}
		for _, file := range files {
			dropVersion(file.FieldRef)
		}
	}
	return template
}

func dropVersion(field *corev1.ObjectFieldSelector) {
	if field != nil && field.APIVersion == defaultFieldVersion {
		field.APIVersion = ""
	}
}
