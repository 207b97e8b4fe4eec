package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	watchtools "k8s.io/client-go/tools/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
)

// follow reports on the Atoms until the rollout of each has ended, well or not. It returns those that still exist, as last seen.
func (o *statusOptions) follow(ctx context.Context, kube *cluster, asked []*v2.Atom) (atoms []*v2.Atom, areReady bool, err error) {
	options := []client.ListOption{client.InNamespace(kube.namespace)}
	if o.name != "" {
		options = append(options, client.MatchingFields{metav1.ObjectNameField: asked[0].Name})
	}
	bounded, cancel := watchtools.ContextWithOptionalTimeout(ctx, o.timeout)
	defer cancel()
	atoms = slices.Clone(asked)
	said := map[types.UID]string{}
	err = watchUntil(bounded, kube, &v2.Atom{}, &v2.AtomList{}, func(seen []*v2.Atom) (bool, error) {
		atoms = o.refresh(atoms, seen)
		for _, atom := range atoms {
			if line := o.printer().Progress(atom); line != said[atom.UID] {
				said[atom.UID] = line
				o.reportProgress(atom, line)
				if hint := o.printer().Awaited(atom); hint != "" {
					o.remarkf("%s", hint)
				}
			}
		}
		return !slices.ContainsFunc(atoms, isUnderWay), nil
	}, options...)
	switch {
	case ctx.Err() != nil:
		return nil, false, exitInterrupted
	case errors.Is(err, context.DeadlineExceeded):
		o.remarkf("Gave up after %s.", o.timeout)
		err = nil
	}
	if o.objects == nil && len(atoms) > 0 {
		_, _ = fmt.Fprintln(o.Out)
	}
	return atoms, len(atoms) == len(asked) && !slices.ContainsFunc(atoms, func(atom *v2.Atom) bool { return !inspect.StateOf(atom).IsReady }), err
}

func isUnderWay(atom *v2.Atom) bool {
	state := inspect.StateOf(atom)
	return !state.IsReady && !state.IsStalled && state.Reason != v2.ReasonPaused
}

// refresh replaces each Atom by what the watch has of it, and drops those that are deleted.
func (o *statusOptions) refresh(atoms, seen []*v2.Atom) (fresh []*v2.Atom) {
	byUID := map[types.UID]*v2.Atom{}
	for _, atom := range seen {
		byUID[atom.UID] = atom
	}
	for _, atom := range atoms {
		if now := byUID[atom.UID]; now == nil || now.DeletionTimestamp != nil {
			o.remarkf("%s was deleted.", atom.Name)
		} else {
			fresh = append(fresh, now)
		}
	}
	return fresh
}

func (o *statusOptions) reportProgress(atom *v2.Atom, line string) {
	switch {
	case o.objects != nil:
		// Stdout is for the objects alone.
		state := inspect.StateOf(atom)
		o.remarkf("%s: %s: %s", atom.Name, state.Reason, state.Message)
	case o.allNamespaces:
		_, _ = fmt.Fprintf(o.Out, "%s/%s\n", atom.Namespace, line)
	default:
		_, _ = fmt.Fprintln(o.Out, line)
	}
}
