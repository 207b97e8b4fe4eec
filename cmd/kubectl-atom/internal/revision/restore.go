package revision

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/clean"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/podtemplate"
	"github.com/atom-operator/atom-operator/controllers/atom/history"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// Restore puts a revision's template and config into the spec of an Atom that has a workload, whose selector is given.
// What the operator adds by itself is left out, unless the spec spells it out now. RestartedAt takes the place of the revision's own.
func Restore(atom *v2.Atom, selector *metav1.LabelSelector, revision history.Revision, restartedAt string) {
	written, template := podtemplate.Of(atom), withoutMarks(*revision.Template.DeepCopy())
	for key, value := range map[string]string{render.RestartedAt: restartedAt, v2.ReloadedAnnotation: written.Annotations[v2.ReloadedAnnotation]} {
		if value != "" {
			metav1.SetMetaDataAnnotation(&template.ObjectMeta, key, value)
		}
	}
	added := render.SelectedBy(selector, &corev1.PodTemplateSpec{}).Labels
	maps.DeleteFunc(template.Labels, func(key, value string) bool {
		_, isWritten := written.Labels[key]
		addedValue, isAdded := added[key]
		return isAdded && value == addedValue && !isWritten
	})
	nameAccountAs(&written.Spec, &template.Spec, render.PodSpec(atom, &corev1.PodSpec{}).ServiceAccountName)
	*written = *spelledAs(written, template)
	for _, config := range revision.ConfigMaps {
		restoreConfig(&atom.Spec, config.DeepCopy())
	}
}

// spelledAs returns the written template if it means the same. Otherwise it removes the defaults
// that a revision has whether or not its author wrote them, unless the written one has any.
func spelledAs(written, template *corev1.PodTemplateSpec) *corev1.PodTemplateSpec {
	if equality.Semantic.DeepEqual(withoutDefaults(written), withoutDefaults(template)) {
		return written
	}
	bare := written.DeepCopy()
	if clean.AtomicFields(&bare.Spec); equality.Semantic.DeepEqual(bare, written) {
		clean.AtomicFields(&template.Spec)
	}
	return template
}

func withoutDefaults(template *corev1.PodTemplateSpec) *corev1.PodTemplateSpec {
	template = template.DeepCopy()
	clean.Pod(&template.Spec)
	return template
}

// nameAccountAs keeps a pod's account in only those of its two fields that the written one uses.
func nameAccountAs(written, pod *corev1.PodSpec, atomsAccount string) {
	if written.DeprecatedServiceAccount == "" {
		pod.DeprecatedServiceAccount = ""
	}
	if written.ServiceAccountName == "" && (written.DeprecatedServiceAccount != "" || pod.ServiceAccountName == atomsAccount) {
		pod.ServiceAccountName = ""
	}
}

func restoreConfig(spec *v2.AtomSpec, config *v2.ConfigMap) {
	if i := slices.IndexFunc(spec.ConfigMaps, func(present v2.ConfigMap) bool { return present.Name == config.Name }); i >= 0 {
		spec.ConfigMaps[i].Data, spec.ConfigMaps[i].BinaryData = config.Data, config.BinaryData
	} else {
		spec.ConfigMaps = append(spec.ConfigMaps, *config)
	}
}
