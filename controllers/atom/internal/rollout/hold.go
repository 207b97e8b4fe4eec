package rollout

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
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
		delete(template.Annotations, key)
		if value != "" {
			metav1.SetMetaDataAnnotation(&template.ObjectMeta, key, value)
		}
	}
	return template
}

// HeldRef names the child that keeps the released template while another revision waits, unless it is the last good one.
func (r Record) HeldRef(atom *v2.Atom) child.Ref {
	return child.Ref{Kind: render.KindNamed(render.RevisionKind), Name: render.Suffixed(atom.Name, "-held-"+shortDigest([]byte(r.Released)))}
}

// Held returns the template that the workload keeps, or nil if it has had none. It prefers a stored form
// to the applied one, which others can edit, and reports whether it must be stored as HeldRef.
func (r Record) Held(atom *v2.Atom, live child.Objects, applied, lastGood *corev1.PodTemplateSpec) (held *corev1.PodTemplateSpec, needsStoring bool) {
	stored := storedTemplate(atom, live[r.HeldRef(atom)])
	switch {
	case lastGood != nil && RevisionID(lastGood) == r.Released:
		return lastGood, false
	case stored != nil:
		return stored, true
	case applied != nil:
		return applied, true
	default:
		return lastGood, false
	}
}

// Restarted returns a held template with the restarts that the workload has had. Only those from after the wait began are added.
func (r Record) Restarted(held, inSpec, applied *corev1.PodTemplateSpec) *corev1.PodTemplateSpec {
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
