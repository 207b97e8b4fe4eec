package child

import (
	"cmp"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// Set is all of an Atom's children.
type Set struct {
	// Desired are those that the Atom asks for.
	Desired []Child
	// Obsolete are those that it has and no longer asks for.
	Obsolete []Obsolete
	// Untouched are those that are to stay as they are for now.
	Untouched []Obsolete
}

// Obsolete is a child that is to be deleted.
type Obsolete struct {
	Ref
	Live client.Object
	// Record is its entry in status.children.
	Record v1.ChildStatus
	// Err is why the last attempt to delete it failed.
	Err error
}

// NewSet compares the desired children with the live objects, but for those that are not to be touched.
func NewSet(atom *v2.Atom, desired []render.Child, live Objects, untouched ...Ref) (Set, error) {
	var set Set
	for _, wanted := range desired {
		if slices.Contains(untouched, RefOf(wanted)) {
			continue
		}
		c, err := New(atom, wanted, live[RefOf(wanted)])
		if err != nil {
			return Set{}, err
		}
		set.Desired = append(set.Desired, c)
	}
	var unasked []Ref
	for ref, object := range live {
		if set.Find(ref) == nil && MayPrune(atom, ref.Kind, object) {
			unasked = append(unasked, ref)
		}
	}
	slices.SortFunc(unasked, func(a, b Ref) int { return cmp.Compare(a.String(), b.String()) })
	for _, ref := range unasked {
		old := Obsolete{Ref: ref, Live: live[ref], Record: cmp.Or(recordIn(atom, ref), v1.ChildStatus{Kind: ref.Kind.Kind, Name: ref.Name})}
		if slices.Contains(untouched, ref) {
			set.Untouched = append(set.Untouched, old)
		} else {
			set.Obsolete = append(set.Obsolete, old)
		}
	}
	return set, nil
}

// MayPrune reports whether a live object is the Atom's to delete once nothing asks for it.
// Restored history and a restored canary are not adopted first, as no spec asks for them.
func MayPrune(atom *v2.Atom, kind *render.Kind, live client.Object) bool {
	relation := RelationOf(atom, live)
	return !kind.IsData && (relation == Owned || relation == Orphaned && (IsHistory(live) || IsCanary(live)))
}

// Find returns a desired child, or nil.
func (s Set) Find(ref Ref) *Child {
	if i := slices.IndexFunc(s.Desired, func(c Child) bool { return c.Ref() == ref }); i >= 0 {
		return &s.Desired[i]
	}
	return nil
}

// Owned returns the live object of a desired child, or nil if the Atom does not control one.
func (s Set) Owned(ref Ref) client.Object {
	if c := s.Find(ref); c != nil && c.Relation == Owned {
		return c.Live
	}
	return nil
}

// IsAsDesired reports whether the Atom has just the children that it asks for, each as it asks.
func (s Set) IsAsDesired() bool {
	return len(s.Obsolete) == 0 && !slices.ContainsFunc(s.Desired, func(c Child) bool { return c.State != UpToDate })
}

// Records returns the value of status.children.
func (s Set) Records() (records []v1.ChildStatus) {
	for _, c := range s.Desired {
		if c.Record.Kind != "" {
			records = append(records, c.Record)
		}
	}
	for _, old := range slices.Concat(s.Obsolete, s.Untouched) {
		records = append(records, old.Record)
	}
	return records
}

// MainService names the Service that spec.service describes.
func MainService(atom *v2.Atom) Ref {
	return Ref{render.KindNamed("Service"), render.ServiceName(atom)}
}
