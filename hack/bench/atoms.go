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
	r := newRig(ctx, 0)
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
