package drain

import (
	"cmp"
	"slices"
)

// shortage returns groups whose pods cannot all be placed in any way, or nil if it finds none.
func (p *placement) shortage(candidates []*group) (short []*group) {
	if p.unknown > 0 {
		return nil
	}
	groups := slices.DeleteFunc(slices.Clone(candidates), func(g *group) bool { return otherRulesFor(g.pod) != "" })
	slices.SortStableFunc(groups, func(a, b *group) int { return cmp.Compare(len(a.places.list), len(b.places.list)) })
	for _, g := range slices.Clone(groups) {
		if !slices.Contains(groups, g) {
			continue
		}
		confined := slices.DeleteFunc(slices.Clone(groups), func(other *group) bool {
			return !g.places.includes(other.places)
		})
		for _, prove := range []func(*group, []*group) []*group{tooMany, tooHostile, tooLarge} {
			if found := prove(g, confined); found != nil {
				// The others may be short of something else.
				short, groups = append(short, found...), slices.DeleteFunc(groups, func(other *group) bool { return slices.Contains(found, other) })
				break
			}
		}
	}
	search := packing{hosts: p.hosts, loads: map[*host]load{}, steps: maxSteps}
	for _, h := range p.hosts {
		search.loads[h] = load{room: h.utmost}
	}
	if search.places(groups, 0, 0) {
		return short
	}
	return append(short, groups...)
}

func sizeOf(groups []*group) (pods int64) {
	for _, g := range groups {
		pods += g.size()
	}
	return pods
}

// tooMany returns those of the groups confined to g's places that are as large as g, if the places cannot hold so many of its size.
func tooMany(g *group, confined []*group) []*group {
	peers := slices.DeleteFunc(slices.Clone(confined), func(other *group) bool { return !other.least.covers(g.least) })
	left := sizeOf(peers)
	for _, h := range g.places.list {
		if left -= h.utmost.holds(g.least); left <= 0 {
			return nil
		}
	}
	return peers
}

// tooHostile returns groups of which no two pods can share a node, if they outnumber g's places.
func tooHostile(g *group, confined []*group) (hostile []*group) {
	alwaysClash := func(a, b *group) bool {
		for _, h := range g.places.list {
			if clash(&a.tenant, &b.tenant, h.object) != surely {
				return false
			}
		}
		return true
	}
	if len(g.places.list) >= int(sizeOf(confined)) {
		return nil
	}
	for _, next := range confined {
		if alwaysClash(next, g) && alwaysClash(next, next) && !slices.ContainsFunc(hostile, func(other *group) bool { return !alwaysClash(next, other) }) {
			hostile = append(hostile, next)
		}
	}
	if int(sizeOf(hostile)) <= len(g.places.list) {
		return nil
	}
	return hostile
}

// tooLarge returns the groups that need a resource of which g's places have too little in all.
func tooLarge(g *group, confined []*group) []*group {
	needed, offered := amounts{}, amounts{}
	for _, other := range confined {
		for name, amount := range other.least {
			needed[name] += amount * other.size()
		}
	}
	for _, h := range g.places.list {
		for name := range needed {
			offered[name] += max(h.utmost[name], 0)
		}
	}
	lacking := offered.lacks(needed)
	if lacking == "" {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(confined), func(other *group) bool { return other.least[lacking] == 0 })
}

// packing searches for a way to place every pod.
type packing struct {
	hosts []*host
	loads map[*host]load
	steps effort
}

// places goes on after so many pods of the first group. Those are alike, so they take hosts in order, from an index on.
func (p *packing) places(groups []*group, done int64, from int) bool {
	if len(groups) == 0 {
		return true
	}
	if done == groups[0].size() {
		return p.places(groups[1:], 0, 0)
	}
	for i := from; i < len(p.hosts); i++ {
		if !p.steps.spend() {
			return true
		}
		h := p.hosts[i]
		if before := p.loads[h]; before.admits(groups[0], h) {
			if p.loads[h] = before.with(groups[0]); p.places(groups, done+1, i) {
				return true
			}
			p.loads[h] = before
		}
	}
	return false
}
