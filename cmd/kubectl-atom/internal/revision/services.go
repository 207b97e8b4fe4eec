package revision

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/podtemplate"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// CheckServices names a field by which a Service reaches the pods of one Atom, and would not those of the same Atom with another template.
func CheckServices(before, after *v2.Atom) error {
	children := render.Children(before, nil)
	was, is := inspect.TemplateOf(children[0].Object), inspect.TemplateOf(render.Children(after, nil)[0].Object)
	for _, child := range children {
		service, isService := child.Object.(*corev1.Service)
		// The ports of a headless Service in the short form follow the template.
		if !isService || child.SpecPath == "spec.headlessService" {
			continue
		}
		selector := labels.SelectorFromSet(service.Spec.Selector)
		if !child.DerivesSelector && selector.Matches(labels.Set(was.Labels)) && !selector.Matches(labels.Set(is.Labels)) {
			return fmt.Errorf("%s would match none of its pods", child.AtomPath("spec.selector"))
		}
		for i, port := range service.Spec.Ports {
			if declares(was, port.TargetPort) && !declares(is, port.TargetPort) && (port.TargetPort.Type == intstr.String || hasPorts(is)) {
				return fmt.Errorf("%s leads to port %s, which it lacks", child.AtomPath(fmt.Sprintf("spec.ports[%d]", i)), port.TargetPort.String())
			}
		}
	}
	return nil
}

func declares(template *corev1.PodTemplateSpec, target intstr.IntOrString) bool {
	return slices.ContainsFunc(podtemplate.Containers(template), func(container *corev1.Container) bool {
		return slices.ContainsFunc(container.Ports, func(port corev1.ContainerPort) bool {
			return target == intstr.FromInt32(port.ContainerPort) || target == intstr.FromString(port.Name)
		})
	})
}

// hasPorts is false of a template that leaves them undeclared, and so may listen on any number.
func hasPorts(template *corev1.PodTemplateSpec) bool {
	return slices.ContainsFunc(podtemplate.Containers(template), func(container *corev1.Container) bool { return len(container.Ports) > 0 })
}
