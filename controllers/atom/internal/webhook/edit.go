package webhook

import (
	"context"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/validation"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// edit is a create or an update of an Atom, in terms of its children.
type edit struct {
	// old is empty for a create.
	atom, old *v2.Atom
	live      child.Objects
	children  child.Set
	// before is what the old Atom asked for.
	before map[child.Ref]render.Child
}

func newEdit(atom, old *v2.Atom, live child.Objects) (edit, error) {
	children, err := child.NewSet(atom, child.Render(atom, live), live)
	e := edit{atom: atom, old: old, live: live, children: children, before: map[child.Ref]render.Child{}}
	if old.UID != "" {
		for _, c := range child.Render(old, live) {
			e.before[child.RefOf(c)] = c
		}
	}
	return e, err
}

// readChildren reads the objects that the Atom asks for, and those that it gives up.
func readChildren(ctx context.Context, reader client.Reader, atom, old *v2.Atom, asked []render.Child) (child.Objects, error) {
	wanted := sets.New(child.RefsOf(atom, asked)...)
	if old.UID != "" {
		wanted.Insert(child.RefsOf(old, validation.ValidChildren(old))...)
	}
	refs := wanted.UnsortedList()

	objects := make([]client.Object, len(refs))
	var group errgroup.Group
	for i, ref := range refs {
		group.Go(func() (err error) {
			objects[i], err = child.Read(ctx, reader, atom.Namespace, ref)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	live := child.Objects{}
	for i, object := range objects {
		if object != nil {
			live[refs[i]] = object
		}
	}
	return live, nil
}

// workload returns the desired one, or nil.
func (e edit) workload() workload.Workload {
	if c := e.children.Find(workload.RefOf(e.atom)); c != nil {
		return workload.Of(c.Object)
	}
	return nil
}

// changed leaves out the children that the old Atom asked for in the same form and that are not
// about to be taken over, so that one the server has come to refuse does not block other edits.
// It also leaves out the copies of a ConfigMap, which could only repeat its mistakes.
func (e edit) changed() (changed []child.Child) {
	for _, c := range e.children.Desired {
		before, wasAsked := e.before[c.Ref()]
		if child.IsHistory(c.Object) || wasAsked && !isTakenOver(c) && equality.Semantic.DeepEqual(before.AsWritten, c.AsWritten) {
			continue
		}
		if wasAsked && !equality.Semantic.DeepEqual(before.AsWritten, before.Object) {
			// Leftovers that were accepted once do not block later edits.
			c.AsWritten = c.Object
		}
		changed = append(changed, c)
	}
	return changed
}

// exposed returns the children that are new, or that select or label pods otherwise than before.
func (e edit) exposed() []child.Child {
	podLabels := func(object client.Object) map[string]string {
		if service, isService := object.(*corev1.Service); isService {
			return service.Spec.Selector
		}
		if pods := workload.Of(object); pods != nil {
			return pods.Template().Labels
		}
		return nil
	}
	return slices.DeleteFunc(slices.Clone(e.children.Desired), func(c child.Child) bool {
		before, wasAsked := e.before[c.Ref()]
		return wasAsked && maps.Equal(podLabels(before.Object), podLabels(c.Object))
	})
}

func isTakenOver(c child.Child) bool {
	return c.Relation == child.Adoptable || c.Relation == child.Orphaned
}
