package workload

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

// Images lists a template's images in one short line.
func Images(template *corev1.PodTemplateSpec) string {
	var images []string
	for _, container := range template.Spec.Containers {
		images = append(images, container.Image)
	}
	return conditions.Line(strings.Join(images, ","), conditions.MaxColumn)
}
