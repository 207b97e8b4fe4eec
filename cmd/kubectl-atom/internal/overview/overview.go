// Package overview puts the state of Atoms into words. It does no I/O.
package overview

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// Printer says how the text is to look.
type Printer struct {
	Now    time.Time
	Colour bool
	// NamesNamespace and Context add their flags to the commands that are suggested.
	NamesNamespace bool
	Context        string
}

// Screen describes one app.
func (p Printer) Screen(app App) string {
	atom, state := app.Atom, inspect.StateOf(app.Atom)
	lines := []string{field("Atom:", atom.Name+" in "+atom.Namespace), field("State:", p.state(state))}
	if state.IsReady || state.Reason == v2.ReasonRollingOut {
		lines[1] += ": " + inspect.Line(state.Message)
	}
	if url := atom.Status.URL; url != "" {
		lines = append(lines, field("URL:", inspect.Line(url)))
	}
	if kind, _ := render.WorkloadOf(atom); kind != nil {
		counts := atom.Status.Workflow
		lines = append(lines, field("Rollout:", fmt.Sprintf("%d in all, %d updated, %d ready, %d available",
			counts.Replicas, counts.UpdatedReplicas, counts.ReadyReplicas, counts.AvailableReplicas)))
	}
	if rollout := atom.Status.Rollout; rollout != nil && rollout.Step > 0 {
		lines = append(lines, field("Canary:", canaryText(rollout)))
	}
	if rollback := atom.Status.Rollback; rollback != nil {
		text := fmt.Sprintf("revision %s (%s) failed, and the last good one (%s) runs", rollback.FailedRevision, rollback.FailedImage, rollback.RunningImage)
		lines = append(lines, field("Rollback:", inspect.Line(text)))
	}
	return paragraphs(lines, p.tree(app), p.advice(atom))
}

func canaryText(rollout *v2.RolloutStatus) string {
	lead := map[v2.RolloutPhase]string{v2.RolloutPromoting: "promoted at ", v2.RolloutFailed: "ended at "}[rollout.Phase]
	return fmt.Sprintf("%sstep %d of %d, weight %d%%", lead, rollout.Step, rollout.Steps, rollout.Weight)
}

// Table has a row for each Atom, and then advice for those in trouble.
func (p Printer) Table(atoms []*v2.Atom, withNamespaces bool) string {
	rows := [][]string{{"NAMESPACE", "NAME", "PODS", "STATE", "AGE", "URL"}}
	var advice [][]string
	for _, atom := range atoms {
		state := inspect.StateOf(atom)
		rows = append(rows, []string{
			atom.Namespace, atom.Name, inspect.Line(cmp.Or(atom.Status.Summary.Ready, "-")), inspect.Line(stateName(state)),
			p.age(atom.CreationTimestamp.Time), inspect.Line(atom.Status.URL),
		})
		if lines := p.advice(atom); len(lines) > 0 {
			advice = append(advice, append([]string{field("Atom:", atom.Name+" in "+atom.Namespace)}, lines...))
		}
	}
	if !withNamespaces {
		for i := range rows {
			rows[i] = rows[i][1:]
		}
	}
	return paragraphs(append([][]string{align(rows)}, advice...)...)
}

// Progress is one line on how far a rollout has come.
func (p Printer) Progress(atom *v2.Atom) string {
	state := inspect.StateOf(atom)
	return fmt.Sprintf("%s: %s: %s", atom.Name, p.state(state), inspect.Line(state.Message))
}

// Awaited says what the user has to do for a rollout to go on, if anything.
func (p Printer) Awaited(atom *v2.Atom) string {
	if inspect.StateOf(atom).Reason != v2.ReasonAwaitingPromotion {
		return ""
	}
	// The Atom's own message cannot know which flags reach it.
	return fmt.Sprintf("Still watching. To go on, run `kubectl atom promote %s`; to go back, `kubectl atom abort %[1]s`.", atom.Name+p.flagsFor(atom))
}

func stateName(state inspect.State) string {
	switch {
	case state.IsReady:
		return "Ready"
	case state.IsStalled:
		return "Stalled (" + state.Reason + ")"
	default:
		return state.Reason
	}
}

func (p Printer) state(state inspect.State) string {
	switch {
	case state.IsReady:
		return p.paint(green, stateName(state))
	case state.IsStalled:
		return p.paint(red, stateName(state))
	default:
		return p.paint(yellow, stateName(state))
	}
}

func (p Printer) age(since time.Time) string { return duration.HumanDuration(p.Now.Sub(since)) }

// The terminal's codes.
const bold, red, green, yellow = 1, 31, 32, 33

func (p Printer) paint(code int, text string) string {
	if text = inspect.Line(text); !p.Colour {
		return text
	}
	return fmt.Sprintf("\x1b[%dm%s\x1b[0m", code, text)
}

func field(label, value string) string { return fmt.Sprintf("%-10s%s", label, value) }

func align(rows [][]string) (lines []string) {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	_ = table.Flush()
	for line := range strings.Lines(text.String()) {
		lines = append(lines, strings.TrimRight(line, " \n"))
	}
	return lines
}

func paragraphs(all ...[]string) string {
	var texts []string
	for _, lines := range all {
		if len(lines) > 0 {
			texts = append(texts, strings.Join(lines, "\n")+"\n")
		}
	}
	return strings.Join(texts, "\n")
}
