package plan

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/traffic"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

// followPods keeps the desired Services on the pods that serve, and names those that must be written before the workload.
func followPods(observed Observed, desired []render.Child, pods traffic.Pods) (leading []child.Ref, err error) {
	for _, c := range desired {
		service, ok := c.Object.(*corev1.Service)
		if !ok {
			continue
		}
		present, _ := observed.Live[child.RefOf(c)].(*corev1.Service)
		if err := traffic.Follow(service, present, pods); err != nil {
			return nil, err
		}
		// One that is not yet the Atom's waits for the workload, and so cannot lead it.
		if traffic.MustLead(service, present, pods) && child.RelationOf(observed.Atom, present) == child.Owned {
			leading = append(leading, child.RefOf(c))
		}
	}
	return leading, nil
}

// checkTraffic finds the first Service or route that leads nowhere.
func (p *Plan) checkTraffic(observed Observed, pods traffic.Pods, now time.Time) {
	var problems []conditions.Condition
	isPaused := child.ArePaused(observed.Atom)
	if isPaused && pods.Running != nil {
		pods.Desired = pods.Running.Template()
	}
	for _, c := range p.Status.Children.Desired {
		// A Service is judged as it will be after this pass.
		object := c.Object
		if isPaused {
			object = c.Live
		}
		if service, ok := object.(*corev1.Service); ok {
			problem, dependsOnPods := traffic.CheckService(service, pods)
			if problems = append(problems, problem); dependsOnPods {
				p.requeueIn(pollInterval)
			}
		}
	}
	p.Status.Unreachable = cmp.Or(cmp.Or(problems...), p.checkRoute(observed, now))
}

// checkRoute says why the route is not served. Until it is, one of another kind that it replaces is not obsolete.
func (p *Plan) checkRoute(observed Observed, now time.Time) (problem conditions.Condition) {
	children := &p.Status.Children
	i := slices.IndexFunc(children.Desired, func(c child.Child) bool { return c.Kind.Post == render.RoutePost })
	if i < 0 {
		return problem
	}
	var wait time.Duration
	route := children.Desired[i]
	if route.Relation == child.Owned {
		problem, wait = traffic.CheckRoute(route.Live, now)
		p.requeueIn(wait)
	}
	if len(observed.MissingReferences) > 0 {
		problem = observed.MissingReferences[0].NotFound()
	}

	old := slices.IndexFunc(children.Obsolete, func(old child.Obsolete) bool { return old.Kind.Post == render.RoutePost })
	if isServed := route.Relation == child.Owned && problem.Reason == "" && wait == 0; isServed || old < 0 {
		return problem
	}
	if problem.Reason != "" {
		problem.Message = fmt.Sprintf("%s; %s is kept meanwhile", conditions.Line(problem.Message, conditions.MaxCause), children.Obsolete[old].Ref)
	}
	children.Obsolete = slices.Delete(children.Obsolete, old, old+1)
	return problem
}
