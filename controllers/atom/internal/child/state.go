package child

import (
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// State is how a live object compares with the desired one.
type State int

const (
	// Outdated means that the desired object has not been applied.
	Outdated State = iota
	// Drifted means that it was applied, and someone has since edited or deleted it.
	Drifted
	// UpToDate means that an apply would change nothing.
	UpToDate
)

var digestLabel = fieldpath.MakePathOrDie("metadata", "labels", v2.DigestLabel)

// compare does not look at values, since the API server and admission webhooks add
// to them. The digest says what was last applied, and whoever changes or removes
// one of its fields takes that out of our managed fields.
func (c Child) compare(atom *v2.Atom, desired []byte) (State, error) {
	ours, err := ourFields(c.Live)
	if err != nil {
		return Outdated, err
	}
	// Without a digest of ours, the status is what is left to tell a repair from an update.
	applied, isLabelled := c.Record.AppliedDigest, ours.Has(digestLabel)
	if isLabelled {
		applied = c.Live.GetLabels()[v2.DigestLabel]
	}
	if applied != c.Digest {
		return Outdated, nil
	}
	switch intact, err := ownsAll(ours, desired); {
	case err != nil || !intact || c.Relation != Owned:
		return Drifted, err
	case isLabelled:
		return UpToDate, nil
	default:
		return c.compareUnlabelled(atom), nil
	}
}

// compareUnlabelled goes by the status for a child of a release before 0.3.0. Applying it only
// to add the label would pass it through admission again, which may refuse it or restart its pods.
func (c Child) compareUnlabelled(atom *v2.Atom) State {
	switch {
	case !c.isRecorded():
		return Drifted
	case atom.Generation > atom.Status.ObservedGeneration+1:
		// An edit may have been applied and taken back since the status was written.
		return Outdated
	default:
		return UpToDate
	}
}

// HasForeignAnnotation reports whether another has set an annotation on an object that the operator has applied.
func HasForeignAnnotation(live client.Object, key string) bool {
	if _, isSet := live.GetAnnotations()[key]; !isSet {
		return false
	}
	ours, err := ourFields(live)
	return err == nil && !ours.Empty() && !ours.Has(fieldpath.MakePathOrDie("metadata", "annotations", key))
}
