package rollout

import (
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// Restarts are the annotations that replace a template's pods without making it another revision.
type Restarts struct {
	RestartedAt string `json:"restartedAt,omitempty"`
	Reloaded    string `json:"reloaded,omitempty"`
}

// RestartsOf returns those of a template.
func RestartsOf(template *corev1.PodTemplateSpec) Restarts {
	return Restarts{template.Annotations[render.RestartedAt], template.Annotations[v2.ReloadedAnnotation]}
}

func (r Restarts) on(template *corev1.PodTemplateSpec) *corev1.PodTemplateSpec {
	template = template.DeepCopy()
	for key, value := range map[string]string{render.RestartedAt: r.RestartedAt, v2.ReloadedAnnotation: r.Reloaded} {
		if delete(template.Annotations, key); value != "" {
			metav1.SetMetaDataAnnotation(&template.ObjectMeta, key, value)
		}
	}
	return template
}

// RevisionID identifies a rendered template, which names its config by content. It is empty for nil.
func RevisionID(template *corev1.PodTemplateSpec) string {
	if template == nil {
		return ""
	}
	// What was decoded from JSON can be encoded again.
	text, _ := json.Marshal(Restarts{}.on(template))
	return shortDigest(text)
}

// HeldTemplate returns what the workload runs while the spec's template waits, or nil if it has had none. It prefers
// the stored form to the applied one, which others can edit. Only a restart or a reload from after the wait began reaches it.
func (r Record) HeldTemplate(inSpec, applied, lastGood *corev1.PodTemplateSpec) *corev1.PodTemplateSpec {
	held := applied
	if applied == nil || lastGood != nil && RevisionID(lastGood) == r.Released {
		held = lastGood
	}
	if held == nil {
		return nil
	}
	restarts := RestartsOf(held)
	if applied != nil && RevisionID(applied) == RevisionID(held) {
		restarts = RestartsOf(applied)
	}
	if r.Candidate != nil {
		asked, atStart := RestartsOf(inSpec), r.Candidate.Restarts
		if asked.RestartedAt != atStart.RestartedAt {
			restarts.RestartedAt = asked.RestartedAt
		}
		if asked.Reloaded != atStart.Reloaded {
			restarts.Reloaded = asked.Reloaded
		}
	}
	return restarts.on(held)
}
