package plan

import (
	"cmp"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// deletes keeps each child until those that take over its role are written, and a Service until no route leads to it.
func deletes(atom *v2.Atom, children child.Set) (writes []Write) {
	for _, old := range children.Obsolete {
		write := Write{Ref: old.Ref, AfterApplying: successorsOf(old, children)}
		if child.IsCanary(old.Live) {
			// It has no successor, and its pods may be the only evidence of why it is over.
			write.AfterApplying = []child.Ref{rollout.RecordRef(atom)}
		}
		leadsToIt := func(backend render.Backend) bool { return serviceOf(backend) == old.Ref }
		for _, c := range children.Desired {
			if c.Relation.IsWritable() && slices.ContainsFunc(render.Backends(c.Live), leadsToIt) {
				write.AfterApplying = append(write.AfterApplying, c.Ref())
			}
		}
		for _, route := range children.Obsolete {
			if slices.ContainsFunc(render.Backends(route.Live), leadsToIt) {
				write.AfterApplying = append(write.AfterApplying, successorsOf(route, children)...)
			}
		}
		writes = append(writes, write)
	}
	return writes
}

// successorsOf takes care to name no others, since a route or a Service that waits stays open.
func successorsOf(old child.Obsolete, children child.Set) (successors []child.Ref) {
	for _, c := range children.Desired {
		if succeeds(c, old) {
			successors = append(successors, c.Ref())
		}
	}
	return successors
}

func succeeds(c child.Child, old child.Obsolete) bool {
	switch before := old.Live.(type) {
	case *corev1.Service:
		after, ok := c.Object.(*corev1.Service)
		return ok && c.Relation != child.Owned && isRenamed(before, after)
	case *batchv1.CronJob:
		after, ok := c.Object.(*batchv1.CronJob)
		return ok && c.Relation != child.Owned && after.Spec.Schedule == before.Spec.Schedule
	}
	if old.Kind.Post == "" || c.Kind.Post != old.Kind.Post {
		return false
	}
	return c.Kind.Post != render.RoutePost || c.Object.GetName() == old.Name || shareAHost(render.Hosts(old.Live), render.Hosts(c.Object))
}

// isRenamed goes by the type and the ports. It is false if the new Service wants a node port or the address of the old, which must then go first.
func isRenamed(before, after *corev1.Service) (sharesPort bool) {
	for _, port := range after.Spec.Ports {
		for _, was := range before.Spec.Ports {
			if port.NodePort != 0 && port.NodePort == was.NodePort {
				return false
			}
			sharesPort = sharesPort || port.Port == was.Port
		}
	}
	address := after.Spec.ClusterIP
	return sharesPort && cmp.Or(after.Spec.Type, corev1.ServiceTypeClusterIP) == before.Spec.Type &&
		(address == "" || address == corev1.ClusterIPNone || address != before.Spec.ClusterIP)
}

// shareAHost allows for a route with none, which answers for any.
func shareAHost(a, b []string) bool {
	return len(a) == 0 || len(b) == 0 || slices.ContainsFunc(a, func(host string) bool { return slices.Contains(b, host) })
}
