package main

import (
	"context"
	"fmt"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// deploy times a step for each app of a load, until they all run an image.
func (r *rig) deploy(ctx context.Context, what string, l load, d deployer, image string, step func(*v2.Atom) error) time.Duration {
	done := d.rolledOut(ctx, len(l.atoms), image)
	defer r.profileCPU(ctx, fmt.Sprintf("%s %s with %s", what, l.name, d))()
	if _, isOperator := d.(withAtoms); isOperator {
		defer r.countRequests(ctx, len(l.atoms))()
	}
	return metered(fmt.Sprintf("%s %s with %s", what, l.name, d), func() {
		inParallel(len(l.atoms), clients, func(i int) error { return step(l.atoms[i]) })
		<-done
	})
}

func (r *rig) createAll(ctx context.Context, l load, d deployer) time.Duration {
	return r.deploy(ctx, "Creating", l, d, imageOf(&l.atoms[0].Spec.Deployment), func(atom *v2.Atom) error { return d.create(ctx, atom) })
}

func (r *rig) releaseAll(ctx context.Context, l load, d deployer) time.Duration {
	const image = "nginx:1.28"
	awaitCalm(ctx)
	return r.deploy(ctx, "Releasing", l, d, image, func(atom *v2.Atom) error { return d.setImage(ctx, atom, image) })
}

// createAtoms starts the operator, and returns what a load costs it.
func (r *rig) createAtoms(ctx context.Context, l load) cost {
	r.startOperator(ctx)
	idleHeap, took := r.heap(ctx), r.createAll(ctx, l, withAtoms{r})
	awaitCalm(ctx)
	r.profile(ctx, "heap?gc=1", "Heap with "+l.name)
	spent := cost{len(l.atoms), took, r.heap(ctx) - idleHeap}
	progress("  peak RSS %.0f MiB; heap %.1f KiB for each", peakRSS(r.operator.PID()), spent.heap*1024/float64(spent.objects))
	return spent
}

func createBare(ctx context.Context, l load) time.Duration {
	r := newRig(ctx, l.nodes)
	defer r.stop()
	return r.createAll(ctx, l, bare{r})
}

func (r *rig) stored(ctx context.Context, atom *v2.Atom) *v2.Atom {
	stored := &v2.Atom{}
	check(r.Get(ctx, client.ObjectKeyFromObject(atom), stored))
	return stored
}

func benchAtoms(ctx context.Context, results *report) { measureUsualAtoms(ctx, results) }

func measureUsualAtoms(ctx context.Context, results *report) (spent cost, baseline time.Duration) {
	l := minimalLoad(usualAtoms)
	baseline, r := createBare(ctx, l), newRig(ctx, 0)
	spent = r.createAtoms(ctx, l)
	results.addRatio(l.name+" until Ready", spent.time, baseline, 1.6)
	results.add("  writes for each", r.storedWrites(ctx)/usualAtoms, 4, "", "")
	ready := r.stored(ctx, l.atoms[0])
	r.stop()

	r = newRig(ctx, 0)
	defer r.stop()
	results.addRatio("  their floor", r.createAll(ctx, l, newFloor(ctx, r, ready)), baseline, noTarget)
	return spent, baseline
}

func benchApps(ctx context.Context, results *report) {
	const nodes = 10
	l := newLoad(wholeApps, "whole apps", nodes, wholeApp)
	r := newRig(ctx, nodes)
	bareCreate, bareRelease := r.createAll(ctx, l, bare{r}), r.releaseAll(ctx, l, bare{r})
	r.stop()

	r = newRig(ctx, nodes)
	results.addRatio(l.name+" until Ready", r.createAtoms(ctx, l).time, bareCreate, 1.4)
	writes, ready := r.storedWrites(ctx), r.stored(ctx, l.atoms[0])
	results.add("  writes for each app", writes/wholeApps, noTarget, "", fmt.Sprintf("%d children, %s pods", len(ready.Status.Children), ready.Status.Summary.Ready))
	results.addRatio("a new image on all, until Ready", r.releaseAll(ctx, l, withAtoms{r}), bareRelease, 1.3)
	awaitCalm(ctx)
	results.add("  writes for each release", (r.storedWrites(ctx)-writes)/wholeApps, 4, "", "")
	r.benchAdmission(ctx, results, "admission of a whole app", 3, func(atom *v2.Atom, _ []client.Object) error { return r.Create(ctx, atom, client.DryRunAll) })
	r.stop()

	r = newRig(ctx, nodes)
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
