package inspect

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/plan"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/status"
	"github.com/atom-operator/atom-operator/controllers/atom/ownership"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// Children returns the live objects that are the Atom's, each with its kind set, in the order of render.Kinds.
func Children(ctx context.Context, reader client.Reader, atom *v2.Atom) (children []client.Object, err error) {
	live, err := readChildren(ctx, reader, atom)
	for _, ref := range slices.SortedFunc(maps.Keys(live), byKind) {
		if child.RelationOf(atom, live[ref]) == child.Owned {
			children = append(children, live[ref])
		}
	}
	return children, err
}

func byKind(a, b child.Ref) int {
	return cmp.Or(slices.Index(render.Kinds, a.Kind)-slices.Index(render.Kinds, b.Kind), cmp.Compare(a.Name, b.Name))
}

// readChildren reads what the spec asks for, and what the status lists.
func readChildren(ctx context.Context, reader client.Reader, atom *v2.Atom) (child.Objects, error) {
	desired, _ := plan.Desired(atom, nil)
	live, refs := child.Objects{}, append(child.RefsOf(atom, desired), child.RecordedRefs(atom)...)
	if err := live.Read(ctx, reader, atom.Namespace, refs...); err != nil {
		return nil, err
	}
	for ref, object := range live {
		object.GetObjectKind().SetGroupVersionKind(ref.Kind.GroupVersionKind)
	}
	return live, nil
}

// Change is a child before and after an edit of its Atom.
type Change struct {
	// Live is the object as it is. Before is the part of it that the Atom decides, or would on adopting it. Both are nil for a new child.
	Live, Before client.Object
	// After is nil for one that would be deleted.
	After client.Object
	// Obstacle, if set, is why the operator would not write the child.
	Obstacle string
}

// Changes compares the children with those of an edited Atom, as they will be once its rollout is over. The Atom is the API server's
// answer to a dry run, and stored is nil if it is new. The operator's own records, such as copies of config, and a canary are left out.
func Changes(ctx context.Context, reader client.Reader, atom, stored *v2.Atom) (changes []Change, err error) {
	live, err := readChildren(ctx, reader, atom)
	if err != nil {
		return nil, err
	}
	after, err := outcomeOf(atom, live)
	var before child.Set
	if err == nil && stored != nil {
		before, err = outcomeOf(stored, live)
	}
	if err != nil {
		return nil, err
	}
	for _, c := range after.Desired {
		changes = append(changes, Change{Live: c.Live, After: c.Object})
		if c.Relation.IsTaken() {
			changes[len(changes)-1] = Change{After: c.Object, Obstacle: status.NameTaken(c).Message}
		}
	}
	for _, old := range after.Obsolete {
		changes = append(changes, Change{Live: old.Live})
	}
	changes = slices.DeleteFunc(changes, func(change Change) bool {
		object := cmp.Or(change.After, change.Live)
		return child.IsHistory(object) || child.IsCanary(object)
	})
	for i := range changes {
		if changes[i].Before, err = decidedIn(changes[i].Live, before, after); err != nil {
			return nil, err
		}
	}
	return changes, nil
}

// outcomeOf returns what the spec asks for or, while a rollback holds, what the operator keeps in its place.
func outcomeOf(atom *v2.Atom, live child.Objects) (child.Set, error) {
	past, err := rollout.HistoryOf(atom, live)
	if err != nil {
		return child.Set{}, err
	}
	if past.Rollback == nil {
		return child.NewSet(atom, child.Render(atom, live), live)
	}
	planned := plan.For(plan.Observed{Atom: atom, Live: live, History: past, Pods: func() []*podcache.Pod { return nil }}, time.Now())
	return planned.Status.Children, planned.Status.Err
}

// decidedIn prefers what is known to have been applied, since a webhook may have changed the live values.
func decidedIn(live client.Object, before, after child.Set) (client.Object, error) {
	if live == nil {
		return nil, nil
	}
	ref := child.Ref{Kind: render.KindNamed(live.GetObjectKind().GroupVersionKind().Kind), Name: live.GetName()}
	if c := before.Find(ref); c != nil && c.State == child.UpToDate {
		return c.Object, nil
	}
	if c := after.Find(ref); c != nil && c.ReplacesApplier {
		return ownership.Authored(live)
	}
	return ownership.Applied(live)
}
