package fit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// tally is how many of an app's pods the nodes have room for, and what stops the rest.
type tally struct {
	placed int64
	// ineligible counts the nodes that are not eligible, by reason.
	ineligible map[string]int
	// shortages are by the resource that an eligible node runs out of.
	shortages map[corev1.ResourceName]shortage
}

type shortage struct {
	nodes    int
	mostLeft resource.Quantity
}

// shortfall returns why the app's replicas do not fit, or nothing. It looks at no more nodes than they need.
func shortfall(app App, nodes []corev1.Node, podsOn func(node string) []*podcache.Pod) string {
	p, t := newPlacer(app), tally{ineligible: map[string]int{}, shortages: map[corev1.ResourceName]shortage{}}
	for _, name := range p.dynamic(nodes) {
		delete(p.Requests, name)
	}
	for i := range nodes {
		if t.add(p.place(offerFromPods(app, &nodes[i], podsOn(nodes[i].Name)))); t.placed >= int64(app.Replicas) {
			return ""
		}
	}
	return fmt.Sprintf("%d of %d replicas fit: %s", t.placed, app.Replicas, t.obstacle(p.Demand))
}

func (t *tally) add(room Room) {
	t.placed += room.Pods
	if room.Ineligible != "" {
		t.ineligible[room.Ineligible]++
		return
	}
	short := t.shortages[room.Scarcest]
	if short.nodes++; room.Left.Cmp(short.mostLeft) > 0 {
		short.mostLeft = room.Left
	}
	t.shortages[room.Scarcest] = short
}

func (t *tally) obstacle(d Demand) string {
	if len(t.shortages) == 0 {
		var counts []string
		for _, reason := range slices.Sorted(maps.Keys(t.ineligible)) {
			counts = append(counts, fmt.Sprintf("%d %s", t.ineligible[reason], reason))
		}
		return "no node is eligible (" + strings.Join(counts, ", ") + ")"
	}
	name := slices.MaxFunc(slices.Sorted(maps.Keys(t.shortages)), func(a, b corev1.ResourceName) int {
		return cmp.Compare(t.shortages[a].nodes, t.shortages[b].nodes)
	})
	each, short := d.Requests[name], t.shortages[name]
	text := fmt.Sprintf("each needs %s %s, and the most free on an eligible node is %s", name, &each, &short.mostLeft)
	if name == corev1.ResourcePods {
		text = "each needs a pod slot, and eligible nodes have no more"
	}
	if len(t.shortages) > 1 {
		text += ", leaving aside nodes that lack something else"
	}
	return text
}
