package main

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/procfs"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/controllers/atom/ownership"
	"github.com/atom-operator/atom-operator/hack/localcluster"
)

const mebibyte = 1 << 20

// exposition is a page of Prometheus metrics.
type exposition string

// sum adds up a metric's series whose labels contain each of the texts.
func (e exposition) sum(metric string, texts ...string) (total float64) {
	for line := range strings.Lines(string(e)) {
		rest, found := strings.CutPrefix(line, metric)
		if found && strings.ContainsAny(rest[:1], "{ ") && !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(rest, text) }) {
			total += must(strconv.ParseFloat(strings.TrimSpace(rest[strings.LastIndex(rest, " "):]), 64))
		}
	}
	return total
}

func (r *rig) operatorMetrics(ctx context.Context) exposition {
	return exposition(must(localcluster.Fetch(ctx, http.DefaultClient, r.operator.MetricsURL())))
}

func (r *rig) serverMetrics(ctx context.Context) exposition {
	return exposition(r.fetchFromServer(ctx, "metrics"))
}

func (r *rig) fetchFromServer(ctx context.Context, path string) []byte {
	return must(localcluster.Fetch(ctx, must(rest.HTTPClientFor(r.cluster.Config)), r.cluster.Config.Host+path))
}

func (r *rig) reconciles(ctx context.Context) float64 {
	return r.operatorMetrics(ctx).sum("controller_runtime_reconcile_total", `controller="atom"`)
}

// countRequests returns a function that prints what the operator has done meanwhile, for each of so many Atoms.
func (r *rig) countRequests(ctx context.Context, atoms int) (done func()) {
	before := r.operatorMetrics(ctx)
	return func() {
		after := r.operatorMetrics(ctx)
		each := func(metric string, texts ...string) float64 {
			return (after.sum(metric, texts...) - before.sum(metric, texts...)) / float64(atoms)
		}
		const requests = "rest_client_requests_total"
		progress("  for each: %.1f reconciles and %.1f requests, of which %.1f reads and %.1f conflicts", each("controller_runtime_reconcile_total", `controller="atom"`),
			each(requests), each(requests, `method="GET"`), each(requests, `code="409"`))
	}
}

// storedWrites counts those that the operator has made for Atoms since it started.
func (r *rig) storedWrites(ctx context.Context) float64 {
	return r.sent(ctx, "2") - r.unstored(ctx) - r.idleWrites
}

// unstored counts the requests so far that look like writes and are not, or are for Events or Noderequests. Only the operator sends these.
func (r *rig) unstored(ctx context.Context) float64 {
	const requests = "apiserver_request_total"
	server := r.serverMetrics(ctx)
	total := server.sum(requests, `dry_run="All"`, `code="2`) - server.sum(requests, `dry_run="All"`, `code="2`, `group="apps.atom"`) + r.reviews(ctx)
	for _, verb := range []string{`verb="POST"`, `verb="PUT"`, `verb="PATCH"`, `verb="APPLY"`} {
		total += server.sum(requests, `resource="noderequests"`, verb, `code="2`)
	}
	// The scheduler's are in the same metric.
	events := &metav1.PartialObjectMetadataList{}
	events.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("EventList"))
	check(r.List(ctx, events, client.MatchingFields{"reportingComponent": ownership.Manager}))
	return total + float64(len(events.Items))
}

func (r *rig) reviews(ctx context.Context) float64 {
	return r.serverMetrics(ctx).sum("apiserver_request_total", `group="authorization.k8s.io"`, `verb="POST"`)
}

// sent counts the running operator's requests that are not reads, and whose status code starts with the text.
func (r *rig) sent(ctx context.Context, code string) float64 {
	const requests = "rest_client_requests_total"
	operator := r.operatorMetrics(ctx)
	return operator.sum(requests, `code="`+code) - operator.sum(requests, `code="`+code, `method="GET"`)
}

// heap returns the operator's live heap in MiB. The second collection empties the pools.
func (r *rig) heap(ctx context.Context) float64 {
	r.profile(ctx, "heap?gc=1", "")
	r.profile(ctx, "heap?gc=1", "")
	return r.operatorMetrics(ctx).sum("go_gc_heap_live_bytes") / mebibyte
}

// peakRSS is in MiB.
func peakRSS(pid int) float64 {
	return float64(must(must(procfs.NewProc(pid)).NewStatus()).VmHWM) / mebibyte
}

// cpuSeconds returns the time used so far by this process and each that it started, by name.
func cpuSeconds() map[string]float64 {
	seconds := map[string]float64{}
	for _, process := range must(procfs.AllProcs()) {
		if stat, err := process.Stat(); err == nil && (stat.PPID == os.Getpid() || stat.PID == os.Getpid()) {
			seconds[stat.Comm] += stat.CPUTime()
		}
	}
	return seconds
}

// awaitCalm waits until all the programs together have used less than a quarter of a core for a second.
func awaitCalm(ctx context.Context) {
	previous := 0.0
	poll(ctx, time.Second, func() bool {
		before := previous
		previous = 0
		for _, seconds := range cpuSeconds() {
			previous += seconds
		}
		return previous-before < 0.25
	})
}

// metered times some work, and prints which programs the CPU went to.
func metered(what string, work func()) time.Duration {
	progress("%s", what)
	before := cpuSeconds()
	took, after := timed(work), cpuSeconds()
	var shares []string
	for _, name := range slices.Sorted(maps.Keys(after)) {
		shares = append(shares, fmt.Sprintf("%s %.1f", name, after[name]-before[name]))
	}
	progress("  took %.1f s; CPU seconds: %s", took.Seconds(), strings.Join(shares, ", "))
	return took
}
