package render

import (
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// +kubebuilder:rbac:groups=gateway.networking.k8s.io,resources=httproutes,verbs=get;list;watch;create;patch;delete

var httpRouteKind = &Kind{
	GroupVersionKind: schema.GroupVersion(gatewayv1.GroupVersion).WithKind("HTTPRoute"),
	Resource:         "httproutes",
	AddToScheme:      gatewayv1.Install,
	New:              func() client.Object { return &gatewayv1.HTTPRoute{} },
	NewList:          func() client.ObjectList { return &gatewayv1.HTTPRouteList{} },
	Addon:            "the Gateway API's CRDs",
	Privileged:       true,
	Post:             RoutePost,
	render:           httpRoutes,
}

func httpRoutes(atom *v2.Atom, with inputs) (children []Child) {
	if route := atom.Spec.Route; route != nil && route.Gateway != nil {
		children = append(children, shortHTTPRoute(atom, route, routeBackend(atom, with)))
	}
	for i, whole := range atom.Spec.HTTPRoutes {
		object := &gatewayv1.HTTPRoute{ObjectMeta: objectMeta(atom, &whole.ChildMetadata), Spec: *whole.Spec.HTTPRouteSpec.DeepCopy()}
		children = append(children, listed(object, "httpRoutes", i))
	}
	return children
}

func shortHTTPRoute(atom *v2.Atom, route *v2.Route, backend Backend) Child {
	object := &gatewayv1.HTTPRoute{ObjectMeta: objectMeta(atom, metadataOf(route))}
	object.Spec.ParentRefs = []gatewayv1.ParentReference{{
		Name:        gatewayv1.ObjectName(route.Gateway.Name),
		Namespace:   unlessEmpty[gatewayv1.Namespace](route.Gateway.Namespace),
		SectionName: unlessEmpty[gatewayv1.SectionName](route.Gateway.SectionName),
	}}
	for _, host := range route.Hosts {
		object.Spec.Hostnames = append(object.Spec.Hostnames, gatewayv1.Hostname(host))
	}
	object.Spec.Rules = []gatewayv1.HTTPRouteRule{{
		Matches: []gatewayv1.HTTPRouteMatch{{Path: &gatewayv1.HTTPPathMatch{Type: new(gatewayv1.PathMatchPathPrefix), Value: new(pathOf(route))}}},
		BackendRefs: []gatewayv1.HTTPBackendRef{{BackendRef: gatewayv1.BackendRef{BackendObjectReference: gatewayv1.BackendObjectReference{
			Name: gatewayv1.ObjectName(backend.Service), Port: &backend.Port.IntVal,
		}}}},
	}}
	child := newChild(object, routePath).namedBy(routePath, metadataOf(route))
	child.origins = map[string]string{
		"hostnames": "hosts", "path": "path", "value": "path", "parentRefs": "gateway",
		"name": "gateway.name", "namespace": "gateway.namespace", "sectionName": "gateway.sectionName",
	}
	return child
}
