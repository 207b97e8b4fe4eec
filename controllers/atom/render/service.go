package render

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// +kubebuilder:rbac:groups="",resources=services,verbs=get;list;watch;create;patch;delete

var serviceKind = &Kind{
	GroupVersionKind: corev1.SchemeGroupVersion.WithKind("Service"),
	Resource:         "services",
	AddToScheme:      corev1.AddToScheme,
	New:              func() client.Object { return &corev1.Service{} },
	NewList:          func() client.ObjectList { return &corev1.ServiceList{} },
	render:           services,
}

// ServiceName returns the name of the Service that spec.service describes.
func ServiceName(atom *v2.Atom) string { return nameOf(atom, atom.Spec.ServiceMetadata) }

func services(atom *v2.Atom, with inputs) (children []Child) {
	if atom.Spec.Service != nil {
		child := service(objectMeta(atom, atom.Spec.ServiceMetadata), atom.Spec.Service, with.pods)
		child.SpecPath = "spec.service"
		children = append(children, child.namedBy("spec.serviceMetadata", atom.Spec.ServiceMetadata))
	}
	for i, extra := range atom.Spec.ExtraServices {
		meta, pods := objectMeta(atom, &extra.ChildMetadata), with.pods
		if meta.Name = extra.Name; !extra.ExactName {
			meta.Name = atom.Name + "-" + extra.Name
		}
		if extra.NoSelector {
			pods = nil
		}
		child, path := service(meta, &extra.Spec, pods), fmt.Sprintf("spec.extraServices[%d]", i)
		child.SpecPath, child.MetadataPath, child.NamePath = path+".spec", path, path+".name"
		child.DerivesSelector = child.DerivesSelector && !extra.NoSelector
		children = append(children, child)
	}
	return append(children, headlessService(atom, with.pods)...)
}

func service(meta metav1.ObjectMeta, spec *corev1.ServiceSpec, pods *workload) Child {
	written := &corev1.Service{ObjectMeta: meta, Spec: *spec.DeepCopy()}
	derives := len(written.Spec.Selector) == 0 && written.Spec.Type != corev1.ServiceTypeExternalName
	if derives && pods != nil {
		written.Spec.Selector = serviceSelector(pods)
	}
	for i := range written.Spec.Ports {
		// The Go type cannot leave targetPort out, so it gets the server's default.
		if port := &written.Spec.Ports[i]; port.TargetPort == (intstr.IntOrString{}) {
			port.TargetPort = intstr.FromInt32(port.Port)
		}
	}
	return Child{Object: withoutLeftovers(written), AsWritten: written, DerivesSelector: derives}
}

// serviceSelector stands in for the workload's selector with plain labels,
// which are all that a Service can select by.
func serviceSelector(pods *workload) map[string]string {
	labels := map[string]string{}
	maps.Copy(labels, pods.selector.MatchLabels)
	for _, requirement := range pods.selector.MatchExpressions {
		if value, ok := pods.template.Labels[requirement.Key]; ok {
			labels[requirement.Key] = value
		}
	}
	if onlyExcludes(pods.selector) {
		maps.Copy(labels, pods.template.Labels)
	}
	return labels
}

// onlyExcludes is true of a selector that says, by NotIn and DoesNotExist, only which pods are not the app's.
func onlyExcludes(selector *metav1.LabelSelector) bool {
	return len(selector.MatchLabels) == 0 && !slices.ContainsFunc(selector.MatchExpressions, func(requirement metav1.LabelSelectorRequirement) bool {
		return requirement.Operator == metav1.LabelSelectorOpIn || requirement.Operator == metav1.LabelSelectorOpExists
	})
}

// withoutLeftovers drops the fields of a type that the Service no longer has.
// The API server accepts them in the write that changes the type and never
// again, so they would block every later repair.
func withoutLeftovers(written *corev1.Service) *corev1.Service {
	service := written.DeepCopy()
	spec := &service.Spec
	if spec.Type == corev1.ServiceTypeLoadBalancer {
		return service
	}
	spec.AllocateLoadBalancerNodePorts, spec.LoadBalancerClass, spec.HealthCheckNodePort = nil, nil, 0
	if spec.Type == corev1.ServiceTypeNodePort {
		return service
	}
	for i := range spec.Ports {
		spec.Ports[i].NodePort = 0
	}
	if len(spec.ExternalIPs) == 0 {
		spec.ExternalTrafficPolicy = ""
	}
	return service
}
