// Package release tells from an Atom's status where its revision is in spec.rollout, and what can be asked of it there.
package release

import (
	"fmt"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// PhaseOf is empty unless a revision is on its way.
func PhaseOf(atom *v2.Atom) v2.RolloutPhase {
	if atom.Status.Rollout == nil {
		return ""
	}
	return atom.Status.Rollout.Phase
}

// IsHeld reports whether spec.rollout keeps the spec's revision from the workload.
func IsHeld(atom *v2.Atom) bool {
	return atom.Status.Rollout != nil && PhaseOf(atom) != v2.RolloutPromoting
}

// HasCanary reports whether the spec asks for one.
func HasCanary(atom *v2.Atom) bool {
	return atom.Spec.Rollout != nil && atom.Spec.Rollout.Canary != nil
}

// StepID returns the name of the canary's present step, or an error that says what to do in its place.
func StepID(atom *v2.Atom) (string, error) {
	var why string
	switch phase := PhaseOf(atom); {
	case atom.Status.ObservedGeneration != atom.Generation:
		// The step may be one of a revision that the spec has replaced.
		why = "the operator has yet to see the last change to %s; look at `kubectl atom status %[1]s`, and try again"
	case phase == v2.RolloutCanary && atom.Status.Rollout.StepID != "":
		return atom.Status.Rollout.StepID, nil
	case phase == v2.RolloutBefore:
		why = "%s has no canary while it waits for spec.rollout.before, which cannot be skipped; " +
			"follow it with `kubectl atom status %[1]s --watch`, or go back with `kubectl atom undo %[1]s`"
	case phase == v2.RolloutPromoting:
		why = "the new revision of %s has passed, and its pods roll to it; follow it with `kubectl atom status %[1]s --watch`, or go back with `kubectl atom undo %[1]s`"
	case phase == v2.RolloutFailed:
		why = "the new revision of %s has failed or was aborted; try it again with `kubectl atom retry %[1]s`, or drop it with `kubectl atom undo %[1]s`"
	case !HasCanary(atom):
		why = "%s has no canary, since spec.rollout.canary is not set; `kubectl atom undo %[1]s` goes back from a release"
	default:
		why = "%s has no canary now; the next revision starts one, and `kubectl atom undo %[1]s` goes back from the last"
	}
	return "", fmt.Errorf(why, atom.Name)
}
