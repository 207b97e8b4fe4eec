package main

import (
	"context"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// benchGrowth follows benchAtoms with ten times the Atoms in one namespace, where the controller manager's work on each grows too.
func benchGrowth(ctx context.Context, results *report) {
	small, bareFew := measureUsualAtoms(ctx, results)
	many := minimalLoad(manyAtoms)
	bareMany, r := createBare(ctx, many), newRig(ctx, 0)
	defer r.stop()
	large := r.createAtoms(ctx, many)
	ratioFew, ratioMany := small.time.Seconds()/bareFew.Seconds(), large.time.Seconds()/bareMany.Seconds()
	results.add("5000 Atoms in one namespace, against the ratio at 500", ratioMany/ratioFew, 1.15, "×",
		fmt.Sprintf("%.2f× (%.0f s against %.0f s) against %.2f×", ratioMany, large.time.Seconds(), bareMany.Seconds(), ratioFew))
	results.addHeapGrowth("Atoms", small, large)
	r.benchBacklog(ctx, results, many)
}

// benchBacklog edits one Atom after another: first with the operator idle, and then while it rechecks them all.
func (r *rig) benchBacklog(ctx context.Context, results *report, l load) {
	const idleEdits, pause = 21, 200 * time.Millisecond
	next := 0
	edit := func() time.Duration {
		time.Sleep(pause)
		next++
		return r.timeEdit(ctx, l.atoms[next])
	}
	awaitCalm(ctx)
	var idle, busy []time.Duration
	for range idleEdits {
		idle = append(idle, edit())
	}

	untilFirst := timed(func() {
		r.launch(ctx)
		poll(ctx, pause, func() bool { return r.reconciles(ctx) > 0 })
	})
	awaitProfile := r.profileCPU(ctx, "Rechecking")
	untilLast := timed(func() {
		for took := edit(); r.reconciles(ctx) < float64(len(l.atoms)); took = edit() {
			busy = append(busy, took)
		}
	})
	awaitProfile()
	if len(busy) == 0 {
		check(fmt.Errorf("no edit fell within the %s of rechecking", untilLast))
	}
	results.addRatio("one edit while 5000 Atoms are rechecked, median", percentile(busy, 50), percentile(idle, 50), 3)
	results.addRatio("  the slowest of those edits", percentile(busy, 99), percentile(idle, 50), noTarget)
	results.add("  from launch until the first recheck", untilFirst.Seconds(), noTarget, " s", "")
	results.add("  from then until the last", untilLast.Seconds(), noTarget, " s", fmt.Sprint(len(busy), " edits"))
	r.awaitIdle(ctx)
	results.add("peak RSS after a restart with 5000 Atoms", peakRSS(r.operator.PID()), noTarget, " MiB", "")
}

// timeEdit is from sending a new image to seeing it in the Deployment.
func (r *rig) timeEdit(ctx context.Context, atom *v2.Atom) time.Duration {
	const image = "nginx:1.28"
	hasImage := distinct(1, func(deployment *appsv1.Deployment) bool { return imageOf(&deployment.Spec) == image })
	written := r.follow(ctx, &appsv1.DeploymentList{}, hasImage, client.InNamespace(atom.Namespace), client.MatchingFields{"metadata.name": atom.Name})
	return timed(func() {
		check(withAtoms{r}.setImage(ctx, atom, image))
		<-written
	})
}
