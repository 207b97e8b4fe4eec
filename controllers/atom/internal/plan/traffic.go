package plan

import (
	"cmp"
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
		if service, ok := object.(*corev1.Service); ok && pods.Desired != nil && !child.IsCanary(service) {
			problem, dependsOnPods := traffic.CheckService(service, pods)
			if problems = append(problems, problem); dependsOnPods {
				p.requeueIn(pollInterval)
			}
		}
	}
	for _, reference := range observed.MissingReferences {
		problems = append(problems, reference.NotFound())
	}
	for _, c := range p.Status.Children.Desired {
		if c.Kind.Post == render.RoutePost && c.Relation == child.Owned {
			problem, wait := traffic.CheckRoute(c.Live, now)
			problems = append(problems, problem)
			p.requeueIn(wait)
		}
	}
	p.Status.Unreachable = cmp.Or(problems...)
}
