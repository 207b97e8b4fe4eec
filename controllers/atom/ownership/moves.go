package ownership

import (
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
)

// ReleaseReplicas leaves spec.replicas without an owner, so that an apply that
// omits it keeps its value instead of resetting it to one.
func (l *Ledger) ReleaseReplicas() {
	l.remove(l.ours, fieldpath.NewSet(fieldpath.MakePathOrDie("spec", "replicas")))
}

// Unshare ends the co-ownership that a past edit or restore left on our fields,
// which would keep them alive after they leave the Atom. A manager that applies
// a field has declared that it wants it, and keeps it.
func (l *Ledger) Unshare() {
	for _, other := range l.others {
		if isEditor(other.entry) {
			l.remove(other, l.ours.fields)
		}
	}
}

// Succeed takes the place of whoever applied the object before. Their part of
// the content becomes ours, and their labels and annotations stay.
func (l *Ledger) Succeed() {
	// Losing this one would restart the pods.
	restartedAt := fieldpath.MakePathOrDie("spec", "template", "metadata", "annotations", "kubectl.kubernetes.io/restartedAt")

	staying := fieldpath.NewSet()
	for _, applier := range l.appliers() {
		l.take(filter(applier.fields, func(path fieldpath.Path) bool { return isContent(path) && !path.Equals(restartedAt) }))
		staying = staying.Union(applier.fields)
		l.remove(applier, applier.fields)
	}
	// Without an owner they would go with the last of our keys in the same map.
	l.give(beforeAdoption, metav1.ManagedFieldsOperationUpdate, staying)
}

// HandOver gives all that the operator owns to another manager, as if that had applied it.
func (l *Ledger) HandOver(manager string) {
	l.give(manager, metav1.ManagedFieldsOperationApply, l.ours.fields)
	l.remove(l.ours, l.ours.fields)
}

const beforeAdoption = "before-adoption"

// essentials are the fields of a spec that say what the object is for.
var essentials = []string{"selector", "ports", "scaleTargetRef", "rules", "defaultBackend", "parentRefs", "schedule"}

// appliers are the managers that wrote the object as a whole. Only they own its essentials, or its data.
func (l *Ledger) appliers() []*account {
	return slices.DeleteFunc(slices.Clone(l.others), func(other *account) bool {
		return filter(other.fields, func(path fieldpath.Path) bool {
			return isBelow(path, "data") || isBelow(path, "binaryData") || slices.ContainsFunc(essentials, func(name string) bool { return isBelow(path, "spec", name) })
		}).Empty()
	})
}

// TakeEditsOf takes the rest of an edit by which the managers changed our fields,
// so that it is undone as a whole: half of a `kubectl rollout undo` would be a
// pod that nobody wrote. Labels and annotations stay.
func (l *Ledger) TakeEditsOf(managers []string) {
	for _, other := range l.others {
		if isEditor(other.entry) && slices.Contains(managers, other.entry.Manager) {
			l.take(filter(other.fields, func(path fieldpath.Path) bool {
				return isContent(path) && !isBelow(path, "spec", "template", "metadata")
			}))
		}
	}
}

// isContent is true of the spec, and of what a kind that has none holds in its place.
func isContent(path fieldpath.Path) bool {
	return !isBelow(path, "metadata") && !isBelow(path, "status")
}

func isEditor(entry metav1.ManagedFieldsEntry) bool {
	return entry.Operation == metav1.ManagedFieldsOperationUpdate && entry.Subresource == ""
}

// Reach is how far TakeAround goes.
type Reach int

const (
	// OurItems takes only what was added to list items of ours, such as a second handler in a probe.
	OurItems Reach = iota
	// AllItems also takes items that others added, such as a second port of the same name.
	AllItems
)

var subscript = regexp.MustCompile(`\[[^\]]*\]`)

// TakeAround takes the neighbours of a field that the API server refused, such
// as "spec.ports[1].name". It is for a spec that is valid alone but not when
// merged with what others wrote.
func (l *Ledger) TakeAround(refused string, reach Reach) {
	names := strings.Split(subscript.ReplaceAllString(refused, ""), ".")
	if len(names) < 2 || names[0] != "spec" {
		return
	}
	around := names[:max(2, len(names)-1)]
	for _, other := range l.others {
		l.take(filter(other.fields, func(path fieldpath.Path) bool {
			return isBelow(path, around...) && (reach == AllItems || l.ownsItemOf(path))
		}))
	}
	if !subscript.MatchString(refused) {
		// A default, such as rollingUpdate, has no owner to take it from.
		path := make(fieldpath.Path, len(names))
		for i := range names {
			path[i].FieldName = &names[i]
		}
		l.take(fieldpath.NewSet(path))
	}
}

// ownsItemOf reports whether the innermost list item around a field, if any, is ours.
func (l *Ledger) ownsItemOf(path fieldpath.Path) bool {
	for i, element := range slices.Backward(path) {
		if element.FieldName == nil {
			return l.ours.fields.Has(path[:i+1])
		}
	}
	return true
}

func filter(fields *fieldpath.Set, keep func(fieldpath.Path) bool) *fieldpath.Set {
	kept := fieldpath.NewSet()
	fields.Iterate(func(path fieldpath.Path) {
		if keep(path) {
			kept.Insert(path.Copy())
		}
	})
	return kept
}

// fieldNames returns a path without its list keys.
func fieldNames(path fieldpath.Path) []string {
	var names []string
	for _, element := range path {
		if element.FieldName != nil {
			names = append(names, *element.FieldName)
		}
	}
	return names
}

func isBelow(path fieldpath.Path, root ...string) bool {
	names := fieldNames(path)
	return len(names) >= len(root) && slices.Equal(names[:len(root)], root)
}
