// Package capacity adds up what nodes have, what is requested of it, and what a pod could still get.
package capacity

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/human"
)

// Options say what to report.
type Options struct {
	Resources []corev1.ResourceName
	// By is the label to group by, if any.
	By    string
	Order Order
}

// Report is the capacity of some nodes.
type Report struct {
	Resources []corev1.ResourceName `json:"resources"`
	Nodes     []Node                `json:"nodes"`
	By        string                `json:"by,omitempty"`
	Groups    []Group               `json:"groups,omitempty"`
	Total     Group                 `json:"total"`
}

// Group is the sum of some nodes.
type Group struct {
	// Value is that of the label. It is nil for the nodes that lack it, and for the total.
	Value *string `json:"value,omitempty"`
	Nodes int     `json:"nodes"`
	// Tainted and Unavailable count the nodes that take only some pods, and none. The latter are by reason.
	Tainted     int            `json:"tainted"`
	Unavailable map[string]int `json:"unavailable,omitempty"`
	Resources   Usages         `json:"resources"`
	Largest     []Pod          `json:"largestPods,omitempty"`
}

// Of fails if no node has one of the resources.
func Of(requests []nrv1.Noderequest, options Options) (*Report, error) {
	if err := checkKnown(options.Resources, requests); err != nil {
		return nil, err
	}
	report := &Report{Resources: options.Resources, By: options.By}
	for i := range requests {
		report.Nodes = append(report.Nodes, nodeOf(&requests[i], options))
	}
	slices.SortFunc(report.Nodes, func(a, b Node) int {
		return cmp.Or(options.Order.compare(a.Resources, b.Resources), cmp.Compare(a.Name, b.Name))
	})
	report.Total = sumOf(report.Nodes, options.Resources)
	if options.By != "" {
		report.Groups = groupsOf(report.Nodes, options)
	}
	return report, nil
}

func checkKnown(resources []corev1.ResourceName, requests []nrv1.Noderequest) error {
	const maxListed = 20
	known := sets.New[string]()
	for i := range requests {
		for name := range requests[i].Status.Resources {
			known.Insert(string(name))
		}
	}
	for _, name := range resources {
		if !known.Has(string(name)) {
			return fmt.Errorf("no node has %q; they have %s", name, human.List(sets.List(known), maxListed))
		}
	}
	return nil
}

func groupsOf(nodes []Node, options Options) (groups []Group) {
	var unlabelled []Node
	byValue := map[string][]Node{}
	for _, node := range nodes {
		if node.Group == nil {
			unlabelled = append(unlabelled, node)
		} else {
			byValue[*node.Group] = append(byValue[*node.Group], node)
		}
	}
	add := func(members []Node) {
		group := sumOf(members, options.Resources)
		group.Value = members[0].Group
		groups = append(groups, group)
	}
	for _, value := range slices.Sorted(maps.Keys(byValue)) {
		add(byValue[value])
	}
	if len(unlabelled) > 0 {
		add(unlabelled)
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return options.Order.compare(a.Resources, b.Resources) })
	return groups
}

func sumOf(nodes []Node, resources []corev1.ResourceName) Group {
	group := Group{Nodes: len(nodes), Unavailable: map[string]int{}, Resources: Usages{}, Largest: largestOn(nodes, resources)}
	for _, node := range nodes {
		if node.Unavailable != "" {
			group.Unavailable[node.Unavailable]++
		} else if len(node.Taints) > 0 {
			group.Tainted++
		}
	}
	for _, name := range resources {
		var sum Usage
		for _, node := range nodes {
			sum.add(node.Resources[name])
		}
		group.Resources[name] = sum.finished()
	}
	return group
}
