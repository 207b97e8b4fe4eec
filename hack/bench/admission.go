package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// webhookTimeout is the API server's default, which the shipped webhooks keep.
const webhookTimeout = 10 * time.Second

// benchAdmission takes turns at admitting a new whole app, and at a dry run of its Deployment alone.
func (r *rig) benchAdmission(ctx context.Context, results *report, work string, target float64, admit func(*v2.Atom, []client.Object) error) {
	const samples = 500
	defer r.profileCPU(ctx, work)()
	var whole, alone []time.Duration
	for i := range samples {
		atom := wholeApp(wholeApps + i)
		objects := plainObjects(atom)
		deployment, _ := objects[len(objects)-1].DeepCopyObject().(client.Object)
		alone = append(alone, timed(func() { check(r.Create(ctx, deployment, client.DryRunAll)) }))
		whole = append(whole, timed(func() { check(admit(atom, objects)) }))
	}
	results.addRatio(work+", p99", percentile(whole, 99), percentile(alone, 99), target)
	results.addRatio(work+", median", percentile(whole, 50), percentile(alone, 50), noTarget)
}

// benchLargest admits Atoms that reach the limits in different ways.
func benchLargest(ctx context.Context, results *report) {
	r := newRig(ctx, 0)
	defer r.stop()
	r.installAddons(ctx)
	r.startOperator(ctx)
	// Every child inherits the label, and so is tried again.
	editAll := client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"labels":{"team":"a"}}}`))
	var slowest time.Duration
	for i, large := range largeAtoms {
		atom := minimalAtom(i)
		large.fill(&atom.Spec)
		ready := r.follow(ctx, &v2.AtomList{}, distinct(1, func(seen *v2.Atom) bool { return seen.Name == atom.Name && seen.Status.ObservedGeneration > 0 }))
		create := r.timeWebhooks(ctx, func() { check(r.Create(ctx, atom)) })
		<-ready
		awaitCalm(ctx)
		change := r.timeWebhooks(ctx, func() {
			check(r.Patch(ctx, metadataOf(atom), editAll, client.DryRunAll))
		})
		results.add("  "+large.what, max(create, change).Seconds(), noTarget, " s", fmt.Sprintf("create %.2f s, change every child %.2f s", create.Seconds(), change.Seconds()))
		slowest = max(slowest, create, change)
	}
	results.addRatio("admission of the largest Atom, against the timeout", slowest, webhookTimeout, 0.2)
}

// timeWebhooks returns how long the API server waited for admission webhooks during a request.
func (r *rig) timeWebhooks(ctx context.Context, request func()) time.Duration {
	const metric = "apiserver_admission_webhook_admission_duration_seconds_sum"
	before := r.serverMetrics(ctx).sum(metric)
	request()
	return time.Duration((r.serverMetrics(ctx).sum(metric) - before) * float64(time.Second))
}

func percentile(times []time.Duration, percent int) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)*percent/100]
}
