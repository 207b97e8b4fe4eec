// Package neighbours looks at the other objects in an Atom's namespace that bear on it.
// Its reads are bounded, and one that fails, as for want of a right, finds nothing.
package neighbours

import (
	"context"
	"maps"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// +kubebuilder:rbac:groups="",resources=limitranges,verbs=list

// App is an Atom that is being admitted.
type App struct {
	Atom *v2.Atom
	// Workload is its desired one, or nil.
	Workload workload.Workload
	Children child.Set
	// Exposed are the children that are new, or select other pods than before. Only they are held
	// against other workloads and Atoms, so that an everyday edit lists none of those.
	Exposed []child.Child
}

// has reports whether the Atom asks for an object, or is about to give it up.
func (a App) has(kind, name string) bool {
	ref := child.Ref{Kind: render.KindNamed(kind), Name: name}
	return a.Children.Find(ref) != nil || slices.ContainsFunc(a.Children.Obsolete, func(old child.Obsolete) bool { return old.Ref == ref })
}

// Warnings names the objects that the app would get in the way of.
func (f *Finder) Warnings(ctx context.Context, app App) []string {
	checks := []func(context.Context, App) []string{f.otherBudgets, f.otherAutoscalers, f.otherWorkloads, f.otherAtoms, f.leftovers}
	found := make([][]string, len(checks))
	var group sync.WaitGroup
	for i, check := range checks {
		group.Go(func() { found[i] = check(ctx, app) })
	}
	group.Wait()
	return slices.Concat(found...)
}

// DefaultRequests returns what the namespace's LimitRanges have a container request if it does not say.
func (f *Finder) DefaultRequests(ctx context.Context, namespace string) corev1.ResourceList {
	requests := corev1.ResourceList{}
	for _, limitRange := range listFrom(ctx, f.apiServer, namespace, &corev1.LimitRangeList{}).Items {
		for _, limit := range limitRange.Spec.Limits {
			if limit.Type == corev1.LimitTypeContainer {
				// The API server has filled this in from default, max and min.
				maps.Copy(requests, limit.DefaultRequest)
			}
		}
	}
	return requests
}
