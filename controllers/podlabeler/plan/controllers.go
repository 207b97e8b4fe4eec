package plan

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// Controller is a controller that selects pods by label.
type Controller struct {
	// Name is its kind and name.
	Name string
	// Selector is nil if the operator cannot read it.
	Selector labels.Selector
	// PodPrefix starts the name of any pod that it would adopt.
	PodPrefix string
}

// HoldUnsafe holds back each change that would take the pod from its controller, or
// give a bare pod to one. The controllers are the pod's controller if it has one,
// and otherwise all that could adopt it.
func (p *Plan) HoldUnsafe(controllers []Controller) {
	if p.danger(controllers, p.target) == (Hold{}) {
		return
	}
	changes, safe := p.Changes(), maps.Clone(p.current)
	for _, key := range slices.Sorted(maps.Keys(changes)) {
		assign(safe, key, changes[key])
		if why := p.danger(controllers, safe); why != (Hold{}) {
			assign(safe, key, lookup(p.current, key))
			p.HoldKey(key, why)
		}
	}
}

func (p *Plan) danger(controllers []Controller, next labels.Set) Hold {
	bare := p.pod.Controller() == podcache.Controller{}
	for _, controller := range controllers {
		switch selector := controller.Selector; {
		case selector == nil && p.overwritesOwnLabel(next):
			return Hold{plv1.ReasonWouldOrphan, controller.Name + " may select the pod by this label, and the operator cannot read its selector"}
		case selector == nil:
		case bare && strings.HasPrefix(p.pod.Name, controller.PodPrefix) && !selector.Matches(p.current) && selector.Matches(next):
			return Hold{plv1.ReasonWouldAdopt, controller.Name + " would adopt the pod"}
		case !bare && selector.Matches(p.current) && !selector.Matches(next):
			return Hold{plv1.ReasonWouldOrphan, controller.Name + " would lose the pod"}
		}
	}
	return Hold{}
}

func (p *Plan) overwritesOwnLabel(next labels.Set) bool {
	for key, value := range p.ownLabels() {
		if next[key] != value && next[key] != p.current[key] {
			return true
		}
	}
	return false
}
