// Package child does for an Atom's children all that is the same for every kind:
// it says whose an object is and whether it is up to date, and reads, applies and dry-runs it.
package child

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// Ref names a child within its Atom's namespace.
type Ref struct {
	Kind *render.Kind
	Name string
}

// RefOf returns the name of a desired child.
func RefOf(desired render.Child) Ref {
	return Ref{desired.Kind, desired.Object.GetName()}
}

// String names the child in messages.
func (r Ref) String() string { return r.Kind.Kind + " " + r.Name }

// Objects are live objects. One that does not exist has no entry.
type Objects map[Ref]client.Object

// Writable finds those that an Atom has or may take over.
func (o Objects) Writable(atom *v2.Atom) render.Live {
	return func(kind, name string) client.Object {
		if object := o[Ref{render.KindNamed(kind), name}]; RelationOf(atom, object).IsWritable() {
			return object
		}
		return nil
	}
}

// Copies maps the name of each copy of a ConfigMap to the plain name.
func (o Objects) Copies() map[string]string {
	copies := map[string]string{}
	for ref, object := range o {
		if name := render.CopiedName(object); name != "" {
			copies[ref.Name] = name
		}
	}
	return copies
}

// Render returns all that the Atom's spec asks for, given its live objects.
func Render(atom *v2.Atom, live Objects) []render.Child {
	return render.ChildrenGiven(atom, live.Writable(atom))
}

// RefsOf names the objects that must be read before the children are rendered in earnest.
func RefsOf(atom *v2.Atom, desired []render.Child) (refs []Ref) {
	for _, c := range desired {
		refs = append(refs, RefOf(c))
		if name := render.CopiedName(c.Object); name != "" {
			refs = append(refs, Ref{c.Kind, render.OriginalName(atom, name)})
		}
	}
	return refs
}

// Child is an object that the Atom asks for, beside the live one of its name.
type Child struct {
	render.Child
	// Digest identifies the desired object.
	Digest string

	// Live is nil if Relation is Absent.
	Live     client.Object
	Relation Relation
	State    State
	// ReplacesApplier is true if the Atom takes the place of whoever applied Live.
	ReplacesApplier bool
	// Record is the child's entry in status.children. Its Kind is empty if there is none.
	Record v1.ChildStatus
	// Err is why the last attempt to write it failed.
	Err error
}

// New compares a desired child with the live object of its name, which may be nil.
func New(atom *v2.Atom, desired render.Child, live client.Object) (Child, error) {
	body, err := json.Marshal(desired.Object)
	if err != nil {
		return Child{}, fmt.Errorf("encoding %s: %w", desired, err)
	}
	c := Child{Child: desired, Digest: Digest(body), Live: live, Relation: RelationOf(atom, live), Record: recordIn(atom, RefOf(desired))}
	if c.Relation.IsWritable() && IsForRollout(desired.Object) && !MayPrune(atom, desired.Kind, live) {
		// Admission has not checked the author's rights over it.
		c.Relation = Foreign
	}
	c.ReplacesApplier = c.replacesApplier(atom)
	if c.State, err = c.compare(atom, body); err != nil {
		return Child{}, fmt.Errorf("comparing %s: %w", desired, err)
	}
	if c.State == UpToDate && !c.isRecorded() {
		c.Record = c.newRecord()
	}
	return c, nil
}

// Ref returns the child's kind and name.
func (c Child) Ref() Ref { return RefOf(c.Child) }

// Applied returns the child as it is once the API server has answered an apply with live.
func (c Child) Applied(live client.Object) Child {
	c.Live, c.Relation, c.State, c.ReplacesApplier, c.Err = live, Owned, UpToDate, false, nil
	c.Record = c.newRecord()
	return c
}

// Digest returns a digest that is short enough for a label.
func Digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:10])
}

// Clone returns a deep copy.
func Clone(object client.Object) client.Object {
	copied, _ := object.DeepCopyObject().(client.Object)
	return copied
}
