package drain

// domains has, by topology key and value, whether anti-affinity keeps a pod out.
type domains map[string]map[string]likelihood

func (d domains) mark(key string, h *host, repels likelihood) {
	if value, hasKey := h.object.Labels[key]; hasKey {
		if d[key] == nil {
			d[key] = map[string]likelihood{}
		}
		d[key][value] = max(d[key][value], repels)
	}
}

func (d domains) at(h *host) (repelled likelihood) {
	for key, values := range d {
		if value, hasKey := h.object.Labels[key]; hasKey {
			repelled = max(repelled, values[value])
		}
	}
	return repelled
}

// repelledFrom marks where pods that have a node keep the group out. On a node that was not read, any pod may be one.
func (g *group) repelledFrom(hosts []*host, priority int32) domains {
	repelled := domains{}
	for _, h := range hosts {
		if h.Live == nil {
			for _, key := range h.Summary.Status.AntiAffinityKeys {
				repelled.mark(key, h, maybe)
			}
			for _, t := range g.antiAffinity {
				repelled.mark(t.TopologyKey, h, maybe)
			}
		}
		for i := range h.residents {
			r := &h.residents[i]
			for key, repels := range repulsions(&g.tenant, &r.tenant) {
				if r.stays(priority) {
					repelled.mark(key, h, repels)
				} else if r.pod != g.pod {
					repelled.mark(key, h, maybe)
				}
			}
		}
	}
	return repelled
}
