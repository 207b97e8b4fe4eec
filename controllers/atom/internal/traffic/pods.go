// Package traffic keeps Services on the pods that serve, and says when a Service or a route leads nowhere. It does no I/O.
package traffic

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// Pods are those that an Atom has, and is to have.
type Pods struct {
	// InSpec is the template in the Atom's spec. Desired differs from it during a rollback, and while IsHeld.
	InSpec, Desired *corev1.PodTemplateSpec
	// Running is nil if there is no workload yet.
	Running workload.Workload
	// IsWritten reports whether it is as desired, and IsRolledBack whether that is for a rollback.
	IsWritten    func() bool
	IsRolledBack bool
	// IsHeld is true while the spec's template waits in spec.rollout. Canary is nil unless one is to share the Services.
	IsHeld bool
	Canary workload.Workload
	// InNamespace lists all of the namespace's pods. It is called only if the templates leave a doubt.
	InNamespace func() []*podcache.Pod
}

// backend is what a Service can tell of a pod, or of the pods that a template will have.
type backend struct {
	labels labels.Set
	ports  podcache.PortSet
	ready  bool
	owner  string
}

func backendOf(template *corev1.PodTemplateSpec) backend {
	return backend{labels: template.Labels, ports: podcache.NewPorts(&template.Spec).Set()}
}

func (b backend) isSelectedBy(selector labels.Set) bool {
	for key, wanted := range selector {
		if value, found := b.labels[key]; !found || value != wanted {
			return false
		}
	}
	return len(selector) > 0
}

func (b backend) declares(port corev1.ServicePort) bool {
	return b.ports.Has(port.TargetPort, port.Protocol)
}

// templates returns the desired template, and then those that run.
func (p Pods) templates() []backend {
	templates := []backend{backendOf(p.Desired)}
	for _, running := range []workload.Workload{p.Running, p.Canary} {
		if running != nil {
			templates = append(templates, backendOf(running.Template()))
		}
	}
	return templates
}

// list returns the pods that can get traffic: the workload's own, and all others.
func (p Pods) list() (own, others []backend) {
	if p.Running == nil {
		return nil, nil
	}
	// The pods of one template have the same ports.
	sets := map[podcache.Ports]podcache.PortSet{}
	for _, pod := range p.InNamespace() {
		found := backend{labels: maps.Collect(pod.Labels.All()), ready: pod.Ready, owner: workload.RevisionOf(pod)}
		switch {
		case pod.Terminating || pod.Finished:
		case pod.Controller().Workload() == p.Running.Name() || p.Canary != nil && pod.Controller().Workload() == p.Canary.Name():
			if _, isKnown := sets[pod.Ports()]; !isKnown {
				sets[pod.Ports()] = pod.Ports().Set()
			}
			found.ports = sets[pod.Ports()]
			own = append(own, found)
		default:
			others = append(others, found)
		}
	}
	return own, others
}

func selectedBy(selector labels.Set, backends []backend) []backend {
	return slices.DeleteFunc(slices.Clone(backends), func(b backend) bool { return !b.isSelectedBy(selector) })
}

func all(backends []backend, holds func(backend) bool) bool {
	return !slices.ContainsFunc(backends, func(b backend) bool { return !holds(b) })
}
