package diff

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/fieldset"
)

// identifiers are the fields that say which item of a list one is. The first that an item has counts.
var identifiers = []string{"mountPath", "devicePath", "containerPort", "port", "name", "host", "path", "secretName", "ip", "topologyKey", "key"}

// identity tells apart items with the same label, or none, by their order.
type identity struct {
	label      string
	occurrence int
}

type item struct {
	identity
	index int
	value value.Value
}

func labelOf(get func(name string) (value.Value, bool)) string {
	for _, name := range identifiers {
		if member, found := get(name); found && !member.IsMap() {
			return fmt.Sprintf("%s=%v", name, member.Unstructured())
		}
	}
	return ""
}

func itemsOf(list value.Value) (ordered []item, byIdentity map[identity]item) {
	if !isListOfMaps(list) {
		return nil, nil
	}
	byIdentity, seen := map[identity]item{}, map[string]int{}
	for i := range list.AsList().Length() {
		member := list.AsList().At(i)
		label := labelOf(member.AsMap().Get)
		next := item{identity{label, seen[label]}, i, member}
		seen[label]++
		ordered, byIdentity[next.identity] = append(ordered, next), next
	}
	return ordered, byIdentity
}

func (i item) pathIn(list *field.Path) *field.Path {
	if i.label == "" || i.occurrence > 0 {
		return list.Index(i.index)
	}
	return list.Key(i.label)
}

// keptItems returns the keys of the items that are kept, wholly or in part, by their labels.
func (n node) keptItems() map[string]fieldpath.PathElement {
	elements := map[string]fieldpath.PathElement{}
	for _, element := range fieldset.Items(n.kept) {
		elements[labelOf(func(name string) (value.Value, bool) {
			if i := slices.IndexFunc(*element.Key, func(part value.Field) bool { return part.Name == name }); i >= 0 {
				return (*element.Key)[i].Value, true
			}
			return nil, false
		})] = element
	}
	return elements
}

func (n node) itemChanges() (changes []Change) {
	before, wasThere := itemsOf(n.before)
	after, isThere := itemsOf(n.after)
	_, written := itemsOf(n.written)
	keptItems := n.keptItems()

	var places []int
	for _, old := range before {
		next := node{path: old.pathIn(n.path), before: old.value, after: isThere[old.identity].value, written: written[old.identity].value, kept: fieldpath.NewSet()}
		element, isKept := keptItems[old.label]
		if next.after != nil {
			places = append(places, isThere[old.identity].index)
			if isKept {
				next.kept = n.kept.WithPrefix(element)
			}
		} else if isKept && n.kept.Members.Has(element) {
			continue
		}
		changes = append(changes, next.changes()...)
	}
	for _, added := range after {
		if _, found := wasThere[added.identity]; !found {
			changes = append(changes, Change{Added, added.pathIn(n.path).String()})
		}
	}
	if !slices.IsSorted(places) {
		changes = append(changes, Change{Changed, n.path.String()})
	}
	return changes
}
