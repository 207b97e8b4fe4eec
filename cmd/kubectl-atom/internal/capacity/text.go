package capacity

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/human"
)

const (
	barWidth  = 10
	maxTaints = 2
	total     = "TOTAL"
)

// Text has a row for each node or, if they are grouped, for each group.
func (r *Report) Text() string {
	return human.Table(r.usageRows()) + "\n" + r.legend() + r.largestText()
}

func (r *Report) usageRows() [][]string {
	header := []string{"NODE"}
	if r.By != "" {
		// As `kubectl get -L` heads a label's column.
		header = []string{strings.ToUpper(r.By[strings.LastIndex(r.By, "/")+1:])}
	}
	for _, name := range r.Resources {
		header = append(header, strings.ToUpper(string(name)), "REQUESTED", "FREE")
	}
	rows := [][]string{append(header, "NOTE")}
	add := func(name string, usages Usages, note string) {
		row := []string{name}
		for _, name := range r.Resources {
			row = append(row, cellsOf(name, usages[name])...)
		}
		rows = append(rows, append(row, note))
	}
	if r.By == "" {
		for _, node := range r.Nodes {
			add(node.Name, node.Resources, node.note())
		}
	}
	for _, group := range r.Groups {
		add(group.name(), group.Resources, group.note())
	}
	add(total, r.Total.Resources, r.Total.note())
	return rows
}

func cellsOf(name corev1.ResourceName, usage Usage) []string {
	bar, free := "-", human.Amount(name, usage.Free)
	if !usage.Allocatable.IsZero() {
		bar = fmt.Sprintf("[%s] %d%%", barOf(usage), usage.Percent)
	}
	if !usage.Tainted.IsZero() {
		free += " (+" + human.Amount(name, usage.Tainted) + ")"
	}
	return []string{bar, human.Amount(name, usage.Requested) + "/" + human.Amount(name, usage.Allocatable), free}
}

// barOf rounds the borders between the parts, and not each part, so that every bar is as wide.
func barOf(usage Usage) string {
	var bar string
	var share float64
	for _, part := range []struct {
		mark  string
		share float64
	}{{"x", usage.share(usage.Unavailable)}, {"~", usage.share(usage.Tainted)}, {".", usage.share(usage.Free)}, {"#", 1}} {
		share = min(share+part.share, 1)
		bar = strings.Repeat(part.mark, int(math.Round(share*barWidth))-len(bar)) + bar
	}
	return bar
}

func (n *Node) note() string {
	if n.Unavailable != "" || len(n.Taints) == 0 {
		return n.Unavailable
	}
	return "tainted " + human.List(n.Taints, maxTaints)
}

func (g *Group) name() string {
	switch {
	case g.Value == nil:
		return "<none>"
	case *g.Value == "":
		return `""`
	default:
		return *g.Value
	}
}

func (g *Group) note() string {
	parts := []string{human.Count(g.Nodes, "node")}
	if g.Tainted > 0 {
		parts = append(parts, strconv.Itoa(g.Tainted)+" tainted")
	}
	if len(g.Unavailable) > 0 {
		parts = append(parts, human.Tally(g.Unavailable))
	}
	return strings.Join(parts, ", ")
}

func (r *Report) legend() string {
	text := "# requested   . free\n"
	if r.Total.Tainted > 0 {
		text += "~ on a tainted node, so free only for pods that tolerate it: shown as (+N)\n"
	}
	if len(r.Total.Unavailable) > 0 {
		text += "x on a node that takes no pods: not counted as free\n"
	}
	return text
}

func (r *Report) largestText() string {
	if !slices.ContainsFunc(r.Resources, func(name corev1.ResourceName) bool { return name != corev1.ResourcePods }) {
		return ""
	}
	size, header := dimensions(r.Resources), []string{"IN", "LARGEST POD BY"}
	for _, name := range size {
		header = append(header, strings.ToUpper(string(name)))
	}
	rows := [][]string{append(header, "FITS ON", "IF IT TOLERATES")}
	for _, group := range r.Groups {
		rows = append(rows, largestRows(group.name(), group.Largest, size)...)
	}
	rows = append(rows, largestRows(total, r.Total.Largest, size)...)
	for i, row := range rows {
		if r.By == "" {
			rows[i] = row[1:]
		}
	}
	if r.Total.Tainted == 0 {
		rows[0] = rows[0][:len(rows[0])-1]
	}
	return "\n" + human.Table(rows)
}

func largestRows(group string, pods []Pod, size []corev1.ResourceName) (rows [][]string) {
	if len(pods) == 0 {
		return [][]string{slices.Concat([]string{group, "none"}, slices.Repeat([]string{"-"}, len(size)+1), []string{""})}
	}
	for _, pod := range pods {
		var by []string
		for _, name := range pod.By {
			by = append(by, string(name))
		}
		row := []string{group, strings.Join(by, ", ")}
		for _, name := range size {
			row = append(row, human.Amount(name, pod.Requests[name]))
		}
		rows = append(rows, append(row, pod.Node, human.List(pod.Taints, maxTaints)))
	}
	return rows
}
