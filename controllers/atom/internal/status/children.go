package status

import (
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

// NameTaken explains a child whose name another object has.
func NameTaken(c child.Child) conditions.Condition {
	if c.Relation == child.Terminating && c.Kind.IsData {
		return conditions.New(conditions.Reconciling, v2.ReasonNameTaken,
			"someone has deleted %s; it goes once no pod uses it, and an empty one is then made, so save its data now", c)
	}
	if c.Relation == child.Terminating {
		return conditions.New(conditions.Reconciling, v2.ReasonNameTaken, "waiting for the previous %s to be deleted", c)
	}
	remedy, rename := "delete it", "delete it, or give the Atom another name"
	if c.NamePath != "" {
		rename = "delete it, or change " + c.NamePath
	}
	if c.Kind.IsData {
		// It holds someone's data.
		remedy, rename = "change "+c.NamePath, "change "+c.NamePath
	}
	if child.IsForRollout(c.Object) {
		return conditions.New(conditions.Stalled, v2.ReasonNameTaken, "%s already exists, and spec.rollout needs its name; %s", c, rename)
	}
	if owners := c.Live.GetOwnerReferences(); len(owners) > 0 {
		owner := ptr.Deref(metav1.GetControllerOf(c.Live), owners[0])
		return conditions.New(conditions.Stalled, v2.ReasonNameTaken,
			"%s already exists and belongs to %s %s; %s", c, owner.Kind, owner.Name, rename)
	}
	if c.Live.GetLabels()[v2.OwnerLabel] != "" {
		return conditions.New(conditions.Stalled, v2.ReasonNameTaken,
			"%s already exists and belongs to Atom %s; if that Atom is gone, remove the label %s from it", c, child.AtomOf(c.Live), v2.OwnerLabel)
	}
	return conditions.New(conditions.Stalled, v2.ReasonNameTaken,
		"%s already exists and is not this Atom's; %s, or annotate the Atom with %s=true to take it over", c, remedy, v2.AdoptAnnotation)
}

// WriteFailed explains a child that could not be written.
func WriteFailed(c child.Child, err error) conditions.Condition {
	switch {
	case errors.Is(err, child.ErrContested):
		return conditions.New(conditions.Stalled, v2.ReasonContested,
			"something else keeps changing %s; its managed fields name what, and the Atom should leave those fields out", c)
	case child.IsNotServed(c.Kind, err):
		return conditions.New(conditions.Stalled, v2.ReasonKindNotServed, "%s: %s will be made once %s are installed", c.SpecPath, c, c.Kind.Addon)
	case child.IsRefusal(err):
		return conditions.New(conditions.Stalled, v2.ReasonChildRefused, "%s is refused: %s", c, child.DescribeCauses(child.Causes(c.Child, err)))
	default:
		return conditions.New(conditions.Reconciling, v2.ReasonRetrying, "writing %s: %v", c, err)
	}
}

func deleteFailed(old child.Obsolete) conditions.Condition {
	if child.IsRefusal(old.Err) {
		return conditions.New(conditions.Stalled, v2.ReasonChildRefused, "deleting %s is refused: %v", old, old.Err)
	}
	return conditions.New(conditions.Reconciling, v2.ReasonRetrying, "deleting %s: %v", old, old.Err)
}
