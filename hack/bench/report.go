package main

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
	"text/tabwriter"
	"time"
)

// noTarget is for a figure that only explains others.
const noTarget = math.MaxFloat64

type report struct{ rows []*row }

// row is one measurement, with a result for each run.
type row struct {
	work, unit string
	target     float64
	results    []result
}

type result struct {
	value  float64
	detail string
}

// add records a value that must be at most the target.
func (r *report) add(work string, value, target float64, unit, detail string) {
	i := slices.IndexFunc(r.rows, func(known *row) bool { return known.work == work })
	if i < 0 {
		i, r.rows = len(r.rows), append(r.rows, &row{work: work, unit: unit, target: target})
	}
	r.rows[i].results = append(r.rows[i].results, result{value, detail})
	progress("%s: %.3g%s (%s)", work, value, unit, detail)
}

func (r *report) addRatio(work string, measured, baseline time.Duration, target float64) {
	r.add(work, measured.Seconds()/baseline.Seconds(), target, "×", fmt.Sprintf("%.3g s against %.3g s", measured.Seconds(), baseline.Seconds()))
}

// cost is what a run took beyond what an idle operator does.
type cost struct {
	objects int
	time    time.Duration
	heap    float64
}

const growthTarget = 1.3

func (r *report) addTimeGrowth(objects string, small, large cost) {
	r.add(fmt.Sprintf("%d against %d %s: time for each", large.objects, small.objects, objects),
		large.time.Seconds()/small.time.Seconds()*float64(small.objects)/float64(large.objects), growthTarget, "×",
		fmt.Sprintf("%.1f s against %.1f s", large.time.Seconds(), small.time.Seconds()))
}

func (r *report) addHeapGrowth(objects string, small, large cost) {
	r.add(fmt.Sprintf("%d against %d %s: heap for each", large.objects, small.objects, objects),
		large.heap/small.heap*float64(small.objects)/float64(large.objects), growthTarget, "×", fmt.Sprintf("%.1f MiB against %.1f MiB", large.heap, small.heap))
}

func (r *report) print() {
	fmt.Printf("\nOn %d cores:\n", runtime.NumCPU())
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	must(fmt.Fprintln(table, "WORK\tMEDIAN\tRANGE\tAT MOST\t\tTHE MEDIAN RUN"))
	for _, row := range r.rows {
		must(fmt.Fprintln(table, row))
	}
	check(table.Flush())
}

// String judges by the median, or the greater of the two in the middle.
func (r *row) String() string {
	sorted := slices.SortedFunc(slices.Values(r.results), func(a, b result) int { return cmp.Compare(a.value, b.value) })
	least, median, most := sorted[0].value, sorted[len(sorted)/2], sorted[len(sorted)-1].value
	target, verdict := fmt.Sprintf("%g%s", r.target, r.unit), "met"
	switch {
	case math.IsNaN(least) || least < 0:
		verdict = "UNSOUND"
	case r.target == noTarget:
		target, verdict = "", ""
	case median.value > r.target:
		verdict = "MISSED"
	}
	return fmt.Sprintf("%s\t%.3g%s\t%.3g to %.3g\t%s\t%s\t%s", r.work, median.value, r.unit, least, most, target, verdict, median.detail)
}
