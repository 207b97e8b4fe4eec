package conversion

import (
	"slices"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/fieldset"
)

// pruner removes fields from JSON by the rules of server-side apply. structured-merge-diff
// would need the schema of the installed CRD; here the sets show each list's keys.
type pruner struct{ removed *fieldpath.Set }

// prune returns the content at a path without what was applied and is no longer owned. It edits the content in place.
func (p pruner) prune(content any, path fieldpath.Path, applied, owned *fieldpath.Set) any {
	switch content := content.(type) {
	case map[string]any:
		for name, member := range content {
			element := fieldpath.FieldNameElement(name)
			switch below := append(path.Copy(), element); {
			case !mentions(applied, element):
			case mentions(owned, element):
				content[name] = p.prune(member, below, applied.WithPrefix(element), owned.WithPrefix(element))
			default:
				delete(content, name)
				p.removed.Insert(below)
			}
		}
	case []any:
		return p.pruneItems(content, path, applied, owned)
	}
	return content
}

func (p pruner) pruneItems(items []any, path fieldpath.Path, applied, owned *fieldpath.Set) []any {
	var keys []string
	if known := fieldset.Items(applied); len(known) > 0 {
		for _, part := range *known[0].Key {
			keys = append(keys, part.Name)
		}
	}
	return slices.DeleteFunc(items, func(item any) bool {
		element := elementOf(item, keys)
		below := append(path.Copy(), element)
		// Owning a field of an item does not keep the item.
		if applied.Members.Has(element) && !owned.Members.Has(element) {
			p.removed.Insert(below)
			return true
		}
		p.prune(item, below, applied.WithPrefix(element), owned.WithPrefix(element))
		return false
	})
}

func elementOf(item any, keys []string) fieldpath.PathElement {
	members, isObject := item.(map[string]any)
	if !isObject || keys == nil {
		return fieldpath.ValueElement(value.NewValueInterface(item))
	}
	key := make(value.FieldList, len(keys))
	for i, name := range keys {
		key[i] = value.Field{Name: name, Value: value.NewValueInterface(members[name])}
	}
	return fieldpath.PathElement{Key: &key}
}

func mentions(fields *fieldpath.Set, element fieldpath.PathElement) bool {
	return fields.Members.Has(element) || !fields.WithPrefix(element).Empty()
}
