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

// Service is a Service that has a selector.
type Service struct {
	Name     string
	Selector map[string]string
}

// Selectors are what a change to a pod's labels could upset.
type Selectors struct {
	// Controllers are the pod's controller if it has one, and otherwise all that could adopt it.
	Controllers []Controller
	Services    []Service
}

// HoldUnsafe is HoldUnsafeFor where there are no Services.
func (p *Plan) HoldUnsafe(controllers []Controller) {
	p.HoldUnsafeFor(Selectors{Controllers: controllers})
}

// HoldUnsafeFor holds back each change that would take the pod from its controller
// or out of a Service, or give a bare pod to a controller. Part of a safe set of
// changes may be unsafe, so call it again after holding any for another reason.
func (p *Plan) HoldUnsafeFor(selectors Selectors) {
	for _, controller := range selectors.Controllers {
		if controller.Selector == nil {
			p.holdOverwrites(Hold{plv1.ReasonWouldOrphan, controller.Name + " may select the pod by this label, and the operator cannot read its selector"})
		}
	}
	if p.danger(selectors, p.target) == (Hold{}) {
		return
	}
	changes, safe := p.Changes(), maps.Clone(p.current)
	for _, key := range slices.Sorted(maps.Keys(changes)) {
		assign(safe, key, changes[key])
		if why := p.danger(selectors, safe); why != (Hold{}) {
			assign(safe, key, lookup(p.current, key))
			p.HoldKey(key, why)
		}
	}
}

// CouldLeaveService reports whether Services matter to the plan. They select by
// equality, so a new key takes a pod out of none, and a finished pod is in none.
func (p *Plan) CouldLeaveService() bool {
	return !p.pod.Finished && !labels.ValidatedSetSelector(p.current).Matches(p.target)
}

func (p *Plan) danger(selectors Selectors, next labels.Set) Hold {
	bare := p.pod.Controller() == podcache.Controller{}
	for _, controller := range selectors.Controllers {
		switch selector := controller.Selector; {
		case selector == nil:
		case bare && strings.HasPrefix(p.pod.Name, controller.PodPrefix) && !selector.Matches(p.current) && selector.Matches(next):
			return Hold{plv1.ReasonWouldAdopt, controller.Name + " would adopt the pod"}
		case !bare && selector.Matches(p.current) && !selector.Matches(next):
			return Hold{plv1.ReasonWouldOrphan, controller.Name + " would lose the pod"}
		}
	}
	for _, service := range selectors.Services {
		if selector := labels.ValidatedSetSelector(service.Selector); selector.Matches(p.current) && !selector.Matches(next) {
			return Hold{plv1.ReasonWouldDisconnect, "Service " + service.Name + " would lose the pod"}
		}
	}
	return Hold{}
}

// holdOverwrites holds back each change to one of the pod's own labels, other than giving it back.
func (p *Plan) holdOverwrites(why Hold) {
	for key, value := range p.ownLabels() {
		if p.target[key] != value && p.target[key] != p.current[key] {
			p.HoldKey(key, why)
		}
	}
}
