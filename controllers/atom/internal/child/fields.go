package child

import (
	"bytes"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/atom-operator/atom-operator/controllers/atom/ownership"
)

// ourFields returns those of an object's fields that the operator has applied and still owns.
func ourFields(live client.Object) (*fieldpath.Set, error) {
	fields := fieldpath.NewSet()
	if raw := rawFields(live); raw != nil {
		return fields, fields.FromJSON(bytes.NewReader(raw))
	}
	return fields, nil
}

func rawFields(live client.Object) []byte {
	if live == nil {
		return nil
	}
	if ours, found := ownership.Ours(live.GetManagedFields()); found && ours.FieldsV1 != nil {
		return ours.FieldsV1.GetRawBytes()
	}
	return nil
}

// ownsAll reports whether the set holds every field of an object in JSON.
//
// structured-merge-diff would need the kind's schema to list those fields, and one that
// differed from the API server's would never agree. The set itself shows where each list and map ends.
func ownsAll(fields *fieldpath.Set, object []byte) (bool, error) {
	parsed, err := value.FromJSONFast(object)
	if err != nil {
		return false, err
	}
	// The API server records no owner for these.
	root := parsed.AsMap()
	for _, name := range []string{"apiVersion", "kind", "status"} {
		root.Delete(name)
	}
	if metadata, found := root.Get("metadata"); found {
		metadata.AsMap().Delete("name")
		metadata.AsMap().Delete("namespace")
	}
	return ownsContent(fields, parsed), nil
}

func ownsContent(fields *fieldpath.Set, content value.Value) bool {
	if content.IsMap() {
		return content.AsMap().Iterate(func(name string, member value.Value) bool {
			return ownsField(fields, fieldpath.FieldNameElement(name), member)
		})
	}
	if content.IsList() {
		for items := content.AsList().Range(); items.Next(); {
			if _, item := items.Item(); !ownsItem(fields, item) {
				return false
			}
		}
	}
	return true
}

func ownsField(fields *fieldpath.Set, name fieldpath.PathElement, content value.Value) bool {
	if below, found := fields.Children.Get(name); found {
		return ownsContent(below, content)
	}
	// It is owned as a whole, or is an empty list, which has no items to own.
	return fields.Members.Has(name) || content.IsList() && content.AsList().Length() == 0
}

// ownsItem does not use the sets' All methods, which panic if a loop ends early.
func ownsItem(fields *fieldpath.Set, item value.Value) (owned bool) {
	if !item.IsMap() {
		return fields.Members.Has(fieldpath.ValueElement(item))
	}
	check := func(element fieldpath.PathElement) {
		// Some items, such as owner references, are owned as a whole and have nothing below them.
		if below := fields.WithPrefix(element); !owned && element.Key != nil && hasKey(item.AsMap(), *element.Key, below) {
			owned = below.Empty() || ownsContent(below, item)
		}
	}
	fields.Members.Iterate(check)
	fields.Children.Iterate(check)
	return owned
}

// hasKey allows for a part of the key that was defaulted, as a port's protocol is. Such a part is not owned.
func hasKey(item value.Map, key value.FieldList, owned *fieldpath.Set) bool {
	return !slices.ContainsFunc(key, func(part value.Field) bool {
		if written, found := item.Get(part.Name); found {
			return !value.Equals(written, part.Value)
		}
		return owned.Members.Has(fieldpath.FieldNameElement(part.Name))
	})
}
