package drain

import (
	"cmp"
	"math"
	"slices"
)

// maxSteps bounds each of the two searches, to under a second.
const maxSteps = 300_000

// effort is the steps that a search has left. One that runs out proves nothing.
type effort int

func (e *effort) spend() bool {
	*e--
	return *e >= 0
}

// rival is pods that may be placed before the one in question.
type rival struct {
	*group
	left int64
}

// isGuaranteed reports whether the other movers cannot block all of a group's witnesses, wherever they land.
// The scheduler leaves no pod pending that has a node, so each of the group's pods then gets one.
func (p *placement) isGuaranteed(g *group, steps *effort) bool {
	slices.SortStableFunc(g.witnesses, func(a, b *host) int { return cmp.Compare(b.free.holds(g.most), a.free.holds(g.most)) })
	// What holds for some witnesses holds for all, and the bounds are closer without the fullest.
	for n := len(g.witnesses); n > 0; n /= 2 {
		if roomiest := g.witnesses[:n]; mostBlocked(g, roomiest, p.rivalsOf(g, roomiest)) < int64(n) {
			return true
		}
	}
	search := blockade{g, p.rivalsOf(g, g.witnesses), steps}
	return !search.blocks(g.witnesses)
}

func (p *placement) rivalsOf(g *group, hosts []*host) (rivals []rival) {
	for _, other := range p.groups {
		r := rival{other, other.size()}
		if other == g {
			r.left--
		}
		if r.left > 0 && slices.ContainsFunc(hosts, other.places.has) {
			rivals = append(rivals, r)
		}
	}
	return rivals
}

// mostBlocked bounds how many of the hosts the rivals can close to the group. It is exact if all pods are alike.
func mostBlocked(g *group, hosts []*host, rivals []rival) int64 {
	var clashing, others int64
	var fillers []rival
	total, largest := amounts{}, amounts{}
	for _, r := range rivals {
		if mayClash(&g.tenant, &r.tenant) {
			clashing += r.left
			continue
		}
		others, fillers = others+r.left, append(fillers, r)
		for name, amount := range r.most {
			total[name], largest[name] = total[name]+amount*r.left, max(largest[name], amount)
		}
	}

	var byAmount int64
	podsToBlock := slices.Repeat([]int64{plenty}, len(hosts))
	for name, needs := range g.most {
		if needs == 0 || total[name] == 0 {
			continue
		}
		amountToBlock := make([]int64, len(hosts))
		for i, h := range hosts {
			spare := h.free[name] - needs
			amountToBlock[i], podsToBlock[i] = spare+1, min(podsToBlock[i], spare/largest[name]+1)
		}
		byAmount += affordable(amountToBlock, total[name])
	}
	return clashing + min(byAmount, affordable(podsToBlock, others), mostFilled(g, hosts, fillers))
}

// mostFilled counts each rival once, by the resource of which it takes the largest share, rather than once for each resource.
func mostFilled(g *group, hosts []*host, rivals []rival) int64 {
	const margin = 1 + 1e-9
	costs, shares := slices.Repeat([]float64{math.Inf(1)}, len(hosts)), make([]float64, len(rivals))
	for name, needs := range g.most {
		if needs == 0 {
			continue
		}
		var whole float64
		for _, h := range hosts {
			whole += float64(h.free[name] - needs + 1)
		}
		for i, h := range hosts {
			costs[i] = min(costs[i], float64(h.free[name]-needs+1)/whole)
		}
		for i, r := range rivals {
			shares[i] = max(shares[i], float64(r.most[name]*r.left)/whole)
		}
	}
	var sum float64
	for _, share := range shares {
		sum += share
	}
	return affordable(costs, sum*margin)
}

// affordable returns how many of the costs a sum can pay.
func affordable[T int64 | float64](costs []T, sum T) (n int64) {
	slices.Sort(costs)
	for _, cost := range costs {
		if sum -= cost; sum < 0 {
			break
		}
		n++
	}
	return n
}

// blockade searches for a way to place the rivals that leaves the victim no host.
type blockade struct {
	victim *group
	rivals []rival
	steps  *effort
}

func (b *blockade) blocks(hosts []*host) bool {
	return len(hosts) == 0 || b.fills(hosts, 0, hosts[0].free, load{room: hosts[0].utmost})
}

// fills adds rivals to the first host, from an index on, until it is blocked, and then goes on to the next.
func (b *blockade) fills(hosts []*host, from int, free amounts, placed load) bool {
	for i := from; i < len(b.rivals); i++ {
		if !b.steps.spend() {
			return true
		}
		r, h := &b.rivals[i], hosts[0]
		if r.left == 0 || !placed.admits(r.group, h) {
			continue
		}
		r.left--
		var found bool
		if rest := free.minus(r.most); rest.covers(b.victim.most) && clash(&b.victim.tenant, &r.tenant, h.object) == never {
			found = b.fills(hosts, i, rest, placed.with(r.group))
		} else {
			found = b.blocks(hosts[1:])
		}
		if r.left++; found {
			return true
		}
	}
	return false
}

// load is the movers that a search has put on one host, and the most room that they can have left.
type load struct {
	groups []*group
	room   amounts
}

func (l load) admits(g *group, h *host) bool {
	return g.places.has(h) && l.room.covers(g.least) &&
		!slices.ContainsFunc(l.groups, func(other *group) bool { return clash(&g.tenant, &other.tenant, h.object) == surely })
}

func (l load) with(g *group) load {
	return load{append(slices.Clip(l.groups), g), l.room.minus(g.least)}
}
