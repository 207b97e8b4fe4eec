package child

import (
	"reflect"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/ownership"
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
	case owner == nil && isMarkedBy(atom, live):
		return Owned
	case len(live.GetOwnerReferences()) > 0 || isKeptByAnother(atom, live) || isStatefulSetHistory(live):
		return Foreign
	case isTakenBack(atom, live):
		return Orphaned
	case MayAdopt(atom):
		return Adoptable
	default:
		return Foreign
	}
}

// isTakenBack reports whether the Atom takes an ownerless object without being asked to adopt.
// Admission checks the author's rights over one that has only the label, and has seen those that are no newer than the Atom.
// A later one is taken unchecked until the Atom's first status, since a restore may make it just ahead of the operator.
func isTakenBack(atom *v2.Atom, live client.Object) bool {
	return live.GetLabels()[v2.NameLabel] == render.Mark(atom.Name) &&
		(WasChild(atom, live) || !live.GetCreationTimestamp().After(atom.CreationTimestamp.Time) || atom.Status.ObservedGeneration < 1)
}

// replacesApplier is true of an Orphaned object too, if the Atom asks to adopt and a deployment tool has marked that, as when a move was reverted.
func (c Child) replacesApplier(atom *v2.Atom) bool {
	if c.Relation != Orphaned || !MayAdopt(atom) {
		return c.Relation == Adoptable
	}
	// The Atom may itself give a child such a label, as app.kubernetes.io/instance.
	return slices.ContainsFunc(keysOf(c.Live).Difference(keysOf(c.Object)).UnsortedList(), render.IsTrackingKey)
}

func keysOf(object client.Object) sets.Set[string] {
	return sets.KeySet(object.GetLabels()).Union(sets.KeySet(object.GetAnnotations()))
}

// WasChild reports whether more than the Atom's label, which is copied along with a
// manifest, shows that an object was a child of an Atom of this name.
func WasChild(atom *v2.Atom, live client.Object) bool {
	_, wasApplied := ownership.Ours(live.GetManagedFields())
	return wasApplied || IsHistory(live) || live.GetName() == atom.Name
}

// IsHistory reports whether an object keeps a version of the template or the config, which no spec names.
func IsHistory(object client.Object) bool {
	_, isRevision := object.(*appsv1.ControllerRevision)
	return isRevision || render.CopiedName(object) != ""
}

// IsCanary reports whether an object is one of a canary's.
func IsCanary(object client.Object) bool { return object.GetLabels()[v2.CanaryLabel] != "" }

// IsForRollout reports whether an object is a canary's, or the record of spec.rollout.
func IsForRollout(object client.Object) bool {
	_, isRevision := object.(*appsv1.ControllerRevision)
	return IsCanary(object) || isRevision && object.GetAnnotations()[v2.RolloutAnnotation] != ""
}

// isStatefulSetHistory knows a StatefulSet's own revision, which has its pods' labels and so may have the Atom's.
func isStatefulSetHistory(live client.Object) bool {
	_, isRevision := live.(*appsv1.ControllerRevision)
	return isRevision && live.GetLabels()["controller.kubernetes.io/hash"] != ""
}

// isMarkedBy knows a child that has no owner reference by its label or, should that be stripped, by the status.
func isMarkedBy(atom *v2.Atom, live client.Object) bool {
	if live.GetLabels()[v2.OwnerLabel] == render.OwnerMark(atom, live.GetName()) {
		return true
	}
	_, wasApplied := ownership.Ours(live.GetManagedFields())
	return wasApplied && !isKeptByAnother(atom, live) &&
		slices.ContainsFunc(atom.Status.Children, func(record v1.ChildStatus) bool {
			kind := render.KindNamed(record.Kind)
			return record.Name == live.GetName() && kind != nil && kind.Outlives(atom) && reflect.TypeOf(kind.New()) == reflect.TypeOf(live)
		})
}

// isKeptByAnother reports whether an object is the child of an Atom of another name, and is to outlive that.
func isKeptByAnother(atom *v2.Atom, live client.Object) bool {
	name := live.GetLabels()[v2.NameLabel]
	return live.GetLabels()[v2.OwnerLabel] != "" && name != "" && name != render.Mark(atom.Name)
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

// IsUnchecked reports whether the Atom has fields that no admission has checked.
func IsUnchecked(atom *v2.Atom) bool {
	return metav1.HasAnnotation(atom.ObjectMeta, v2.UncheckedAnnotation)
}

// ArePaused reports whether the Atom asks that none of its children be written.
func ArePaused(atom *v2.Atom) bool {
	return atom.Annotations[v2.PausedAnnotation] == "true"
}

// AtomOf names the Atom that controls an object or, failing that, labelled it. A label has a long name as render.Mark shortens it.
func AtomOf(live client.Object) string {
	if owner := metav1.GetControllerOfNoCopy(live); isAtom(owner) {
		return owner.Name
	}
	return live.GetLabels()[v2.NameLabel]
}

func isAtom(owner *metav1.OwnerReference) bool {
	return owner != nil && schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).GroupKind() == AtomKind
}
