// Package diff names the fields in which two forms of a child differ. It needs no schema, and does no I/O.
package diff

import (
	"encoding/json"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"
)

// Type says what happens to a field.
type Type int

// The types of change. A list whose items change places is Changed.
const (
	Added Type = iota
	Changed
	Removed
)

// Change is a difference in one field.
type Change struct {
	Type Type
	// Path names the items of a list by what they are, as in spec.rules[host=example.com].
	Path string
}

// Between compares the labels, annotations and content of two objects.
func Between(before, after client.Object) ([]Change, error) {
	return OfApply(before, after, after, fieldpath.NewSet())
}

// OfApply returns what applying written does to a live object. Replaced is the live object with all
// that written lacks removed or defaulted. An apply does that too, except to the fields that are kept.
func OfApply(live, replaced, written client.Object, kept *fieldpath.Set) ([]Change, error) {
	var parsed [3]value.Value
	for i, object := range []client.Object{live, replaced, written} {
		body, err := json.Marshal(object)
		if err != nil {
			return nil, err
		}
		if parsed[i], err = value.FromJSONFast(body); err != nil {
			return nil, err
		}
	}
	root := node{before: parsed[0], after: parsed[1], written: parsed[2], kept: kept}
	metadata := root.field("metadata")
	var changes []Change
	for _, name := range contentOf(parsed[0], parsed[1]) {
		changes = append(changes, root.field(name).changes()...)
	}
	return slices.Concat(changes, metadata.field("labels").changes(), metadata.field("annotations").changes()), nil
}

// contentOf names the fields that say what the objects are: a spec, or such as a ConfigMap's data.
func contentOf(objects ...value.Value) []string {
	names := sets.New[string]()
	for _, object := range objects {
		object.AsMap().Iterate(func(name string, _ value.Value) bool {
			names.Insert(name)
			return true
		})
	}
	return sets.List(names.Delete("apiVersion", "kind", "metadata", "status"))
}

// node is one field in each form of the object. It is nil in a form that lacks it.
type node struct {
	path                   *field.Path
	before, after, written value.Value
	// isKept is about the field itself, and kept holds those below it.
	isKept bool
	kept   *fieldpath.Set
	// hasKeys is true of labels and annotations, which are named one by one.
	hasKeys bool
}

func (n node) field(name string) node {
	get := func(parent value.Value) value.Value {
		if parent == nil || !parent.IsMap() {
			return nil
		}
		member, _ := parent.AsMap().Get(name)
		return member
	}
	element, path := fieldpath.FieldNameElement(name), n.path.Child(name)
	if n.hasKeys {
		path = n.path.Key(name)
	}
	return node{
		path: path, before: get(n.before), after: get(n.after), written: get(n.written),
		isKept: n.kept.Members.Has(element), kept: n.kept.WithPrefix(element), hasKeys: name == "labels" || name == "annotations",
	}
}

func (n node) changes() []Change {
	switch {
	case n.isKept && n.written == nil && n.kept.Empty():
		return nil
	case isMap(n.before) && (n.after != nil || n.hasKeys || !n.kept.Empty()), n.hasKeys && isMap(n.after):
		return n.fieldChanges()
	case isListOfMaps(n.before):
		return n.itemChanges()
	default:
		return n.wholeChange()
	}
}

func (n node) wholeChange() []Change {
	switch {
	case n.before == nil && n.after == nil:
		return nil
	case n.before == nil:
		return []Change{{Added, n.path.String()}}
	case n.after == nil:
		return []Change{{Removed, n.path.String()}}
	case !value.Equals(n.before, n.after):
		return []Change{{Changed, n.path.String()}}
	default:
		return nil
	}
}

func (n node) fieldChanges() (changes []Change) {
	names := map[string]bool{}
	for _, form := range []value.Value{n.before, n.after} {
		if isMap(form) {
			form.AsMap().Iterate(func(name string, _ value.Value) bool {
				names[name] = true
				return true
			})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		changes = append(changes, n.field(name).changes()...)
	}
	return changes
}

func isMap(v value.Value) bool { return v != nil && v.IsMap() }

func isListOfMaps(v value.Value) bool {
	return v != nil && v.IsList() && v.AsList().Length() > 0 && v.AsList().At(0).IsMap()
}
