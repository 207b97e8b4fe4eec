package observe

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/plan"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// readChildren reads the objects that the Atom asks for, and those that it may have from earlier.
func (o *Observer) readChildren(ctx context.Context, reader client.Reader, atom *v2.Atom, desired []render.Child) (child.Objects, error) {
	refs, err := o.knownChildren(ctx, atom)
	if err != nil {
		return nil, err
	}
	refs.Insert(child.RefsOf(atom, desired)...).Insert(plan.RolloutRefs(atom, desired)...)

	live := child.Objects{}
	for ref := range refs {
		from := reader
		if ref.Kind.Addon != "" {
			// Only their metadata is cached, since one object that did not decode would stop the watch for all.
			from = o.apiServer
		}
		if err := live.Read(ctx, from, atom.Namespace, ref); err != nil {
			return nil, err
		}
	}
	return live, nil
}

// knownChildren looks both in the status, which a restore loses, and in the
// cache, which misses a child whose labels were stripped.
func (o *Observer) knownChildren(ctx context.Context, atom *v2.Atom) (sets.Set[child.Ref], error) {
	refs := sets.New(child.RecordedRefs(atom)...)
	for _, kind := range render.Kinds {
		cached, list := o.cache, kind.NewList()
		if kind.Addon != "" {
			if !o.addons.isWatched(kind) {
				continue
			}
			cached, list = o.addons.cache, metadataListOf(kind)
		}
		ofAtom := client.MatchingFields{atomIndex: render.Mark(atom.Name)}
		if err := cached.List(ctx, list, client.InNamespace(atom.Namespace), ofAtom, client.UnsafeDisableDeepCopy); err != nil {
			return nil, fmt.Errorf("listing each %s of the Atom: %w", kind.Kind, err)
		}
		items, err := meta.ExtractList(list)
		if err != nil {
			return nil, err
		}
		for _, item := range items {
			if object, ok := item.(client.Object); ok {
				refs.Insert(child.Ref{Kind: kind, Name: object.GetName()})
			}
		}
	}
	return refs, nil
}
