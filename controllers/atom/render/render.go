// Package render turns an Atom into the objects that run it. It does no I/O.
//
// Nothing in a pod template may depend on the operator's version, or upgrading
// the operator would restart every app.
package render

import (
	"cmp"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// Live finds an object that the Atom has or may take over. It returns nil if there is none.
type Live func(kind, name string) client.Object

// inputs is what a child needs to know beyond the Atom.
type inputs struct {
	// pods is nil if the Atom has only CronJobs.
	pods *workload
	live Live
}

// Children is ChildrenGiven for an Atom that has nothing yet but a Deployment, which may be nil.
func Children(atom *v2.Atom, running *appsv1.Deployment) []Child {
	return ChildrenGiven(atom, func(kind, _ string) client.Object {
		if kind == DeploymentKind && running != nil {
			return running
		}
		return nil
	})
}

// ChildrenGiven returns all that the Atom asks for, in the order of Kinds.
func ChildrenGiven(atom *v2.Atom, live Live) (children []Child) {
	with := inputs{pods: workloadOf(atom, live), live: live}
	if with.pods != nil {
		children = append(children, with.pods.child.of(with.pods.kind, atom))
	}
	for _, kind := range Kinds {
		if kind.render == nil {
			continue
		}
		for _, child := range kind.render(atom, with) {
			children = append(children, child.of(kind, atom))
		}
	}
	return children
}

// Retained returns a ServiceAccount or ConfigMap that the spec no longer describes and pods still need, as it is.
func Retained(atom *v2.Atom, live client.Object) Child {
	own := &v2.ChildMetadata{Name: live.GetName(), Labels: maps.Clone(live.GetLabels()), Annotations: live.GetAnnotations()}
	delete(own.Labels, v2.DigestLabel)
	if account, ok := live.(*corev1.ServiceAccount); ok {
		kept := account.DeepCopy()
		kept.ObjectMeta = objectMeta(atom, own)
		return newChild(kept, accountPath).of(accountKind, atom)
	}
	configMap, _ := live.(*corev1.ConfigMap)
	if name := CopiedName(live); name != "" {
		return copyOf(atom, name, live.GetName(), configMap).of(configMapKind, atom)
	}
	kept := configMap.DeepCopy()
	kept.ObjectMeta = objectMeta(atom, own)
	return newChild(kept, configMapsPath).of(configMapKind, atom)
}

// nameOf returns the name of a child that is named after the Atom unless it has its own.
func nameOf(atom *v2.Atom, own *v2.ChildMetadata) string {
	if own == nil {
		return atom.Name
	}
	return cmp.Or(own.Name, atom.Name)
}

func objectMeta(atom *v2.Atom, own *v2.ChildMetadata) metav1.ObjectMeta {
	meta := metav1.ObjectMeta{Name: nameOf(atom, own), Namespace: atom.Namespace, Labels: map[string]string{}}
	for key, value := range atom.Labels {
		if !IsTrackingKey(key) {
			meta.Labels[key] = value
		}
	}
	if own != nil {
		maps.Copy(meta.Labels, own.Labels)
		meta.Annotations = maps.Clone(own.Annotations)
		// These come along when metadata is pasted, and are not the user's to set.
		for _, key := range []string{
			RevisionAnnotation, corev1.LastAppliedConfigAnnotation,
			v2.RollbackAnnotation, v2.SourcesAnnotation, v2.PreviousAnnotation, v2.CopyOfAnnotation, v2.DeadlineAnnotation, v2.WeightAnnotation,
		} {
			delete(meta.Annotations, key)
		}
	}
	delete(meta.Labels, v2.CanaryLabel)
	meta.Labels[v2.NameLabel] = Mark(atom.Name)
	return meta
}

func unlessEmpty[T ~string](text string) *T {
	if text == "" {
		return nil
	}
	return new(T(text))
}
