package rollout

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/reload"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

// Sources returns the ConfigMaps and Secrets whose changes roll the Atom's pods. Its own ConfigMaps do so by another way.
func Sources(atom *v2.Atom, history History, live child.Objects) reload.Sources {
	written := workload.InSpec(atom)
	if !atom.Spec.ReloadOnChange || written == nil {
		return nil
	}
	template := written.Template()
	if history.Rollback != nil {
		template = history.LastGood
	} else if record, running := RecordOf(atom, live), workload.Live(atom, live); record != nil && record.holds() && running != nil {
		template = running.Template()
	}
	sources := reload.SourcesOf(&template.Spec)
	for _, own := range atom.Spec.ConfigMaps {
		delete(sources, reload.Source{Kind: reload.ConfigMap, Name: own.Name})
	}
	for name := range live.Copies() {
		delete(sources, reload.Source{Kind: reload.ConfigMap, Name: name})
	}
	return sources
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

// changedConfig lists the sources that the running template was reloaded for, unless the last good
// one was too, and the Atom's own ConfigMaps of which it reads another version.
func changedConfig(in Input, lastGood *corev1.PodTemplateSpec) (list string, areAllOwn bool) {
	var changed []string
	running := in.Running.Template()
	if running.Annotations[v2.ReloadedAnnotation] != lastGood.Annotations[v2.ReloadedAnnotation] {
		state, _ := readAnnotation[reload.State](in.Running, v2.SourcesAnnotation)
		changed = state.Changed
	}
	areAllOwn = len(changed) == 0
	before := reload.SourcesOf(&lastGood.Spec)
	for source := range reload.SourcesOf(&running.Spec) {
		if _, isSame := before[source]; !isSame && source.Kind == reload.ConfigMap && in.Copies[source.Name] != "" {
			changed = append(changed, reload.ConfigMap+" "+in.Copies[source.Name])
		}
	}
	slices.Sort(changed)
	return conditions.Line(strings.Join(changed, ", "), conditions.MaxColumn), areAllOwn && len(changed) > 0
}
