package rollout

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/reload"
)

// Sources returns the ConfigMaps and Secrets whose changes roll the Atom's pods.
func Sources(atom *v2.Atom, history History) reload.Sources {
	switch {
	case !atom.Spec.ReloadOnChange:
		return nil
	case history.Rollback != nil:
		return reload.SourcesOf(&history.LastGood.Spec)
	default:
		return reload.SourcesOf(&workload.InSpec(atom).Template().Spec)
	}
}

// Reload changes the desired pod template if a source's content has changed since the running one was written.
func Reload(desired, running workload.Workload, sources reload.Sources, digests map[reload.Source]string) error {
	state, found := readAnnotation[reload.State](running, v2.SourcesAnnotation)
	if !found && running != nil {
		// Losing the template's annotation would restart the pods.
		state.Stamp = running.Template().Annotations[v2.ReloadedAnnotation]
	}
	if state = state.Next(sources, digests); state.Stamp != "" {
		metav1.SetMetaDataAnnotation(&desired.Template().ObjectMeta, v2.ReloadedAnnotation, state.Stamp)
	}
	if len(state.Digests) == 0 && state.Stamp == "" {
		return nil
	}
	return writeAnnotation(desired, v2.SourcesAnnotation, state)
}
