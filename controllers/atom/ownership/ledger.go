// Package ownership edits an object's managed fields.
//
// Server-side apply removes a field only if the applier alone owned it. Moving
// fields between managers just before an apply therefore decides exactly what
// that apply removes and what it leaves, without touching any value.
package ownership

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/fieldset"
)

// Manager is the field manager that the operator applies children as.
const Manager = "atom-operator"

// Ours returns the operator's own entry among an object's managed fields, if any.
func Ours(entries []metav1.ManagedFieldsEntry) (metav1.ManagedFieldsEntry, bool) {
	if i := slices.IndexFunc(entries, isOurs); i >= 0 {
		return entries[i], true
	}
	return metav1.ManagedFieldsEntry{}, false
}

func isOurs(entry metav1.ManagedFieldsEntry) bool {
	return entry.Manager == Manager && entry.Operation == metav1.ManagedFieldsOperationApply && entry.Subresource == ""
}

// Ledger says who owns which fields of one object.
type Ledger struct {
	ours    *account
	others  []*account
	changed bool
}

type account struct {
	entry  metav1.ManagedFieldsEntry
	fields *fieldpath.Set
}

// Read parses the managed fields of an object of the given API version.
func Read(entries []metav1.ManagedFieldsEntry, apiVersion string) (*Ledger, error) {
	ledger := &Ledger{ours: &account{
		entry: metav1.ManagedFieldsEntry{
			Manager: Manager, Operation: metav1.ManagedFieldsOperationApply, APIVersion: apiVersion, FieldsType: "FieldsV1",
		},
		fields: fieldpath.NewSet(),
	}}
	for _, entry := range entries {
		fields, err := fieldset.Of(entry)
		if err != nil {
			return nil, err
		}
		if isOurs(entry) {
			ledger.ours = &account{entry, fields}
		} else {
			ledger.others = append(ledger.others, &account{entry, fields})
		}
	}
	return ledger, nil
}

// Changed reports whether any field has changed hands since Read.
func (l *Ledger) Changed() bool {
	return l.changed
}

// Others returns the fields that other managers own, which an apply that lacks them leaves in place.
func (l *Ledger) Others() *fieldpath.Set {
	fields := fieldpath.NewSet()
	for _, other := range l.others {
		fields = fields.Union(other.fields)
	}
	return fields
}

// Entries returns the ledger as managed fields.
func (l *Ledger) Entries() ([]metav1.ManagedFieldsEntry, error) {
	var entries []metav1.ManagedFieldsEntry
	for _, owner := range append([]*account{l.ours}, l.others...) {
		if owner.fields.Empty() && owner != l.ours {
			continue
		}
		entry, err := fieldset.With(owner.entry, owner.fields)
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

var digestLabel = fieldpath.NewSet(fieldpath.MakePathOrDie("metadata", "labels", v2.DigestLabel))

// take makes the fields ours alone, so that the next apply removes those it lacks.
func (l *Ledger) take(fields *fieldpath.Set) {
	for _, other := range l.others {
		l.remove(other, fields)
	}
	if !fields.Difference(l.ours.fields).Empty() {
		// The digest does not describe values that someone else wrote, so it is given up until the next apply.
		l.ours.fields, l.changed = l.ours.fields.Union(fields).Difference(digestLabel), true
	}
}

func (l *Ledger) remove(owner *account, fields *fieldpath.Set) {
	if !owner.fields.Intersection(fields).Empty() {
		owner.fields, l.changed = owner.fields.Difference(fields), true
	}
}

// give records the fields as last written by the named manager.
func (l *Ledger) give(manager string, operation metav1.ManagedFieldsOperationType, fields *fieldpath.Set) {
	if fields.Empty() {
		return
	}
	i := slices.IndexFunc(l.others, func(other *account) bool {
		return other.entry.Manager == manager && other.entry.Operation == operation && other.entry.Subresource == ""
	})
	if i < 0 {
		entry := l.ours.entry
		entry.Manager, entry.Operation = manager, operation
		i, l.others = len(l.others), append(l.others, &account{entry, fieldpath.NewSet()})
	}
	l.others[i].fields, l.changed = l.others[i].fields.Union(fields), true
}
