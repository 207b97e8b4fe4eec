package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	toolscache "k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/controllers"
	"github.com/atom-operator/atom-operator/hack/localcluster"
)

// rig is a fresh control plane with the operator's manifests installed.
type rig struct {
	client.WithWatch
	cluster  *localcluster.Cluster
	operator *localcluster.Operator
	profiler string

	isLaunched bool
	// idleWrites are those that the operator made to start.
	idleWrites float64
}

func newRig(ctx context.Context, simulatedNodes int) *rig {
	r := &rig{cluster: must(localcluster.Start(ctx, localcluster.Options{SimulatedNodes: simulatedNodes, ClaimsAndCronJobs: simulatedNodes > 0}))}
	r.operator = must(r.cluster.InstallOperator(ctx))
	r.WithWatch = must(client.NewWithWatch(r.cluster.Config, client.Options{Scheme: must(controllers.NewScheme())}))
	r.profiler = fmt.Sprintf("127.0.0.1:%d", must(localcluster.FreePort()))
	return r
}

func (r *rig) stop() { check(r.cluster.Stop()) }

func (r *rig) launch(ctx context.Context, flags ...string) {
	check(r.operator.Start(ctx, append(flags, "--pprof-bind-address="+r.profiler)...))
	r.isLaunched = true
}

// startOperator returns once the operator admits Atoms and has nothing to do.
func (r *rig) startOperator(ctx context.Context, flags ...string) {
	r.launch(ctx, flags...)
	check(r.cluster.Await(ctx, "admission", func(ctx context.Context) error { return r.Create(ctx, minimalAtom(-1), client.DryRunAll) }))
	r.awaitIdle(ctx)
	r.idleWrites += r.storedWrites(ctx)
}

// patience bounds every wait.
const patience = 30 * time.Minute

func poll(ctx context.Context, interval time.Duration, done func() bool) {
	check(wait.PollUntilContextTimeout(ctx, interval, patience, true, func(context.Context) (bool, error) { return done(), nil }))
}

// awaitIdle waits until every controller has started, and none has worked for two seconds.
func (r *rig) awaitIdle(ctx context.Context) {
	previous := -1.0
	poll(ctx, 2*time.Second, func() bool {
		now := r.operatorMetrics(ctx)
		before, reconciles := previous, now.sum("controller_runtime_reconcile_total")
		previous = reconciles
		return reconciles == before && now.sum("controller_runtime_active_workers") == 0 && strings.Contains(string(now), "\natom_operator_atoms{")
	})
}

// follow passes each change to a kind from now on to seen, until that returns true. The channel then closes.
func (r *rig) follow(ctx context.Context, list client.ObjectList, seen func(client.Object) bool, options ...client.ListOption) <-chan struct{} {
	check(r.List(ctx, list, append(options, client.Limit(1))...))
	events := must(watchtools.NewRetryWatcherWithContext(ctx, list.GetResourceVersion(), &toolscache.ListWatch{
		WatchFuncWithContext: func(ctx context.Context, raw metav1.ListOptions) (watch.Interface, error) {
			return r.Watch(ctx, list, append(options, &client.ListOptions{Raw: &raw})...)
		},
	}))
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer events.Stop()
		defer time.AfterFunc(patience, events.Stop).Stop()
		for event := range events.ResultChan() {
			if object, ok := event.Object.(client.Object); ok && seen(object) {
				return
			}
		}
		check(fmt.Errorf("a watch of %T ended before its work was done", list))
	}()
	return done
}

// distinct returns a function for follow that waits until so many objects have passed a test.
func distinct[T client.Object](count int, passes func(T) bool) func(client.Object) bool {
	passed := sets.New[string]()
	return func(object client.Object) bool {
		if typed, ok := object.(T); ok && passes(typed) {
			passed.Insert(object.GetName())
		}
		return passed.Len() == count
	}
}

func timed(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}
