package reload

import (
	"maps"
	"slices"
)

// State is what a workload's pods were last rolled for.
type State struct {
	// Stamp is on the pod template, and changes to roll the pods. It is empty until
	// a source first changes, so that turning reloading on restarts nothing.
	Stamp string `json:"stamp,omitempty"`
	// Digests are by Source.String.
	Digests map[string]string `json:"digests,omitempty"`
	// Changed names the sources whose change gave the stamp.
	Changed []string `json:"changed,omitempty"`
}

// Next returns the state for the sources' present digests. A source that could
// not be read has none, and counts as unchanged.
func (s State) Next(sources Sources, digests map[Source]string) State {
	kept, changed := map[string]string{}, map[string]string{}
	var missing bool
	for source, required := range sources {
		now, readable := digests[source]
		if required && now == Absent {
			readable, missing = false, true
		}
		before, known := s.Digests[source.String()]
		switch {
		case known && readable:
			if kept[source.String()] = before; now != before {
				changed[source.String()] = now
			}
		case known:
			kept[source.String()] = before
		case readable:
			kept[source.String()] = now
		}
	}
	// New pods could not start while a source is missing, so a change waits for it.
	if len(changed) == 0 || missing {
		return State{s.Stamp, kept, s.Changed}
	}
	maps.Copy(kept, changed)
	return State{digestOf(s.Stamp, kept), kept, slices.Sorted(maps.Keys(changed))}
}
