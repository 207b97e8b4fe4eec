package ownership

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/fieldset"
)

// Applied returns a copy of a live object with only what the operator has applied, or all of one that it has not.
func Applied(live client.Object) (client.Object, error) { return reduce(live, (*Ledger).applied) }

// Authored returns a copy of a live object with only what Ledger.Authored leaves.
func Authored(live client.Object) (client.Object, error) { return reduce(live, (*Ledger).Authored) }

func reduce(live client.Object, extract func(*Ledger, []byte) ([]byte, error)) (client.Object, error) {
	ledger, errLedger := Read(live.GetManagedFields(), "")
	raw, err := json.Marshal(live)
	if err = cmp.Or(errLedger, err); err == nil {
		raw, err = extract(ledger, raw)
	}
	if err != nil {
		return nil, err
	}
	reduced, _ := reflect.TypeAssert[client.Object](reflect.New(reflect.TypeOf(live).Elem()))
	return reduced, json.Unmarshal(raw, reduced)
}

func (l *Ledger) applied(object []byte) ([]byte, error) { return l.extract(object, []*account{l.ours}) }

// Authored reduces the object's JSON to what its authors wrote: whoever applied it, and edits by hand.
// That takes in all that Succeed would take over. It leaves all of an object whose applier is not known.
func (l *Ledger) Authored(object []byte) ([]byte, error) {
	authors := append(l.appliers(), l.ours)
	if len(authors) == 1 && l.ours.fields.Empty() {
		return object, nil
	}
	for _, other := range l.others {
		if strings.HasPrefix(other.entry.Manager, "kubectl") || other.entry.Manager == beforeAdoption {
			authors = append(authors, other)
		}
	}
	return l.extract(object, authors)
}

func (l *Ledger) extract(object []byte, authors []*account) ([]byte, error) {
	wanted := identity
	for _, author := range authors {
		wanted = wanted.Union(author.fields)
	}
	if wanted.Equals(identity) {
		return object, nil
	}
	return selection{wanted: wanted, owned: wanted.Union(l.Others())}.of(object)
}

// identity has no manager.
var identity = fieldpath.NewSet(
	fieldpath.MakePathOrDie("apiVersion"), fieldpath.MakePathOrDie("kind"),
	fieldpath.MakePathOrDie("metadata", "name"), fieldpath.MakePathOrDie("metadata", "namespace"),
)

// selection is the fields that are wanted below some path, among all there that have an owner.
type selection struct {
	wanted, owned *fieldpath.Set
	// isInItem is true inside a wanted item of a list, which would not be whole without a value that another has changed, such as an image.
	isInItem bool
}

func (s selection) of(raw json.RawMessage) (json.RawMessage, error) {
	var members map[string]json.RawMessage
	var items []map[string]json.RawMessage
	switch {
	case s.owned.Empty():
		return raw, nil
	case json.Unmarshal(raw, &members) == nil:
		return s.ofMembers(members)
	case json.Unmarshal(raw, &items) == nil:
		return s.ofItems(items)
	default:
		return raw, nil
	}
}

func (s selection) below(element fieldpath.PathElement) (below selection, isWanted bool) {
	below = selection{s.wanted.WithPrefix(element), s.owned.WithPrefix(element), s.isInItem || element.Key != nil}
	isChangedValue := s.isInItem && element.Key == nil && s.owned.Members.Has(element) && below.owned.Empty()
	return below, s.wanted.Members.Has(element) || !below.wanted.Empty() || isChangedValue
}

func (s selection) ofMembers(members map[string]json.RawMessage) (_ json.RawMessage, err error) {
	for name, member := range members {
		if below, isWanted := s.below(fieldpath.FieldNameElement(name)); !isWanted {
			delete(members, name)
		} else if members[name], err = below.of(member); err != nil {
			return nil, err
		}
	}
	return json.Marshal(members)
}

func (s selection) ofItems(items []map[string]json.RawMessage) (json.RawMessage, error) {
	keyNames := map[string]bool{}
	for _, element := range fieldset.Items(s.owned) {
		for _, field := range *element.Key {
			keyNames[field.Name] = true
		}
	}
	kept := []json.RawMessage{}
	for _, item := range items {
		var key value.FieldList
		for _, name := range slices.Sorted(maps.Keys(keyNames)) {
			if part, err := value.FromJSON(item[name]); err == nil && item[name] != nil {
				key = append(key, value.Field{Name: name, Value: part})
			}
		}
		if below, isWanted := s.below(fieldpath.PathElement{Key: &key}); isWanted {
			reduced, err := below.ofMembers(item)
			if err != nil {
				return nil, err
			}
			kept = append(kept, reduced)
		}
	}
	return json.Marshal(kept)
}
