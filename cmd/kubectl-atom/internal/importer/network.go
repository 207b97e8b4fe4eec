package importer

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

func (b *builder) addService(service *corev1.Service) {
	if set := b.Spec.StatefulSet; set != nil && set.ServiceName == service.Name && b.prefer(service, func(spec *v2.AtomSpec) {
		spec.HeadlessService = &v2.HeadlessService{ChildMetadata: b.listed(service), PublishNotReadyAddresses: service.Spec.PublishNotReadyAddresses}
		spec.HeadlessService.Name = ""
	}) {
		return
	}
	if len(b.selector.MatchExpressions) == 0 && maps.Equal(service.Spec.Selector, b.selector.MatchLabels) {
		service.Spec.Selector = nil
	}
	if b.Spec.Service == nil {
		b.Spec.Service, b.Spec.ServiceMetadata = &service.Spec, b.optional(service)
		return
	}
	extra := v2.ExtraService{ChildMetadata: b.listed(service), Spec: service.Spec}
	suffix, isDerived := strings.CutPrefix(service.Name, b.Name+"-")
	extra.Name, extra.ExactName, extra.ChildMetadata.Name = suffix, !isDerived, ""
	b.Spec.ExtraServices = append(b.Spec.ExtraServices, extra)
}

func (b *builder) addIngress(ingress *networkingv1.Ingress) {
	route := v2.Route{IngressClassName: ptr.Deref(ingress.Spec.IngressClassName, "")}
	for _, rule := range ingress.Spec.Rules {
		if rule.Host != "" {
			route.Hosts = append(route.Hosts, rule.Host)
		}
		for _, path := range ptr.Deref(rule.HTTP, networkingv1.HTTPIngressRuleValue{}).Paths {
			route.Path = path.Path
		}
	}
	for _, tls := range ingress.Spec.TLS {
		route.TLSSecretName = tls.SecretName
	}
	if !b.preferRoute(ingress, route) {
		b.Spec.Ingresses = append(b.Spec.Ingresses, v2.Ingress{ChildMetadata: b.listed(ingress), Spec: ingress.Spec})
	}
}

func (b *builder) addHTTPRoute(whole *gatewayv1.HTTPRoute) {
	route := v2.Route{Gateway: &v2.GatewayReference{}}
	for _, parent := range whole.Spec.ParentRefs {
		route.Gateway = &v2.GatewayReference{
			Name: string(parent.Name), Namespace: string(ptr.Deref(parent.Namespace, "")), SectionName: string(ptr.Deref(parent.SectionName, "")),
		}
	}
	for _, host := range whole.Spec.Hostnames {
		route.Hosts = append(route.Hosts, string(host))
	}
	for _, rule := range whole.Spec.Rules {
		for _, match := range rule.Matches {
			route.Path = ptr.Deref(ptr.Deref(match.Path, gatewayv1.HTTPPathMatch{}).Value, "")
		}
	}
	if !b.preferRoute(whole, route) {
		b.Spec.HTTPRoutes = append(b.Spec.HTTPRoutes, v2.HTTPRoute{ChildMetadata: b.listed(whole), Spec: v2.HTTPRouteSpec{HTTPRouteSpec: whole.Spec}})
	}
}

// preferRoute completes a guess at the short form, and uses it if it is right.
func (b *builder) preferRoute(object client.Object, route v2.Route) bool {
	if b.Spec.Route != nil {
		return false
	}
	// Only a route that leads to a Service is given to an app.
	backend, metadata := render.Backends(object)[0], b.named(object)
	route.Name, route.Labels, route.Annotations = metadata.Name, metadata.Labels, metadata.Annotations
	if route.Path, route.Service = unless(route.Path, "/"), backend.Service; b.Spec.Service != nil {
		route.Service = unless(route.Service, render.ServiceName(b.Atom))
	}
	withPort := route
	withPort.Port = &backend.Port
	return slices.ContainsFunc([]*v2.Route{&route, &withPort}, func(short *v2.Route) bool {
		return b.prefer(object, func(spec *v2.AtomSpec) { spec.Route = short })
	})
}
