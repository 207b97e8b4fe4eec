// Package fieldset reads and writes the sets of fields in an object's managed fields.
package fieldset

import (
	"bytes"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
)

// Of returns the fields that an entry's manager owns.
func Of(entry metav1.ManagedFieldsEntry) (*fieldpath.Set, error) {
	fields := fieldpath.NewSet()
	if entry.FieldsV1 == nil {
		return fields, nil
	}
	if err := fields.FromJSON(bytes.NewReader(entry.FieldsV1.GetRawBytes())); err != nil {
		return nil, fmt.Errorf("reading the fields of manager %q: %w", entry.Manager, err)
	}
	return fields, nil
}

// With returns the entry with other fields.
func With(entry metav1.ManagedFieldsEntry, fields *fieldpath.Set) (metav1.ManagedFieldsEntry, error) {
	raw, err := fields.ToJSON()
	if err != nil {
		return entry, fmt.Errorf("writing the fields of manager %q: %w", entry.Manager, err)
	}
	entry.FieldsV1 = metav1.NewFieldsV1(string(raw))
	return entry, nil
}

// Items returns the keys of those items of a list that the set has, wholly or in part. One may come twice.
func Items(list *fieldpath.Set) (items []fieldpath.PathElement) {
	add := func(element fieldpath.PathElement) {
		if element.Key != nil {
			items = append(items, element)
		}
	}
	list.Members.Iterate(add)
	list.Children.Iterate(add)
	return items
}
