package render

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// Hosts returns those that an Ingress or HTTPRoute names.
func Hosts(route client.Object) (hosts []string) {
	switch route := route.(type) {
	case *networkingv1.Ingress:
		for _, rule := range route.Spec.Rules {
			if rule.Host != "" {
				hosts = append(hosts, rule.Host)
			}
		}
	case *gatewayv1.HTTPRoute:
		for _, host := range route.Spec.Hostnames {
			hosts = append(hosts, string(host))
		}
	}
	return hosts
}

// URLOf is URL for an Ingress or HTTPRoute. It takes the first rule whose host is no wildcard.
func URLOf(object client.Object) string {
	switch object := object.(type) {
	case *networkingv1.Ingress:
		return ingressURL(object)
	case *gatewayv1.HTTPRoute:
		route := v2.Route{Hosts: Hosts(object)}
		if rules := object.Spec.Rules; len(rules) > 0 && len(rules[0].Matches) > 0 && rules[0].Matches[0].Path != nil {
			route.Path = ptr.Deref(rules[0].Matches[0].Path.Value, "")
		}
		return URL(&route, nil)
	default:
		return ""
	}
}

func ingressURL(ingress *networkingv1.Ingress) string {
	rules := ingress.Spec.Rules
	if ingress.Spec.DefaultBackend != nil {
		rules = append(slices.Clone(rules), networkingv1.IngressRule{})
	}
	for _, rule := range rules {
		var route v2.Route
		if rule.Host != "" {
			route.Hosts = []string{rule.Host}
		}
		if rule.HTTP != nil && len(rule.HTTP.Paths) > 0 {
			route.Path = rule.HTTP.Paths[0].Path
		}
		_, domain, _ := strings.Cut(rule.Host, ".")
		hasTLS := slices.ContainsFunc(ingress.Spec.TLS, func(tls networkingv1.IngressTLS) bool {
			return len(tls.Hosts) == 0 || slices.Contains(tls.Hosts, rule.Host) || slices.Contains(tls.Hosts, "*."+domain)
		})
		if found := urlOf(&route, hasTLS, ingress); found != "" {
			return found
		}
	}
	return ""
}

// URL returns where a route answers, or nothing while that is not known or it has only wildcard hosts.
// Ingress is its Ingress, or nil.
func URL(route *v2.Route, ingress *networkingv1.Ingress) string {
	return urlOf(route, route.TLSSecretName != "", ingress)
}

func urlOf(route *v2.Route, hasTLS bool, ingress *networkingv1.Ingress) string {
	scheme, host := "http", ""
	if hasTLS {
		scheme = "https"
	}
	if i := slices.IndexFunc(route.Hosts, func(host string) bool { return !strings.HasPrefix(host, "*") }); i >= 0 {
		host = route.Hosts[i]
	} else if len(route.Hosts) == 0 && ingress != nil && len(ingress.Status.LoadBalancer.Ingress) > 0 {
		balancer := ingress.Status.LoadBalancer.Ingress[0]
		if host = cmp.Or(balancer.Hostname, balancer.IP); strings.Contains(host, ":") {
			host = "[" + host + "]"
		}
	}
	parsed, err := url.Parse(scheme + "://" + host + pathOf(route))
	if host == "" || err != nil {
		return ""
	}
	return parsed.String()
}
