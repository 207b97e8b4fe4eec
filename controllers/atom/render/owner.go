package render

import (
	"crypto/sha256"
	"encoding/hex"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// setOwner ties a child to its Atom. The garbage collector follows every owner
// reference, so a child that is to outlive the Atom gets a label instead.
func setOwner(child metav1.Object, kind *Kind, atom *v2.Atom) {
	if kind.Outlives(atom) {
		child.GetLabels()[v2.OwnerLabel] = OwnerMark(atom, child.GetName())
		return
	}
	delete(child.GetLabels(), v2.OwnerLabel)
	child.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(atom, v2.GroupVersion.WithKind("Atom"))})
}

// Outlives reports whether children of the kind stay when the Atom is deleted.
func (k *Kind) Outlives(atom *v2.Atom) bool {
	return k.IsData || atom.Spec.DeletionPolicy == v2.DeletionPolicyOrphan
}

// OwnerMark returns the value of v2.OwnerLabel. It depends on the child's name, so that a copy of a child is not one.
func OwnerMark(atom *v2.Atom, childName string) string {
	sum := sha256.Sum256([]byte(string(atom.UID) + "/" + childName))
	return hex.EncodeToString(sum[:10])
}
