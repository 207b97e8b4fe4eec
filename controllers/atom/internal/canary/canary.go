// Package canary makes the objects that run a new revision beside the stable one. It does no I/O.
package canary

import (
	"fmt"
	"slices"
	"strings"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// MinReadySeconds lets a gateway learn of a pod before it counts as available, and so before it is sent requests.
const MinReadySeconds = 3

// Canary is how an Atom's children would run one. It keeps them as they were when it was made.
type Canary struct {
	atom *v2.Atom
	// originals are the children that the canary has twins of. The Deployment is the last.
	originals []render.Child
	// Routes are the HTTPRoutes that lead to the app's pods. Without any, the canary's pods join the stable ones behind the Services.
	Routes []child.Ref
	// PodLabels are those of the template that the canary's pods keep.
	PodLabels labels.Set
	// Address is the host and port of its first Service, if it has one.
	Address string
}

// Of returns the canary of the children that a spec asks for, or nil if there is no Deployment among them.
func Of(atom *v2.Atom, desired []render.Child, live child.Objects) *Canary {
	i := slices.IndexFunc(desired, func(c render.Child) bool { return c.Kind.Kind == render.DeploymentKind })
	if i < 0 {
		return nil
	}
	stable, _ := desired[i].Object.(*appsv1.Deployment)
	c, services := &Canary{atom: atom}, servicesOf(desired, stable.Spec.Template.Labels)
	backends := c.findRoutes(desired, services)
	if len(backends) == 0 && len(services) > 0 {
		backends = []backend{{services[0].Name, services[0].Spec.Ports[0].Port}}
	}
	if len(backends) > 0 {
		c.Address = fmt.Sprintf("%s.%s.svc:%d", Name(backends[0].service), atom.Namespace, backends[0].port)
	}
	c.PodLabels = podLabels(stable, selectorsOf(desired, live, c.IsWeighted()), c.IsWeighted())

	for _, original := range desired {
		_, isService := original.Object.(*corev1.Service)
		_, isMonitor := original.Object.(*monitoringv1.PodMonitor)
		isBackend := slices.ContainsFunc(backends, func(b backend) bool { return b.service == original.Object.GetName() })
		if isService && isBackend || isMonitor && !workload.Matcher(stable.Spec.Selector).Matches(c.PodLabels) {
			c.keep(original)
		}
	}
	c.keep(desired[i])
	return c
}

func (c *Canary) keep(original render.Child) {
	original.Object = child.Clone(original.Object)
	c.originals = append(c.originals, original)
}

// Name returns that of an object's twin.
func Name(original string) string { return render.Suffixed(original, "-canary") }

// DeploymentRef names the Deployment of an Atom's canary.
func DeploymentRef(atom *v2.Atom) child.Ref {
	kind, name := render.WorkloadOf(atom)
	return child.Ref{Kind: kind, Name: Name(name)}
}

// IsWeighted reports whether the canary gets its requests through HTTPRoutes.
func (c *Canary) IsWeighted() bool { return len(c.Routes) > 0 }

// Shape differs between two canaries if requests would have to move from the one to the other.
func (c *Canary) Shape() string {
	parts := []string{c.PodLabels.String()}
	for _, original := range c.originals {
		if service, ok := original.Object.(*corev1.Service); ok {
			parts = append(parts, service.Name)
		}
	}
	return strings.Join(parts, " ")
}

// Refs names the canary's objects.
func (c *Canary) Refs() (refs []child.Ref) {
	for _, original := range c.originals {
		refs = append(refs, child.Ref{Kind: original.Kind, Name: Name(original.Object.GetName())})
	}
	return refs
}

// Children returns the canary's objects, with the Deployment last. The ID tells its pods from an earlier canary's.
func (c *Canary) Children(id string, replicas int32) (children []render.Child) {
	own := labels.Set{v2.CanaryLabel: render.Mark(c.atom.Name), v2.CanaryIDLabel: id}
	for _, original := range c.originals {
		twin := child.Clone(original.Object)
		twin.SetName(Name(twin.GetName()))
		twin.GetLabels()[v2.CanaryLabel] = own[v2.CanaryLabel]
		switch twin := twin.(type) {
		case *appsv1.Deployment:
			delete(twin.Annotations, v2.SourcesAnnotation)
			twin.Spec.Selector, twin.Spec.Template.Labels = &metav1.LabelSelector{MatchLabels: own}, labels.Merge(c.PodLabels, own)
			twin.Spec.Replicas, twin.Spec.Paused = &replicas, false
			delayAvailability(&twin.Spec)
		case *corev1.Service:
			// They would ask for a second load balancer, or claim its DNS name.
			twin.Annotations, twin.Spec = nil, internalSpec(&twin.Spec, own)
		case *monitoringv1.PodMonitor:
			twin.Spec.Selector = metav1.LabelSelector{MatchLabels: own}
		}
		children = append(children, render.ForRollout(c.atom, original.Kind, twin))
	}
	return children
}

func delayAvailability(spec *appsv1.DeploymentSpec) {
	added := max(0, MinReadySeconds-spec.MinReadySeconds)
	spec.MinReadySeconds += added
	if spec.ProgressDeadlineSeconds != nil {
		*spec.ProgressDeadlineSeconds = max(*spec.ProgressDeadlineSeconds, *spec.ProgressDeadlineSeconds+added)
	}
}

func internalSpec(original *corev1.ServiceSpec, selector labels.Set) corev1.ServiceSpec {
	for i := range original.Ports {
		original.Ports[i].NodePort = 0
	}
	return corev1.ServiceSpec{
		Selector: selector, Ports: original.Ports, IPFamilies: original.IPFamilies, IPFamilyPolicy: original.IPFamilyPolicy,
		SessionAffinity: original.SessionAffinity, SessionAffinityConfig: original.SessionAffinityConfig,
	}
}

// servicesOf returns those that lead to a port of the app's pods.
func servicesOf(desired []render.Child, pod labels.Set) (services []*corev1.Service) {
	for _, c := range desired {
		if service, ok := c.Object.(*corev1.Service); ok && len(service.Spec.Ports) > 0 && podSelector(service).Matches(pod) {
			services = append(services, service)
		}
	}
	return services
}

type backend struct {
	service string
	port    int32
}

// findRoutes sets Routes, and returns where they lead.
func (c *Canary) findRoutes(desired []render.Child, services []*corev1.Service) (backends []backend) {
	for _, candidate := range desired {
		route, ok := candidate.Object.(*gatewayv1.HTTPRoute)
		if !ok {
			continue
		}
		before := len(backends)
		for _, rule := range route.Spec.Rules {
			for _, ref := range rule.BackendRefs {
				if ref.Port != nil && slices.ContainsFunc(services, func(service *corev1.Service) bool { return service.Name == string(ref.Name) }) {
					backends = append(backends, backend{string(ref.Name), *ref.Port})
				}
			}
		}
		if len(backends) > before {
			c.Routes = append(c.Routes, child.RefOf(candidate))
		}
	}
	return backends
}
