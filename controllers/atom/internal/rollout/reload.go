package rollout

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/reload"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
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
	before := state
	if state = state.Next(sources, digests); state.Stamp != before.Stamp && running != nil && !running.Progress().IsComplete() {
		// The earlier change has not proved good either.
		state.Changed = sets.List(sets.New(before.Changed...).Insert(state.Changed...))
	}
	if state.Stamp != "" {
		metav1.SetMetaDataAnnotation(&desired.Template().ObjectMeta, v2.ReloadedAnnotation, state.Stamp)
	}
	if len(state.Digests) == 0 && state.Stamp == "" {
		return nil
	}
	return writeAnnotation(desired, v2.SourcesAnnotation, state)
}

// changedConfig lists the sources that the running template was reloaded for, unless the last good one was too.
func changedConfig(running workload.Workload, lastGood *corev1.PodTemplateSpec) string {
	if running.Template().Annotations[v2.ReloadedAnnotation] == lastGood.Annotations[v2.ReloadedAnnotation] {
		return ""
	}
	state, _ := readAnnotation[reload.State](running, v2.SourcesAnnotation)
	return conditions.Line(strings.Join(state.Changed, ", "), conditions.MaxColumn)
}
