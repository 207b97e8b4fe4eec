// Package plan decides what labels a pod should have. It does no I/O.
package plan

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// Plan is what the rules of a namespace mean for one pod.
type Plan struct {
	pod *podcache.Pod
	// current are the pod's labels, and target what they should become.
	current, target labels.Set
	// recorded is the pod's record, and toRecord what it should become.
	recorded, toRecord map[string]entry

	rules   []Rule
	sources Sources
	// wanted holds, by rule, the labels of each rule that matches.
	wanted map[string]map[string]string
	// winners holds, by key, the first rule that sets it.
	winners map[string]string
	// held are the changes that must not be made, by key.
	held map[string]Hold
}

// Hold is why a change is not made.
type Hold struct {
	Reason, Message string
}

// New plans for a pod. The rules must be in order of precedence.
func New(pod *podcache.Pod, rules []Rule, sources Sources) *Plan {
	p := &Plan{
		pod:      pod,
		current:  maps.Collect(pod.Labels.All()),
		recorded: readRecord(pod.Record, pod.UID),
		toRecord: map[string]entry{},
		rules:    rules,
		sources:  sources,
		wanted:   map[string]map[string]string{},
		winners:  map[string]string{},
		held:     map[string]Hold{},
	}
	own := p.ownLabels()
	p.target = maps.Clone(own)
	for _, rule := range rules {
		id := rule.ID()
		if rule.Frozen {
			p.wanted[id] = p.writtenBy(id)
		} else if rule.matches(own, sources.Namespace) {
			p.wanted[id] = rule.labelsFrom(sources)
		}
		for key, value := range p.wanted[id] {
			if _, taken := p.winners[key]; taken {
				continue
			}
			p.winners[key], p.target[key] = id, value
			if previous := lookup(own, key); !ptr.Equal(previous, &value) {
				p.toRecord[key] = entry{Value: value, Previous: previous, Rule: id}
			}
		}
	}
	return p
}

// writtenBy returns the labels that the pod still has from a rule.
func (p *Plan) writtenBy(rule string) map[string]string {
	found := map[string]string{}
	for key, written := range p.recorded {
		if written.Rule == rule && ptr.Equal(lookup(p.current, key), &written.Value) {
			found[key] = written.Value
		}
	}
	return found
}

// ownLabels returns the pod's labels as they would be had no rule touched it. A
// key that no longer holds our value is the pod's own again.
func (p *Plan) ownLabels() labels.Set {
	own := maps.Clone(p.current)
	for key, written := range p.recorded {
		if ptr.Equal(lookup(own, key), &written.Value) {
			assign(own, key, written.Previous)
		}
	}
	return own
}

// Changes returns the new value of each label that changes; nil removes it.
func (p *Plan) Changes() map[string]*string {
	changes := map[string]*string{}
	for _, set := range []labels.Set{p.current, p.target} {
		for key := range set {
			if value := lookup(p.target, key); !ptr.Equal(value, lookup(p.current, key)) {
				changes[key] = value
			}
		}
	}
	return changes
}

// Goal returns the labels that the rules want on the pod. Unlike the changes,
// it stays the same while someone else edits the pod.
func (p *Plan) Goal() podcache.Labels {
	goal := map[string]string{}
	for key, rule := range p.winners {
		goal[key] = p.wanted[rule][key]
	}
	return podcache.NewLabels(goal)
}

// IsDone reports whether a pod with these labels has had all the changes.
func (p *Plan) IsDone(stored labels.Set) bool {
	for key, value := range p.Changes() {
		if !ptr.Equal(lookup(stored, key), value) {
			return false
		}
	}
	return true
}

// NeedsPatch reports whether the pod's labels or its record should change.
func (p *Plan) NeedsPatch() bool {
	return !maps.Equal(p.current, p.target) || !maps.EqualFunc(p.recorded, p.toRecord, sameEntry)
}

// Patch returns a merge patch of our keys and our record, which holds only for
// the version of the pod that was planned for.
func (p *Plan) Patch() ([]byte, error) {
	type metadata struct {
		ResourceVersion string             `json:"resourceVersion,omitempty"`
		Labels          map[string]*string `json:"labels,omitempty"`
		Annotations     map[string]*string `json:"annotations"`
	}
	var record *string
	if text := writeRecord(p.toRecord, p.pod.UID); text != "" {
		record = &text
	}
	return json.Marshal(map[string]metadata{
		"metadata": {p.pod.ResourceVersion, p.Changes(), map[string]*string{plv1.RecordAnnotation: record}},
	})
}

// TrialPatch returns the patch for some of the changes alone. It holds for any
// version of the pod, so it is only for a dry run.
func (p *Plan) TrialPatch(keys []string) ([]byte, error) {
	trial := Plan{
		pod:     &podcache.Pod{UID: p.pod.UID},
		current: p.current, target: maps.Clone(p.target),
		recorded: p.recorded, toRecord: maps.Clone(p.toRecord),
		held: map[string]Hold{},
	}
	for key := range sets.KeySet(p.Changes()).Delete(keys...) {
		trial.HoldKey(key, Hold{})
	}
	return trial.Patch()
}

// ChangesByRule returns the keys that change, in order, grouped by the rule that sets or once set them.
// The rules are in order of precedence, after those that have gone.
func (p *Plan) ChangesByRule() (groups [][]string) {
	byRule := map[string][]string{}
	for _, key := range slices.Sorted(maps.Keys(p.Changes())) {
		rule := cmp.Or(p.winners[key], p.recorded[key].Rule)
		byRule[rule] = append(byRule[rule], key)
	}
	byPrecedence := func(a, b string) int { return cmp.Or(cmp.Compare(p.indexOf(a), p.indexOf(b)), cmp.Compare(a, b)) }
	for _, rule := range slices.SortedFunc(maps.Keys(byRule), byPrecedence) {
		groups = append(groups, byRule[rule])
	}
	return groups
}

func (p *Plan) indexOf(id string) int {
	return slices.IndexFunc(p.rules, func(rule Rule) bool { return rule.ID() == id })
}

// Hold keeps every remaining change from being made.
func (p *Plan) Hold(why Hold) {
	for key := range p.Changes() {
		p.HoldKey(key, why)
	}
}

// HoldKey leaves a key, and our record of it, as they are.
func (p *Plan) HoldKey(key string, why Hold) {
	p.held[key] = why
	assign(p.target, key, lookup(p.current, key))
	delete(p.toRecord, key)
	if written, found := p.recorded[key]; found && ptr.Equal(lookup(p.current, key), &written.Value) {
		p.toRecord[key] = written
	}
}

// Held returns why each change that is not made is not, by key.
func (p *Plan) Held() map[string]Hold {
	return p.held
}

// IsUndo reports whether no rule sets the key any more.
func (p *Plan) IsUndo(key string) bool {
	_, wanted := p.winners[key]
	return !wanted
}

func lookup(set labels.Set, key string) *string {
	if value, found := set[key]; found {
		return &value
	}
	return nil
}

func assign(set labels.Set, key string, value *string) {
	if value == nil {
		delete(set, key)
	} else {
		set[key] = *value
	}
}
