package main

import (
	"context"
	"fmt"

	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// newAppRig has what whole apps need: nodes, and the class of their Ingresses.
func newAppRig(ctx context.Context) *rig {
	r := newRig(ctx, 10)
	check(r.Create(ctx, &networkingv1.IngressClass{ObjectMeta: metav1.ObjectMeta{Name: "public"}, Spec: networkingv1.IngressClassSpec{Controller: "example.com/none"}}))
	return r
}

func benchApps(ctx context.Context, results *report) {
	l := newLoad(wholeApps, "whole apps", wholeApp)
	r := newAppRig(ctx)
	bareCreate, bareRelease := r.createAll(ctx, l, bare{r}), r.releaseAll(ctx, l, bare{r})
	r.stop()

	r = newAppRig(ctx)
	results.addRatio(l.name+" until Ready", r.createAtoms(ctx, l).time, bareCreate, 1.4)
	writes, ready := r.storedWrites(ctx), r.stored(ctx, l.atoms[0])
	results.add("  writes for each app", writes/wholeApps, noTarget, "", fmt.Sprintf("%d children, %s pods", len(ready.Status.Children), ready.Status.Summary.Ready))
	results.addRatio("a new image on all, until Ready", r.releaseAll(ctx, l, withAtoms{r}), bareRelease, 1.3)
	awaitCalm(ctx)
	results.add("  writes for each release", (r.storedWrites(ctx)-writes)/wholeApps, 4, "", "")
	r.benchAdmission(ctx, results, "admission of a whole app", 3, func(atom *v2.Atom, _ []client.Object) error { return r.Create(ctx, atom, client.DryRunAll) })
	r.stop()

	r = newAppRig(ctx)
	defer r.stop()
	fewest := newFloor(ctx, r, ready)
	results.addRatio("floor of whole apps until Ready", r.createAll(ctx, l, fewest), bareCreate, noTarget)
	results.addRatio("floor of a new image", r.releaseAll(ctx, l, fewest), bareRelease, noTarget)
	awaitCalm(ctx)
	r.benchAdmission(ctx, results, "floor of admission", noTarget, func(atom *v2.Atom, objects []client.Object) error {
		check(r.Create(ctx, atom, client.DryRunAll))
		return fewest.dryRun(ctx, objects)
	})
}
