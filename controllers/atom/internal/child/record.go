package child

import (
	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// recordIn returns a child's entry in the Atom's status, or an empty one.
func recordIn(atom *v2.Atom, ref Ref) v1.ChildStatus {
	for _, record := range atom.Status.Children {
		if record.Kind == ref.Kind.Kind && record.Name == ref.Name {
			return record
		}
	}
	return v1.ChildStatus{}
}

func (c Child) newRecord() v1.ChildStatus {
	return v1.ChildStatus{
		Kind:          c.Kind.Kind,
		Name:          c.Live.GetName(),
		Generation:    c.Live.GetGeneration(),
		AppliedDigest: c.Digest,
		OwnedDigest:   Digest(append([]byte(c.Live.GetUID()), rawFields(c.Live)...)),
	}
}

// isRecorded leaves out the generation, which others' edits raise too.
func (c Child) isRecorded() bool {
	current := c.newRecord()
	return c.Record.AppliedDigest == current.AppliedDigest && c.Record.OwnedDigest == current.OwnedDigest && c.Record.Generation <= current.Generation
}
