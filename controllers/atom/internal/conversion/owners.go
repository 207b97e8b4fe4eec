package conversion

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/fieldset"
)

// owner is an entry of an Atom's managed fields.
type owner struct {
	metav1.ManagedFieldsEntry
	fields *fieldpath.Set
}

var fieldsAnnotation = fieldpath.MakePathOrDie("metadata", "annotations", v2.FieldsAnnotation)

func (o *owner) isApplier() bool { return o.Operation == metav1.ManagedFieldsOperationApply }

func (o *owner) isV2() bool { return o.APIVersion == v2.GroupVersion.String() }

func (o *owner) hasAnnotation() bool { return !o.isV2() && o.fields.Has(fieldsAnnotation) }

type owners []*owner

func readOwners(entries []metav1.ManagedFieldsEntry) (all owners, err error) {
	for _, entry := range entries {
		fields, err := fieldset.Of(entry)
		if err != nil {
			return nil, err
		}
		all = append(all, &owner{entry, fields})
	}
	return all, nil
}

// entries are in the API server's order, so that a write that changes nothing is seen to.
func (all owners) entries() (entries []metav1.ManagedFieldsEntry, err error) {
	for _, o := range all {
		if o.fields.Empty() {
			continue
		}
		entry, err := fieldset.With(o.ManagedFieldsEntry, o.fields)
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	slices.SortStableFunc(entries, func(a, b metav1.ManagedFieldsEntry) int {
		return cmp.Or(cmp.Compare(a.Operation, b.Operation), cmp.Or(a.Time, &metav1.Time{}).Compare(cmp.Or(b.Time, &metav1.Time{}).Time),
			cmp.Compare(a.Manager, b.Manager), cmp.Compare(a.APIVersion, b.APIVersion), cmp.Compare(a.Subresource, b.Subresource))
	})
	return entries, nil
}

// find returns the entry that would hold a manager's v2 fields, or nil. An
// applier has one entry, and any other manager has one for each version.
func (all owners) find(manager *owner) *owner {
	for _, o := range all {
		if o.Manager == manager.Manager && o.Operation == manager.Operation && o.Subresource == manager.Subresource && (o.isApplier() || o.isV2()) {
			return o
		}
	}
	return nil
}

func (all owners) fieldsOf(manager *owner) *fieldpath.Set {
	if o := all.find(manager); o != nil {
		return o.fields
	}
	return fieldpath.NewSet()
}

func (all owners) union() *fieldpath.Set {
	fields := fieldpath.NewSet()
	for _, o := range all {
		fields = fields.Union(o.fields)
	}
	return fields
}

// grant gives a manager v2 fields, in place of the annotation if it had that.
// Its entry can become v2's because every other field has one path in both versions.
func (all *owners) grant(manager *owner, fields *fieldpath.Set) {
	manager.fields = manager.fields.Difference(fieldpath.NewSet(fieldsAnnotation))
	if fields.Empty() {
		return
	}
	o := all.find(manager)
	if o == nil {
		o = &owner{manager.ManagedFieldsEntry, fieldpath.NewSet()}
		*all = append(*all, o)
	}
	o.APIVersion, o.fields = v2.GroupVersion.String(), o.fields.Union(fields)
}
