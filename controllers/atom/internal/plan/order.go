package plan

import (
	"slices"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// Write is an apply or a delete of one child.
type Write struct {
	child.Ref
	// AfterOwning and AfterApplying name the children that must by then be the Atom's, or be as it asks.
	AfterOwning, AfterApplying []child.Ref
}

// IsDue reports whether the children are as the write needs them.
func (w Write) IsDue(children child.Set) bool {
	return !slices.ContainsFunc(w.AfterOwning, func(ref child.Ref) bool { return children.Owned(ref) == nil }) &&
		!slices.ContainsFunc(w.AfterApplying, func(ref child.Ref) bool { return children.Find(ref).State != child.UpToDate })
}

func applies(atom *v2.Atom, children child.Set) (writes []Write) {
	workloadRef := workload.RefOf(atom)
	for _, c := range children.Desired {
		if c.State == child.UpToDate || c.Relation.IsTaken() {
			continue
		}
		write := Write{Ref: c.Ref()}
		if c.Relation != child.Owned && write.Ref != workloadRef {
			// Until the workload is ours, the others would serve a stranger's pods, or none.
			write.AfterOwning = append(write.AfterOwning, workloadRef)
		}
		if c.Relation != child.Owned && c.Kind.Post == render.RoutePost {
			// It would publish a stranger's Service.
			write.AfterOwning = append(write.AfterOwning, child.MainService(atom))
		}
		if c.Kind.Kind == render.RevisionKind && children.Owned(workloadRef) != nil {
			// A template to go back to is stored before the workload can lose it.
			writes = slices.Insert(writes, 0, write)
		} else {
			writes = append(writes, write)
		}
	}
	return writes
}

// deletes keeps each child until those that take over its role are written.
func deletes(children child.Set) (writes []Write) {
	for _, old := range children.Obsolete {
		write := Write{Ref: old.Ref}
		for _, c := range children.Desired {
			if old.Kind.Post != "" && c.Kind.Post == old.Kind.Post {
				write.AfterApplying = append(write.AfterApplying, c.Ref())
			}
		}
		writes = append(writes, write)
	}
	return writes
}
