package placement

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/human"
	"github.com/atom-operator/atom-operator/controllers/atom/fit"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
)

// The text of any number of nodes fits on a screen.
const (
	maxRows  = 10
	maxNames = 3
)

// Text gives each workload's report and, if there are several, the answer for all.
func Text(reports []Report) string {
	var texts, short []string
	for _, report := range reports {
		if texts = append(texts, report.Text()); !report.Fits {
			short = append(short, report.Workload)
		}
	}
	switch {
	case len(reports) == 1:
	case len(short) == 0:
		texts = append(texts, fmt.Sprintf("Taken in order, all %d workloads find room.\n", len(reports)))
	default:
		texts = append(texts, inspect.Line(fmt.Sprintf("Taken in order, %d of %d workloads lack room: %s.", len(short), len(reports), human.List(short, maxRows)))+"\n")
	}
	return strings.Join(texts, "\n")
}

// Text says how many replicas fit, where, and why not elsewhere.
func (r Report) Text() string {
	var with, without []Node
	for _, node := range r.Nodes {
		if node.Room > 0 {
			with = append(with, node)
		} else {
			without = append(without, node)
		}
	}
	text := inspect.Line(r.verdict()) + "\n" + inspect.Line(r.size()) + "\n"
	if r.Accuracy != Exact {
		count := map[Accuracy]string{UpperBound: "The count is an upper bound", Unknown: "The true count is unknown"}[r.Accuracy]
		text += inspect.Line(count+". Not modelled: "+strings.Join(r.NotModelled, "; ")+".") + "\n"
	}
	if len(with) > 0 {
		text += "\n" + where(with)
	}
	if len(without) > 0 {
		text += "\n" + whyNot(without)
	}
	return text
}

func (r Report) verdict() string {
	hedge := map[Accuracy]string{UpperBound: "at most ", Unknown: "perhaps "}[r.Accuracy]
	text := fmt.Sprintf("%s%d of %d replicas fit", hedge, r.Room, r.Replicas)
	if r.Fits {
		text = fmt.Sprintf("%d of %[1]d replicas fit, with room for %d in all", r.Replicas, r.Room)
	}
	if r.Fits && r.Accuracy != Exact {
		text = fmt.Sprintf("%d of %[1]d replicas may fit, with room for %s%d in all", r.Replicas, hedge, r.Room)
	}
	if r.Workload == "" {
		return text
	}
	return r.Workload + ": " + text
}

func (r Report) size() string {
	var amounts []string
	for _, name := range slices.Sorted(maps.Keys(r.Requests)) {
		if amount := r.Requests[name]; name != corev1.ResourcePods {
			amounts = append(amounts, fmt.Sprintf("%s %s", name, &amount))
		}
	}
	if len(amounts) == 0 {
		return "Each requests nothing, and so needs only a pod slot."
	}
	return "Each requests " + human.List(amounts, maxRows) + "."
}

// where lists the nodes with the most room.
func where(nodes []Node) string {
	slices.SortStableFunc(nodes, func(a, b Node) int { return cmp.Compare(b.Room, a.Room) })
	shown := min(len(nodes), maxRows)
	rows := [][]string{{"NODE", "ROOM", "RUNNING", "LIMITED BY"}}
	for _, node := range nodes[:shown] {
		rows = append(rows, []string{node.Name, fmt.Sprint(node.Room), fmt.Sprint(node.Running), cmp.Or(string(node.Resource), node.cause())})
	}
	if rest := nodes[shown:]; len(rest) > 0 {
		var room int64
		for _, node := range rest {
			room += node.Room
		}
		return human.Table(rows) + fmt.Sprintf("and %s, with room for %d\n", human.Count(len(rest), "more node"), room)
	}
	return human.Table(rows)
}

// whyNot groups the nodes by cause, the commonest first.
func whyNot(nodes []Node) string {
	byCause := map[string][]Node{}
	for _, node := range nodes {
		byCause[node.cause()] = append(byCause[node.cause()], node)
	}
	causes := slices.SortedFunc(maps.Keys(byCause), func(a, b string) int { return cmp.Or(len(byCause[b])-len(byCause[a]), cmp.Compare(a, b)) })
	rows, listed := [][]string{{"NO ROOM", "NODES", "NAMES"}}, 0
	for _, cause := range causes[:min(len(causes), maxRows)] {
		var names []string
		for _, node := range byCause[cause] {
			names = append(names, node.Name)
		}
		rows = append(rows, []string{cause + mostFree(byCause[cause]), strconv.Itoa(len(names)), human.List(names, maxNames)})
		listed += len(names)
	}
	if listed < len(nodes) {
		return human.Table(rows) + fmt.Sprintf("and %s, for other reasons\n", human.Count(len(nodes)-listed, "more node"))
	}
	return human.Table(rows)
}

func (n Node) cause() string {
	switch {
	case n.Reason == fit.NotSelected:
		return "not selected by nodeSelector or affinity"
	case n.Reason == fit.Tainted:
		return "tainted " + n.Taint
	case n.Resource == corev1.ResourcePods:
		return "out of pod slots"
	case n.Resource != "":
		return "too little " + string(n.Resource)
	default:
		return n.Reason
	}
}

// mostFree takes nodes of one cause.
func mostFree(nodes []Node) string {
	name := nodes[0].Resource
	if name == "" || name == corev1.ResourcePods {
		return ""
	}
	most := slices.MaxFunc(nodes, func(a, b Node) int { return a.Free.Cmp(*b.Free) })
	return fmt.Sprintf(" (at most %s free)", human.Amount(name, *most.Free))
}
