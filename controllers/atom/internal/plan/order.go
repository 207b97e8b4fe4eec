package plan

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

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

// applies puts the leading children, and a template to go back to, before the workload.
func applies(atom *v2.Atom, children child.Set, leading []child.Ref) []Write {
	var first, rest []Write
	running := children.Find(workload.RefOf(atom))
	for _, c := range children.Desired {
		write := Write{Ref: c.Ref()}
		switch {
		case c.State == child.UpToDate || c.Relation.IsTaken():
		case write.Ref == running.Ref():
			write.AfterApplying = leading
			rest = append(rest, write)
		case slices.Contains(leading, write.Ref) || c.Kind.Kind == render.RevisionKind && running.Relation.IsWritable():
			first = append(first, write)
		default:
			rest = append(rest, afterWorkload(atom, children, c))
		}
	}
	return append(first, rest...)
}

func afterWorkload(atom *v2.Atom, children child.Set, c child.Child) Write {
	write, service := Write{Ref: c.Ref()}, child.MainService(atom)
	if c.Relation != child.Owned {
		// Until the workload is ours, the others would serve a stranger's pods, or none.
		write.AfterOwning = append(write.AfterOwning, workload.RefOf(atom))
	}
	switch {
	case c.Kind.Post != render.RoutePost:
	case c.Relation != child.Owned:
		// It would publish a stranger's Service.
		write.AfterOwning = append(write.AfterOwning, service)
	case !hasPort(children.Owned(service), render.RoutePort(&atom.Spec)):
		write.AfterApplying = append(write.AfterApplying, service)
	}
	return write
}

func hasPort(live client.Object, number int32) bool {
	service, ok := live.(*corev1.Service)
	return ok && slices.ContainsFunc(service.Spec.Ports, func(port corev1.ServicePort) bool { return port.Port == number })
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
