package conversion

import (
	"encoding/json"
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kjson "sigs.k8s.io/json"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// The API server tracks fields in the version of each manager, and in v1 all of
// v2's fields are one annotation. This file corrects what it concludes from that.

// Correction is what must change in an updated Atom. A nil part needs no change.
type Correction struct {
	Annotations   map[string]string
	ManagedFields []metav1.ManagedFieldsEntry
	// Spec holds the new values of fields of the spec, and nil for those that go.
	Spec map[string]any
}

// Correct makes an update of a raw Atom treat v2's fields as if all its managers used v2.
func Correct(atom, old []byte, manager string) (Correction, error) {
	var sent, stored metav1.PartialObjectMetadata
	if err := json.Unmarshal(atom, &sent); err != nil {
		return Correction{}, err
	}
	if err := json.Unmarshal(old, &stored); err != nil {
		return Correction{}, err
	}
	sentAsV1 := sent.APIVersion == v1.GroupVersion.String()
	if !sentAsV1 && !HasV1Manager(&stored) {
		return Correction{}, nil
	}
	if !sentAsV1 && len(sent.ManagedFields) == 0 {
		if isReset, err := changesOnlyManagers(atom, old); isReset || err != nil {
			return Correction{}, err
		}
		return Correction{ManagedFields: stored.ManagedFields}, nil
	}
	return correctOwners(atom, old, sent, stored, manager)
}

func correctOwners(atom, old []byte, sent, stored metav1.PartialObjectMetadata, manager string) (Correction, error) {
	sentAsV1 := sent.APIVersion == v1.GroupVersion.String()
	after, err := readRevision(atom, sent.ManagedFields)
	if err != nil {
		return Correction{}, err
	}
	before, err := readRevision(old, stored.ManagedFields)
	if err != nil {
		return Correction{}, err
	}
	before.splitAnnotation()

	var correction Correction
	if sentAsV1 {
		correction.Annotations = keptAnnotations(sent.ObjectMeta, stored.ObjectMeta)
	}
	switch {
	case len(after.owners) == 0 || len(before.spec)+len(after.spec) == 0:
		// A client has reset the managed fields, or there is nothing to own.
		return correction, nil
	case !sentAsV1:
		after.inherit(before, after.owners, (*owner).hasAnnotation)
		correction.Spec = after.prune(before, manager)
	case metav1.HasAnnotation(sent.ObjectMeta, v2.FieldsAnnotation):
		after.splitAnnotation()
		if reflect.DeepEqual(after.spec, before.spec) {
			// A v1 manifest cannot name v2's fields, so it does not give them up.
			after.inherit(before, before.owners, func(o *owner) bool { return o.isApplier() && o.Manager == manager })
		}
	default:
		// The API server took the fields to be gone, and they are put back.
		after.inherit(before, before.owners, func(*owner) bool { return true })
	}
	correction.ManagedFields, err = after.owners.entries()
	return correction, err
}

// keptAnnotations puts back the annotation that a v1 client left out, and the status in one that it wrote.
func keptAnnotations(atom, old metav1.ObjectMeta) map[string]string {
	sent, wasSent := atom.Annotations[v2.FieldsAnnotation]
	kept := old.Annotations[v2.FieldsAnnotation]
	if wasSent {
		kept = v2.WithStatusOf(kept, sent)
	}
	if kept == sent {
		return nil
	}
	annotated := atom.DeepCopy()
	metav1.SetMetaDataAnnotation(annotated, v2.FieldsAnnotation, kept)
	return annotated.Annotations
}

// revision is an Atom before or after an update.
type revision struct {
	// spec has only the fields that v1 lacks.
	spec   map[string]any
	owners owners
}

func readRevision(atom []byte, entries []metav1.ManagedFieldsEntry) (*revision, error) {
	raw, err := Convert(atom, v1.GroupVersion.String())
	if err != nil {
		return nil, err
	}
	var asV1 metav1.PartialObjectMetadata
	if err := json.Unmarshal(raw, &asV1); err != nil {
		return nil, err
	}
	var carried map[string]map[string]any
	if kjson.UnmarshalCaseSensitivePreserveInts([]byte(asV1.Annotations[v2.FieldsAnnotation]), &carried) != nil {
		// It is absent, or the validating webhook will say what is wrong with it.
		carried = nil
	}
	all, err := readOwners(entries)
	return &revision{carried["spec"], all}, err
}

// splitAnnotation makes the owners of the annotation own the fields in it instead.
func (r *revision) splitAnnotation() {
	for _, o := range r.owners {
		if !o.hasAnnotation() {
			continue
		}
		fields := fieldpath.NewSet()
		insertLeaves(fields, fieldpath.MakePathOrDie("spec"), r.spec)
		if !o.isApplier() {
			// What it changed has already been taken from the others.
			fields = fields.Difference(r.owners.union())
		}
		r.owners.grant(o, fields)
	}
}

// insertLeaves takes each list as a whole, since only the schema knows its keys.
func insertLeaves(fields *fieldpath.Set, path fieldpath.Path, object map[string]any) {
	for name, content := range object {
		below := append(path.Copy(), fieldpath.FieldNameElement(name))
		if members, _ := content.(map[string]any); len(members) > 0 {
			insertLeaves(fields, below, members)
		} else {
			fields.Insert(below)
		}
	}
}

// inherit gives the chosen managers the v2 fields that they had before.
func (r *revision) inherit(before *revision, managers owners, chosen func(*owner) bool) {
	for _, o := range managers {
		if chosen(o) {
			r.owners.grant(o, before.v2FieldsOf(o))
		}
	}
}

func (r *revision) v2FieldsOf(manager *owner) *fieldpath.Set {
	roots := fieldpath.NewSet()
	for name := range r.spec {
		roots.Insert(fieldpath.MakePathOrDie("spec", name))
	}
	all := r.owners.fieldsOf(manager)
	return all.Difference(all.RecursiveDifference(roots))
}

// prune removes the v2 fields that an applier has given up and nobody else owns, and returns
// the changes to the spec. Server-side apply does so too, but then adds back what each version's
// managers own, and in v1 that brings back the whole annotation if any of it is left.
func (r *revision) prune(before *revision, manager string) map[string]any {
	applier := &owner{ManagedFieldsEntry: metav1.ManagedFieldsEntry{Manager: manager, Operation: metav1.ManagedFieldsOperationApply}}
	spec := fieldpath.FieldNameElement("spec")
	p := pruner{fieldpath.NewSet()}
	p.prune(r.spec, fieldpath.Path{spec}, before.v2FieldsOf(applier).WithPrefix(spec), r.owners.union().WithPrefix(spec))

	changes := map[string]any{}
	p.removed.Iterate(func(path fieldpath.Path) { changes[*path[1].FieldName] = r.spec[*path[1].FieldName] })
	for _, o := range r.owners {
		o.fields = o.fields.RecursiveDifference(p.removed)
	}
	return changes
}
