package ownership

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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

// creatorsFields show who made a claim or an account, which have none of the essentials.
var creatorsFields = fieldpath.NewSet(
	fieldpath.MakePathOrDie("spec", "accessModes"), fieldpath.MakePathOrDie("metadata", "annotations", corev1.LastAppliedConfigAnnotation),
)

// Authored reduces the object's JSON to what its authors wrote: whoever applied it, and edits by hand. That takes in all that Succeed
// would take over. It leaves all of an object whose applier is not known, or wrote another version, whose fields have other names.
func (l *Ledger) Authored(object []byte) ([]byte, error) {
	var kind metav1.TypeMeta
	if err := json.Unmarshal(object, &kind); err != nil {
		return nil, err
	}
	appliers, authors, isKnown := l.appliers(), []*account{l.ours}, !l.ours.fields.Empty()
	for _, other := range l.others {
		isApplier := slices.Contains(appliers, other) || !other.fields.Intersection(creatorsFields).Empty()
		if !isApplier && !strings.HasPrefix(other.entry.Manager, "kubectl") && other.entry.Manager != beforeAdoption {
			continue
		}
		if other.entry.APIVersion != kind.APIVersion {
			return object, nil
		}
		authors, isKnown = append(authors, other), isKnown || isApplier
	}
	if !isKnown {
		return object, nil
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
	var items []json.RawMessage
	switch {
	case s.owned.Empty():
		// It has one owner as a whole.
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

func (s selection) ofItems(items []json.RawMessage) (json.RawMessage, error) {
	keyNames := map[string]bool{}
	for _, element := range fieldset.Items(s.owned) {
		for _, field := range *element.Key {
			keyNames[field.Name] = true
		}
	}
	if len(keyNames) == 0 {
		// It is a set of values, such as finalizers.
		return json.Marshal(items)
	}
	kept := []json.RawMessage{}
	for _, raw := range items {
		var item map[string]json.RawMessage
		if err := json.Unmarshal(raw, &item); err != nil {
			return nil, err
		}
		var key value.FieldList
		for _, name := range slices.Sorted(maps.Keys(keyNames)) {
			if part, err := value.FromJSON(item[name]); err == nil && item[name] != nil {
				key = append(key, value.Field{Name: name, Value: part})
			}
		}
		if below, isWanted := s.below(fieldpath.PathElement{Key: &key}); isWanted {
			reduced, err := below.of(raw)
			if err != nil {
				return nil, err
			}
			kept = append(kept, reduced)
		}
	}
	return json.Marshal(kept)
}
