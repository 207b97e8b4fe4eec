package render

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// Pods read an immutable copy of each ConfigMap, which is named for its content. A workload that was adopted
// reads the plain name, and goes on doing so until the content changes. The *original* is the copy that records
// what the plain name held then, and must hold for as long as those pods can come back.

// +kubebuilder:rbac:groups="",resources=configmaps,verbs=get;list;watch;create;patch;delete

const configMapsPath = "spec.configMaps"

// ConfigMapKind names the kind of spec.configMaps and their copies.
const ConfigMapKind = "ConfigMap"

var configMapKind = &Kind{
	GroupVersionKind: corev1.SchemeGroupVersion.WithKind(ConfigMapKind),
	Resource:         "configmaps",
	AddToScheme:      corev1.AddToScheme,
	New:              func() client.Object { return &corev1.ConfigMap{} },
	NewList:          func() client.ObjectList { return &corev1.ConfigMapList{} },
	IsForPods:        true,
	Content:          []string{"data", "binaryData", "immutable"},
	render:           configMaps,
}

// configMaps puts the copies first, since the plain name may not be written before they are.
func configMaps(atom *v2.Atom, with inputs) (children []Child) {
	for i := range atom.Spec.ConfigMaps {
		plain := plainConfigMap(atom, i)
		if with.pods != nil {
			children = append(children, with.pods.copies(atom, plain, with.live)...)
		}
		child := listed(plain, "configMaps", i)
		child.SpecPath = child.MetadataPath
		children = append(children, child)
	}
	return children
}

func (w *workload) copies(atom *v2.Atom, plain *corev1.ConfigMap, live Live) (children []Child) {
	used := w.config[plain.Name]
	if used != "" && used != plain.Name {
		children = append(children, copyOf(atom, plain.Name, used, plain))
	}
	if used == plain.Name || w.runsOn(plain.Name) {
		if original := w.original(atom, plain, live); original != nil {
			children = append(children, copyOf(atom, plain.Name, OriginalName(atom, plain.Name), original))
		}
	}
	return children
}

func plainConfigMap(atom *v2.Atom, index int) *corev1.ConfigMap {
	asked := atom.Spec.ConfigMaps[index].DeepCopy()
	return &corev1.ConfigMap{ObjectMeta: objectMeta(atom, &asked.ChildMetadata), Data: asked.Data, BinaryData: asked.BinaryData, Immutable: asked.Immutable}
}

// useCopies points a pod at the copies, except where a ConfigMap's original has the same content.
// It returns the name that the pod now has for each.
func useCopies(atom *v2.Atom, pod *corev1.PodSpec, originalOf func(plain *corev1.ConfigMap) *corev1.ConfigMap) map[string]string {
	used := map[string]string{}
	for _, name := range configMapNames(pod) {
		i := slices.IndexFunc(atom.Spec.ConfigMaps, func(asked v2.ConfigMap) bool { return asked.Name == *name })
		if i < 0 {
			continue
		}
		if used[*name] == "" {
			plain := plainConfigMap(atom, i)
			used[*name] = copyName(atom, *name, plain)
			if original := originalOf(plain); original != nil && copyName(atom, *name, original) == used[*name] {
				used[*name] = *name
			}
		}
		*name = used[*name]
	}
	return used
}

// UsePlainNames points a pod at the ConfigMaps themselves, given the plain name of each copy.
func UsePlainNames(pod *corev1.PodSpec, copies map[string]string) {
	for _, name := range configMapNames(pod) {
		*name = cmp.Or(copies[*name], *name)
	}
}

// original returns what pods that read a ConfigMap by its plain name expect of it, or nil if there are none such.
func (w *workload) original(atom *v2.Atom, plain *corev1.ConfigMap, live Live) *corev1.ConfigMap {
	if recorded, ok := live(ConfigMapKind, OriginalName(atom, plain.Name)).(*corev1.ConfigMap); ok || !w.runsOn(plain.Name) {
		return recorded
	}
	present, ok := live(ConfigMapKind, plain.Name).(*corev1.ConfigMap)
	if ok && present.Labels[v2.DigestLabel] != "" && live(ConfigMapKind, copyName(atom, plain.Name, plain)) != nil {
		// The operator has only just made it, and the pods started without it.
		return nil
	}
	return present
}

func (w *workload) runsOn(configMap string) bool {
	return w.running != nil && slices.ContainsFunc(configMapNames(&w.running.template.Spec), func(name *string) bool { return *name == configMap })
}

// copyOf leaves out the ConfigMap's own labels, since a program that finds config by label would find it twice.
func copyOf(atom *v2.Atom, name, copyName string, source *corev1.ConfigMap) Child {
	object := &corev1.ConfigMap{ObjectMeta: objectMeta(atom, nil), Data: maps.Clone(source.Data), BinaryData: maps.Clone(source.BinaryData), Immutable: new(true)}
	object.Name = copyName
	metav1.SetMetaDataAnnotation(&object.ObjectMeta, v2.CopyOfAnnotation, name)
	return newChild(object, configMapsPath)
}

// CopyOf returns a copy of a ConfigMap's present content: the original, or else the one that is named for that content.
func CopyOf(atom *v2.Atom, plain *corev1.ConfigMap, isOriginal bool) Child {
	name := copyName(atom, plain.Name, plain)
	if isOriginal {
		name = OriginalName(atom, plain.Name)
	}
	return copyOf(atom, plain.Name, name, plain).of(configMapKind, atom)
}

// CopiedName returns the name of the ConfigMap of which an object is a copy, or nothing.
func CopiedName(object client.Object) string {
	if configMap, ok := object.(*corev1.ConfigMap); ok {
		return configMap.Annotations[v2.CopyOfAnnotation]
	}
	return ""
}

// OriginalName returns that of the copy that records what a ConfigMap held when its readers were adopted.
func OriginalName(atom *v2.Atom, name string) string {
	return withDigest(name, fmt.Appendf(nil, "%q %q original", atom.Name, name))
}

// copyName must never change, since it is in the pod template.
func copyName(atom *v2.Atom, name string, source *corev1.ConfigMap) string {
	text := fmt.Appendf(nil, "%s/%s", atom.Name, name)
	for _, key := range slices.Sorted(maps.Keys(source.Data)) {
		text = fmt.Appendf(text, "/text %s %d %s", key, len(source.Data[key]), source.Data[key])
	}
	for _, key := range slices.Sorted(maps.Keys(source.BinaryData)) {
		text = fmt.Appendf(text, "/bytes %s %d %s", key, len(source.BinaryData[key]), source.BinaryData[key])
	}
	return withDigest(name, text)
}

func withDigest(name string, text []byte) string {
	sum := sha256.Sum256(text)
	suffix := fmt.Sprintf("-%x", sum[:5])
	return strings.TrimRight(name[:min(len(name), content.DNS1123SubdomainMaxLength-len(suffix))], ".") + suffix
}
