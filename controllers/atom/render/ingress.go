package render

import (
	"slices"

	networkingv1 "k8s.io/api/networking/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// +kubebuilder:rbac:groups=networking.k8s.io,resources=ingresses,verbs=get;list;watch;create;patch;delete

var ingressKind = &Kind{
	GroupVersionKind: networkingv1.SchemeGroupVersion.WithKind("Ingress"),
	Resource:         "ingresses",
	AddToScheme:      networkingv1.AddToScheme,
	New:              func() client.Object { return &networkingv1.Ingress{} },
	NewList:          func() client.ObjectList { return &networkingv1.IngressList{} },
	Privileged:       true,
	Post:             RoutePost,
	render:           ingress,
}

func ingress(atom *v2.Atom, _ workload) []Child {
	route := atom.Spec.Route
	if route == nil || route.Gateway != nil {
		return nil
	}
	object := &networkingv1.Ingress{ObjectMeta: objectMeta(atom, &v2.ChildMetadata{Annotations: route.Annotations})}
	object.Spec.IngressClassName = unlessEmpty[string](route.IngressClassName)
	if route.TLSSecretName != "" {
		object.Spec.TLS = []networkingv1.IngressTLS{{Hosts: slices.Clone(route.Hosts), SecretName: route.TLSSecretName}}
	}
	hosts := route.Hosts
	if len(hosts) == 0 {
		hosts = []string{""}
	}
	for _, host := range hosts {
		object.Spec.Rules = append(object.Spec.Rules, networkingv1.IngressRule{Host: host, IngressRuleValue: networkingv1.IngressRuleValue{
			HTTP: &networkingv1.HTTPIngressRuleValue{Paths: []networkingv1.HTTPIngressPath{{
				Path:     pathOf(route),
				PathType: new(networkingv1.PathTypePrefix),
				Backend: networkingv1.IngressBackend{Service: &networkingv1.IngressServiceBackend{
					Name: atom.Name, Port: networkingv1.ServiceBackendPort{Number: RoutePort(&atom.Spec)},
				}},
			}}},
		}})
	}
	child := newChild(object, routePath)
	child.origins = map[string]string{"host": "hosts", "hosts": "hosts", "path": "path", "secretName": "tlsSecretName", "ingressClassName": "ingressClassName"}
	return []Child{child}
}
