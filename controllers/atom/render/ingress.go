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
	render:           ingresses,
}

func ingresses(atom *v2.Atom, with inputs) (children []Child) {
	if route := atom.Spec.Route; route != nil && route.Gateway == nil {
		children = append(children, shortIngress(atom, route, routeBackend(atom, with)))
	}
	for i, whole := range atom.Spec.Ingresses {
		object := &networkingv1.Ingress{ObjectMeta: objectMeta(atom, &whole.ChildMetadata), Spec: *whole.Spec.DeepCopy()}
		children = append(children, listed(object, "ingresses", i))
	}
	return children
}

func shortIngress(atom *v2.Atom, route *v2.Route, backend Backend) Child {
	object := &networkingv1.Ingress{ObjectMeta: objectMeta(atom, metadataOf(route))}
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
					Name: backend.Service, Port: networkingv1.ServiceBackendPort{Number: backend.Port.IntVal},
				}},
			}}},
		}})
	}
	child := newChild(object, routePath).namedBy(routePath, metadataOf(route))
	child.origins = map[string]string{"host": "hosts", "hosts": "hosts", "path": "path", "secretName": "tlsSecretName", "ingressClassName": "ingressClassName"}
	return child
}
