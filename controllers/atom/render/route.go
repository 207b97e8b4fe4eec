package render

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

const routePath = "spec.route"

// RoutePost is the Post of both kinds of route.
const RoutePost = "route"

// RoutePort returns the number of the Service's port that the Atom's route leads to, or zero if there is none such.
func RoutePort(spec *v2.AtomSpec) int32 {
	if spec.Service == nil {
		return 0
	}
	for _, port := range spec.Service.Ports {
		if asked := spec.Route.Port; asked == nil || *asked == intstr.FromString(port.Name) || asked.IntValue() == int(port.Port) {
			return port.Port
		}
	}
	return 0
}

func pathOf(route *v2.Route) string {
	return cmp.Or(route.Path, "/")
}

// URL returns where a route answers, or nothing while that is not known or it has only wildcard hosts.
// Ingress is its Ingress, or nil.
func URL(route *v2.Route, ingress *networkingv1.Ingress) string {
	scheme, host := "http", ""
	if route.TLSSecretName != "" {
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
