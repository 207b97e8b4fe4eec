// Package revision compares an Atom's revisions, and puts one back into its spec. It does no I/O.
package revision

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/sets"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/podtemplate"
	"github.com/atom-operator/atom-operator/controllers/atom/history"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// Changes says in short phrases how the last of the revisions differs from the one before.
func Changes(revisions []history.Revision) (changes []string) {
	if len(revisions) < 2 {
		return nil
	}
	earlier, after := revisions[:len(revisions)-1], revisions[len(revisions)-1]
	before := earlier[len(earlier)-1]
	before.Template, after.Template = *withoutDefaults(&before.Template), *withoutDefaults(&after.Template)
	if !isSame(before, after) {
		for _, other := range slices.Backward(earlier) {
			if isSame(other, after) {
				return []string{fmt.Sprintf("same as %d", other.Number)}
			}
		}
	}
	changes = slices.Concat(containerChanges(&before.Template, &after.Template), configChanges(before.ConfigMaps, after.ConfigMaps))
	if fields := changedFields(withoutMarks(before.Template), withoutMarks(after.Template)); len(fields) > 0 {
		changes = append(changes, list(fields))
	}
	for _, mark := range []struct{ key, change string }{{render.RestartedAt, "restart"}, {v2.ReloadedAnnotation, "reload"}} {
		if value := after.Template.Annotations[mark.key]; value != before.Template.Annotations[mark.key] && (value != "" || len(changes) == 0) {
			changes = append(changes, mark.change)
		}
	}
	return changes
}

func isSame(a, b history.Revision) bool {
	return equality.Semantic.DeepEqual(withoutDefaults(withoutMarks(a.Template)), withoutDefaults(withoutMarks(b.Template))) &&
		equality.Semantic.DeepEqual(a.ConfigMaps, b.ConfigMaps)
}

// withoutMarks leaves out the annotations that are there only to replace the pods.
func withoutMarks(template corev1.PodTemplateSpec) *corev1.PodTemplateSpec {
	template.Annotations = maps.Clone(template.Annotations)
	delete(template.Annotations, render.RestartedAt)
	delete(template.Annotations, v2.ReloadedAnnotation)
	return &template
}

func containerChanges(before, after *corev1.PodTemplateSpec) (changes []string) {
	old, present := containersByName(before), containersByName(after)
	for _, name := range changedKeys(old, present) {
		switch a, b := old[name], present[name]; {
		case a == nil:
			changes = append(changes, "container "+name+" added")
		case b == nil:
			changes = append(changes, "container "+name+" removed")
		case len(present) > 1:
			changes = append(changes, name+": "+strings.Join(changesIn(*a, *b), ", "))
		default:
			changes = append(changes, changesIn(*a, *b)...)
		}
	}
	return changes
}

func changesIn(before, after corev1.Container) (changes []string) {
	if before.Image != after.Image {
		changes = append(changes, "image")
	}
	variableName := func(variable corev1.EnvVar) string { return variable.Name }
	if names := changedKeys(byName(before.Env, variableName), byName(after.Env, variableName)); len(names) > 0 {
		changes = append(changes, "env "+list(names))
		before.Env = after.Env
	}
	before.Image = after.Image
	if fields := changedKeys(fieldsOf(before), fieldsOf(after)); len(fields) > 0 {
		changes = append(changes, list(fields))
	}
	return changes
}

func configChanges(before, after []v2.ConfigMap) (changes []string) {
	configName := func(config v2.ConfigMap) string { return config.Name }
	old, present := byName(before, configName), byName(after, configName)
	for _, name := range changedKeys(old, present) {
		switch a, b := old[name], present[name]; {
		case a.Name == "":
			changes = append(changes, "config "+name+" added")
		case b.Name == "":
			changes = append(changes, "config "+name+" removed")
		default:
			keys := sets.New(changedKeys(a.Data, b.Data)...).Insert(changedKeys(a.BinaryData, b.BinaryData)...)
			changes = append(changes, fmt.Sprintf("config %s (%s)", name, list(sets.List(keys))))
		}
	}
	return changes
}

// changedFields names those of a template that differ, apart from what is in its containers.
func changedFields(before, after *corev1.PodTemplateSpec) []string {
	old, present := before.Spec, after.Spec
	if !equality.Semantic.DeepEqual(containersByName(before), containersByName(after)) {
		// Otherwise it is their order that differs, if anything does.
		old.Containers, old.InitContainers = present.Containers, present.InitContainers
	}
	return append(changedKeys(fieldsOf(before.ObjectMeta), fieldsOf(after.ObjectMeta)), changedKeys(fieldsOf(old), fieldsOf(present))...)
}

func containersByName(template *corev1.PodTemplateSpec) map[string]*corev1.Container {
	return byName(podtemplate.Containers(template), func(container *corev1.Container) string { return container.Name })
}

func byName[T any](items []T, nameOf func(T) string) map[string]T {
	named := map[string]T{}
	for _, item := range items {
		named[nameOf(item)] = item
	}
	return named
}

// changedKeys returns, in order, those that only one map has or whose values differ.
func changedKeys[T any](before, after map[string]T) []string {
	return slices.DeleteFunc(sets.List(sets.KeySet(before).Union(sets.KeySet(after))), func(key string) bool {
		a, wasThere := before[key]
		b, isThere := after[key]
		return wasThere == isThere && equality.Semantic.DeepEqual(a, b)
	})
}

// fieldsOf returns a struct's fields by the names that a manifest has for them.
func fieldsOf[T metav1.ObjectMeta | corev1.PodSpec | corev1.Container](object T) (fields map[string]json.RawMessage) {
	text, err := json.Marshal(object)
	// These types always print.
	utilruntime.Must(cmp.Or(err, json.Unmarshal(text, &fields)))
	return fields
}

// list keeps a table's column narrow.
func list(names []string) string {
	const most = 4
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most-1], ", "), len(names)-most+1)
	}
	return strings.Join(names, ", ")
}
