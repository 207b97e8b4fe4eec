package child

import (
	"k8s.io/apimachinery/pkg/api/validate/content"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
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

// maxRecords bounds the reads that a status can ask for. It is well above the children that an Atom can have.
const maxRecords = 400

// RecordedRefs names the children that the status lists.
func RecordedRefs(atom *v2.Atom) (refs []Ref) {
	for _, record := range atom.Status.Children[:min(len(atom.Status.Children), maxRecords)] {
		// A name that no object can have could not even be asked for.
		if kind := render.KindNamed(record.Kind); kind != nil && len(content.IsDNS1123Subdomain(record.Name)) == 0 {
			refs = append(refs, Ref{kind, record.Name})
		}
	}
	return refs
}
