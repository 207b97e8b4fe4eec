package main

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"strings"
	"text/tabwriter"
	"time"
)

type report struct{ rows []string }

// add records a value that must be at most the target.
func (r *report) add(work string, value, target float64, unit, detail string) {
	result := "met"
	if math.IsNaN(value) || value < 0 {
		result = "UNSOUND"
	} else if value > target {
		result = "MISSED"
	}
	r.rows = append(r.rows, fmt.Sprintf("%s\t%.3g%s\t%g%s\t%s\t%s", work, value, unit, target, unit, result, detail))
	progress("%s: %.3g%s (%s)", work, value, unit, detail)
}

func (r *report) addRatio(work string, measured, baseline time.Duration, target float64) {
	r.add(work, measured.Seconds()/baseline.Seconds(), target, "×", fmt.Sprintf("%.1f s against %.1f s", measured.Seconds(), baseline.Seconds()))
}

// cost is what a run took beyond what an idle operator does.
type cost struct {
	objects int
	time    time.Duration
	heap    float64
}

func (r *report) addGrowth(objects string, small, large cost) {
	const target = 1.3
	times := float64(large.objects) / float64(small.objects)
	work := fmt.Sprintf("%d against %d %s: ", large.objects, small.objects, objects)
	r.add(work+"time for each", large.time.Seconds()/small.time.Seconds()/times, target, "×",
		fmt.Sprintf("%.1f s against %.1f s", large.time.Seconds(), small.time.Seconds()))
	r.add(work+"heap for each", large.heap/small.heap/times, target, "×", fmt.Sprintf("%.1f MiB against %.1f MiB", large.heap, small.heap))
}

func (r *report) print() {
	fmt.Printf("\nOn %d cores:\n", runtime.NumCPU())
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	must(fmt.Fprintln(table, "WORK\tRESULT\tAT MOST\t\tDETAIL\n"+strings.Join(r.rows, "\n")))
	check(table.Flush())
}
