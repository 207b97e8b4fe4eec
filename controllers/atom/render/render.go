// Package render turns an Atom into the objects that run it. It does no I/O.
//
// Nothing in a pod template may depend on the operator's version, or upgrading
// the operator would restart every app.
package render

import (
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// workload is what the other children need to know of the one that runs the pods.
type workload struct {
	kind     *Kind
	selector *metav1.LabelSelector
	// labels are those of the pod template.
	labels map[string]string
}

// Children returns all that the Atom asks for, in the order of Kinds. Running is
// the Deployment that the Atom already has, or nil.
func Children(atom *v2.Atom, running *appsv1.Deployment) []Child {
	object := deployment(atom, running)
	child := newChild(object, "spec.deployment").of(deploymentKind, atom)
	child.MetadataPath = "spec.deploymentMetadata"
	return append([]Child{child}, around(atom, workload{deploymentKind, object.Spec.Selector, object.Spec.Template.Labels})...)
}

// around returns the children that serve a workload.
func around(atom *v2.Atom, pods workload) (children []Child) {
	for _, kind := range Kinds {
		if kind.render == nil {
			continue
		}
		for _, child := range kind.render(atom, pods) {
			children = append(children, child.of(kind, atom))
		}
	}
	return children
}

func objectMeta(atom *v2.Atom, own *v2.ChildMetadata) metav1.ObjectMeta {
	meta := metav1.ObjectMeta{Name: atom.Name, Namespace: atom.Namespace, Labels: map[string]string{}}
	for key, value := range atom.Labels {
		if !IsTrackingKey(key) {
			meta.Labels[key] = value
		}
	}
	if own != nil {
		maps.Copy(meta.Labels, own.Labels)
		meta.Annotations = maps.Clone(own.Annotations)
		// These come along when metadata is pasted, and are not the user's to set.
		for _, key := range []string{RevisionAnnotation, corev1.LastAppliedConfigAnnotation, v2.RollbackAnnotation, v2.SourcesAnnotation, v2.PreviousAnnotation} {
			delete(meta.Annotations, key)
		}
	}
	meta.Labels[v2.NameLabel] = Mark(atom.Name)
	return meta
}

func unlessEmpty[T ~string](text string) *T {
	if text == "" {
		return nil
	}
	return new(T(text))
}
