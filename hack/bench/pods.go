package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
)

const (
	usualNodes = 500
	usualPods  = usualNodes * podsPerNode
)

func benchPods(ctx context.Context, results *report) {
	r := newRig(ctx, 0)
	defer r.stop()
	// The first start makes the certificate, which the measured ones do not.
	r.startOperator(ctx)
	r.operator.Stop()
	idleStart := timed(func() { r.launch(ctx) })
	r.awaitIdle(ctx)
	idleHeap := r.heap(ctx)
	progress("An idle operator's peak RSS is %.0f MiB", peakRSS(r.operator.PID()))

	var costs []cost
	from := 0
	for _, pods := range []int{usualPods / 10, usualPods} {
		r.operator.Stop()
		r.populate(ctx, from, pods)
		check(r.DeleteAllOf(ctx, &nrv1.Noderequest{}))
		took := r.countFromColdStart(ctx, pods/podsPerNode)
		costs, from = append(costs, cost{pods, took - idleStart, r.heap(ctx) - idleHeap}), pods
	}
	results.addTimeGrowth("pods", costs[0], costs[1])
	results.addHeapGrowth("pods", costs[0], costs[1])

	ours, stock := peakRSS(r.operator.PID()), r.stockCacheRSS(ctx)
	r.profile(ctx, "heap?gc=1", "pods-heap")
	results.add("peak RSS at 500 nodes and 15000 pods", ours/stock, 0.19, "×", fmt.Sprintf("%.0f MiB against %.0f MiB", ours, stock))
	r.benchLabelling(ctx, results)
	r.benchFreshness(ctx, results)
}

func podsOn(request *nrv1.Noderequest) int64 {
	count := request.Status.Resources[corev1.ResourcePods].Requested
	return count.Value()
}

// countFromColdStart times an operator from its launch until it has made every Noderequest.
func (r *rig) countFromColdStart(ctx context.Context, nodes int) time.Duration {
	counted := r.follow(ctx, &nrv1.NoderequestList{}, distinct(nodes, func(request *nrv1.Noderequest) bool { return podsOn(request) == podsPerNode }))
	defer r.awaitIdle(ctx)
	return metered("Starting the operator", func() {
		r.launch(ctx)
		<-counted
	})
}

func (r *rig) stockCacheRSS(ctx context.Context) float64 {
	progress("Filling a stock pod cache")
	output := must(exec.CommandContext(ctx, must(os.Executable()), "-stock-cache", r.cluster.Kubeconfig).Output())
	return must(strconv.ParseFloat(strings.TrimSpace(string(output)), 64))
}

func fillStockCache(ctx context.Context, kubeconfig string) float64 {
	stock := must(cache.New(must(clientcmd.BuildConfigFromFlags("", kubeconfig)), cache.Options{}))
	must(stock.GetInformer(ctx, &corev1.Pod{}))
	go func() { check(stock.Start(ctx)) }()
	stock.WaitForCacheSync(ctx)
	return peakRSS(os.Getpid())
}

// labelledPods is how many pods a rule, and its baseline, label.
const labelledPods = 5000

// timeLabelling times a step until that many have a label.
func (r *rig) timeLabelling(ctx context.Context, what, key, namespace string, label func()) time.Duration {
	list := &metav1.PartialObjectMetadataList{}
	list.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("PodList"))
	labelled := r.follow(ctx, list, distinct(labelledPods, func(pod client.Object) bool { return pod.GetLabels()[key] != "" }), client.InNamespace(namespace))
	defer r.awaitIdle(ctx)
	return metered(what, func() { label(); <-labelled })
}

// patchLabels labels the first pods.
func (r *rig) patchLabels(ctx context.Context, key string, namespaceOf func(pod int) string) {
	patch := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"metadata":{"labels":{%q:"a"}}}`, key))
	inParallel(labelledPods, clients, func(i int) error {
		return r.Patch(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: namespaceOf(i), Name: newPod(i, 0).Name}}, patch)
	})
}

func (r *rig) benchLabelling(ctx context.Context, results *report) {
	baseline := r.timeLabelling(ctx, "Labelling 5000 pods with a bare client", "team", namespaceOf(0), func() { r.patchLabels(ctx, "team", namespaceOf) })
	awaitProfile := r.profileCPU(ctx, "labelling-cpu")
	took := r.timeLabelling(ctx, "Labelling 5000 others with a rule", "team", namespaceOf(podsPerNamespace), func() {
		rule := &plv1.PodLabeler{ObjectMeta: metav1.ObjectMeta{Namespace: namespaceOf(podsPerNamespace), Name: "team"}}
		rule.Spec.LabelKey, rule.Spec.LabelValue = "team", "a"
		check(r.Create(ctx, rule))
	})
	awaitProfile()
	results.addRatio("one rule labelling 5000 pods", took, baseline, 1.25)
}

// benchFreshness adds pods to nodes at random, so that some changes fall within a second of the last on their node.
func (r *rig) benchFreshness(ctx context.Context, results *report) {
	const perSecond, changes = 20, 600
	var mutex sync.Mutex
	var delays []time.Duration
	sent, shown := map[string][]time.Time{}, map[string]int{}
	allShown := r.follow(ctx, &nrv1.NoderequestList{}, func(object client.Object) bool {
		mutex.Lock()
		defer mutex.Unlock()
		request, _ := object.(*nrv1.Noderequest)
		for node := request.Name; int64(shown[node]) < podsOn(request)-podsPerNode; shown[node]++ {
			delays = append(delays, time.Since(sent[node][shown[node]]))
		}
		return len(delays) == changes
	})

	progress("Adding %d pods a second", perSecond)
	random, ticks := rand.New(rand.NewPCG(1, 0)), time.Tick(time.Second/perSecond)
	for i := range changes {
		<-ticks
		pod := newPod(usualPods+i, random.IntN(usualNodes)).DeepCopy()
		pod.Namespace = namespaceOf(0)
		mutex.Lock()
		sent[pod.Spec.NodeName] = append(sent[pod.Spec.NodeName], time.Now())
		mutex.Unlock()
		go func() { check(r.Create(ctx, pod)) }()
	}
	<-allShown
	results.add("pod change to Noderequest, p99", percentile(delays, 99).Seconds(), 2, " s", fmt.Sprint("median ", percentile(delays, 50).Round(time.Millisecond)))
}
