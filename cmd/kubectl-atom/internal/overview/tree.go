package overview

import (
	"cmp"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// JobKind is that of the hooks of spec.rollout, which are no children in the status.
const JobKind = "Job"

// maxPods keeps the tree on one screen.
const maxPods = 10

// App is an Atom, and what could be read of its objects.
type App struct {
	Atom     *v2.Atom
	Children []Child
}

// Child has either the object, or why it could not be read.
type Child struct {
	Kind, Name string
	Object     client.Object
	Err        error
	// Pods are a workload's, and PodsErr why they could not be read.
	Pods    []Pod
	PodsErr error
}

// Pod has the columns of `kubectl get pods`.
type Pod struct {
	Name, Ready, State, Restarts, Age string
	IsReady, IsOld                    bool
}

func (p Printer) tree(app App) []string {
	children := slices.DeleteFunc(slices.Clone(app.Children), func(child Child) bool { return render.CopiedName(child.Object) != "" })
	rows := [][]string{{"Atom/" + app.Atom.Name}}
	for i, child := range children {
		branch, trunk := "├─ ", "│  "
		if i == len(children)-1 {
			branch, trunk = "└─ ", "   "
		}
		rows = append(rows, []string{branch + inspect.Line(child.Kind+"/"+child.Name), inspect.Line(p.detail(app.Atom, child))})
		pods := podRows(child)
		for j, pod := range pods {
			if branch = "├─ "; j == len(pods)-1 {
				branch = "└─ "
			}
			rows = append(rows, []string{trunk + branch + pod[0], inspect.Line(pod[1])})
		}
	}
	return align(rows)
}

func podRows(child Child) (rows [][2]string) {
	if child.PodsErr != nil {
		return [][2]string{{"Pods", unread(child.PodsErr)}}
	}
	rank := map[bool]int{true: 1}
	pods := slices.SortedStableFunc(slices.Values(child.Pods), func(a, b Pod) int { return cmp.Compare(rank[a.IsReady], rank[b.IsReady]) })
	hasOld := slices.ContainsFunc(pods, func(pod Pod) bool { return pod.IsOld })
	for _, pod := range pods[:min(len(pods), maxPods)] {
		detail := fmt.Sprintf("%s, %s ready, restarts %s, age %s", pod.State, pod.Ready, pod.Restarts, pod.Age)
		if pod.IsOld {
			detail += ", old revision"
		} else if hasOld {
			detail += ", new revision"
		}
		rows = append(rows, [2]string{"Pod/" + pod.Name, detail})
	}
	if len(pods) > maxPods {
		rows = append(rows, [2]string{fmt.Sprintf("and %d more", len(pods)-maxPods), ""})
	}
	return rows
}

func unread(err error) string {
	switch {
	case apierrors.IsNotFound(err):
		return "missing"
	case apierrors.IsForbidden(err):
		return "cannot be read with your rights"
	default:
		return "cannot be read: " + err.Error()
	}
}
