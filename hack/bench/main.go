// Command bench measures bin/manager against baselines, each on a fresh control plane.
// docs/performance.md has the method. It reads /proc, and so needs Linux.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/go-logr/logr"
	"golang.org/x/sync/errgroup"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

type part struct {
	name string
	run  func(context.Context, *report)
}

var parts = []part{
	{"atoms", benchAtoms}, {"apps", benchApps}, {"largest", benchLargest}, {"growth", benchGrowth}, {"strangers", benchStrangers}, {"quiet", benchQuiet},
	{"pods", benchPods}, {"namespaces", benchNamespaces}, {"limit", benchLimit}, {"migration", benchMigration}, {"nodes", benchNodes},
}

var (
	only       = flag.String("only", "growth,apps,largest,strangers,quiet,pods,namespaces,limit,migration,nodes", "The `parts` to run. Growth starts with atoms.")
	runs       = flag.Int("runs", 1, "How often to run them. The table has the median and the range.")
	profiles   = flag.String("profiles", "", "A `directory` for profiles of the operator and the API server.")
	stockCache = flag.String("stock-cache", "", "Only fill a stock pod cache from this `kubeconfig`, and print its peak RSS.")
)

var started = time.Now()

func main() {
	flag.Parse()
	log.SetLogger(logr.Discard())
	klog.SetLogger(logr.Discard())
	ctx := context.Background()
	if *stockCache != "" {
		fmt.Println(fillStockCache(ctx, *stockCache))
		return
	}

	var chosen []part
	for name := range strings.SplitSeq(*only, ",") {
		i := slices.IndexFunc(parts, func(p part) bool { return p.name == name })
		if i < 0 {
			check(fmt.Errorf("-only: there is no part %q", name))
		}
		chosen = append(chosen, parts[i])
	}
	results := &report{}
	for _, p := range slices.Repeat(chosen, *runs) {
		p.run(ctx, results)
	}
	results.print()
}

func progress(format string, args ...any) {
	fmt.Printf("%7s  %s\n", time.Since(started).Round(time.Second), fmt.Sprintf(format, args...))
}

// check ends the run, since no figure could be trusted after an error. The cluster ends with the process.
func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// clients is how many requests a load has in flight.
const clients = 16

func inParallel(count, workers int, do func(i int) error) {
	var group errgroup.Group
	group.SetLimit(workers)
	for i := range count {
		group.Go(func() error { check(do(i)); return nil })
	}
	check(group.Wait())
}
