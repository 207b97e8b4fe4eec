package drain

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
)

// NodesToRead picks up to limit of the nodes that have not been read, those first that could settle most.
func NodesToRead(cluster *Cluster, limit int) []*Node {
	unread := slices.DeleteFunc(slices.Clone(cluster.Nodes), func(node *Node) bool { return node.Live != nil })
	if len(unread) <= limit {
		return unread
	}
	evictions := evictionsIn(cluster)
	replace(evictions)
	p := newPlacement(&Cluster{Nodes: cluster.Nodes}, evictions)
	if len(p.groups) == 0 {
		return nil
	}

	// Each queue gets its turn, so that a pod that few nodes suit is not crowded out.
	queues := [][]*Node{slices.DeleteFunc(slices.Clone(unread), func(node *Node) bool { return !hidesSomething(node) })}
	for _, g := range p.groups {
		queues = append(queues, g.roomiestUnread(p.hosts, limit))
	}
	picked, isPicked := []*Node{}, sets.Set[*Node]{}
	for turn := range limit {
		for _, queue := range queues {
			if turn < len(queue) && len(picked) < limit && !isPicked.Has(queue[turn]) {
				picked = append(picked, queue[turn])
				isPicked.Insert(queue[turn])
			}
		}
	}
	// The rest may look ineligible only because their Noderequests are stale.
	rest := slices.DeleteFunc(unread, isPicked.Has)
	return append(picked, rest[:limit-len(picked)]...)
}

// hidesSomething is true of a node that has no Noderequest, or whose pods keep others from more nodes than itself.
func hidesSomething(node *Node) bool {
	return node.Summary == nil || slices.ContainsFunc(node.Summary.Status.AntiAffinityKeys, func(key string) bool { return key != corev1.LabelHostname })
}

// roomiestUnread includes eligible nodes that look full, since a Noderequest may be stale.
func (g *group) roomiestUnread(hosts []*host, limit int) (nodes []*Node) {
	type candidate struct {
		*Node
		holds int64
	}
	var candidates []candidate
	filter := g.filter(g.pod.Spec.Tolerations)
	for _, h := range hosts {
		if h.Live == nil && filter(h.object) == "" && g.unreachableVolume(h.object) == nil {
			candidates = append(candidates, candidate{h.Node, h.free.holds(g.most)})
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Or(cmp.Compare(b.holds, a.holds), cmp.Compare(a.Name, b.Name)) })
	for _, c := range candidates[:min(limit, len(candidates))] {
		nodes = append(nodes, c.Node)
	}
	return nodes
}
