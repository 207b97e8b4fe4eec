package child

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// Relation is how the object that has a child's name stands to the Atom.
type Relation int

const (
	// Absent means that there is no such object.
	Absent Relation = iota
	// Owned means that the Atom controls it.
	Owned
	// Orphaned means that it has the Atom's label and no owner, as after a restore.
	Orphaned
	// Adoptable means that it has no owner, and the Atom asks to adopt.
	Adoptable
	// Terminating means that it is being deleted, or was left to the garbage collector by an earlier Atom of this name.
	Terminating
	// Foreign means that it is someone else's.
	Foreign
)

// AtomKind is the kind that owns children.
var AtomKind = v2.GroupVersion.WithKind("Atom").GroupKind()

// RelationOf says whose a live object is. It may be nil.
func RelationOf(atom *v2.Atom, live client.Object) Relation {
	if live == nil {
		return Absent
	}
	owner := metav1.GetControllerOfNoCopy(live)
	switch {
	case live.GetDeletionTimestamp() != nil:
		return Terminating
	case owner != nil && owner.UID == atom.UID:
		return Owned
	case isAtom(owner) && owner.Name == atom.Name:
		return Terminating
	case len(live.GetOwnerReferences()) > 0:
		return Foreign
	case live.GetLabels()[v2.NameLabel] == render.Mark(atom.Name):
		return Orphaned
	case MayAdopt(atom):
		return Adoptable
	default:
		return Foreign
	}
}

// IsWritable reports whether the object exists and the Atom may write to it.
func (r Relation) IsWritable() bool {
	return r == Owned || r == Orphaned || r == Adoptable
}

// IsTaken reports whether the object exists and the Atom may not write to it.
func (r Relation) IsTaken() bool {
	return r == Terminating || r == Foreign
}

// MayAdopt reports whether the Atom asks to take over ownerless objects.
func MayAdopt(atom *v2.Atom) bool {
	return atom.Annotations[v2.AdoptAnnotation] == "true"
}

// ArePaused reports whether the Atom asks that none of its children be written.
func ArePaused(atom *v2.Atom) bool {
	return atom.Annotations[v2.PausedAnnotation] == "true"
}

// AtomOf names the Atom that controls an object or, failing that, labelled it.
func AtomOf(live client.Object) string {
	if owner := metav1.GetControllerOfNoCopy(live); isAtom(owner) {
		return owner.Name
	}
	return live.GetLabels()[v2.NameLabel]
}

func isAtom(owner *metav1.OwnerReference) bool {
	return owner != nil && schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).GroupKind() == AtomKind
}
