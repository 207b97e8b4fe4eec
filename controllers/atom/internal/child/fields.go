package child

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/fieldset"
	"github.com/atom-operator/atom-operator/controllers/atom/ownership"
)

// ourFields returns those of an object's fields that the operator has applied and still owns.
func ourFields(live client.Object) (*fieldpath.Set, error) {
	return fieldset.Of(ourEntry(live))
}

func rawFields(live client.Object) []byte {
	return ourEntry(live).FieldsV1.GetRawBytes()
}

func ourEntry(live client.Object) (entry metav1.ManagedFieldsEntry) {
	if live != nil {
		entry, _ = ownership.Ours(live.GetManagedFields())
	}
	return entry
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
		keys := indexKeys(fields)
		for items := content.AsList().Range(); items.Next(); {
			if _, item := items.Item(); !ownsItem(fields, keys, item) {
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

func ownsItem(fields *fieldpath.Set, keys keyIndex, item value.Value) bool {
	if !item.IsMap() {
		return fields.Members.Has(fieldpath.ValueElement(item))
	}
	return slices.ContainsFunc(keys.candidates(item.AsMap()), func(element fieldpath.PathElement) bool {
		// Some items, such as owner references, are owned as a whole and have nothing below them.
		below := fields.WithPrefix(element)
		return hasKey(item.AsMap(), *element.Key, below) && (below.Empty() || ownsContent(below, item))
	})
}

// keyIndex holds the keys of a list's items, so that an item is compared with a few of them and not with all.
type keyIndex struct {
	all    []fieldpath.PathElement
	byPart map[keyPart][]fieldpath.PathElement
}

type keyPart struct{ name, value string }

func indexKeys(fields *fieldpath.Set) keyIndex {
	index := keyIndex{all: fieldset.Items(fields), byPart: map[keyPart][]fieldpath.PathElement{}}
	for _, element := range index.all {
		for _, field := range *element.Key {
			part := keyPart{field.Name, value.ToString(field.Value)}
			index.byPart[part] = append(index.byPart[part], element)
		}
	}
	return index
}

// candidates are the keys that agree with the rarest part of the item's own.
func (index keyIndex) candidates(item value.Map) []fieldpath.PathElement {
	fewest := index.all
	if len(fewest) == 0 {
		return nil
	}
	for _, field := range *index.all[0].Key {
		if written, found := item.Get(field.Name); found {
			if keys := index.byPart[keyPart{field.Name, value.ToString(written)}]; len(keys) < len(fewest) {
				fewest = keys
			}
		}
	}
	return fewest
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
