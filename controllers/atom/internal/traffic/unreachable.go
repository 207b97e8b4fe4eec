package traffic

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	networkingv1beta1 "k8s.io/api/networking/v1beta1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/ownership"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

// acceptanceWait is how long a route's controller has to take it up.
const acceptanceWait = time.Minute

// CheckService says why a Service reaches none of the pods, if that is so. Others may label
// pods or add containers to them, so dependsOnPods is true unless the template answers.
func CheckService(service *corev1.Service, pods Pods) (problem conditions.Condition, dependsOnPods bool) {
	if service.Spec.Type == corev1.ServiceTypeExternalName || len(service.Spec.Selector) == 0 {
		return conditions.Condition{}, false
	}
	template := []backend{backendOf(pods.Desired)}
	if problem = checkBackends(service, template); problem.Reason == "" {
		return problem, false
	}
	own, _ := pods.list()
	return checkBackends(service, append(own, template...)), true
}

func checkBackends(service *corev1.Service, backends []backend) conditions.Condition {
	if backends = selectedBy(service.Spec.Selector, backends); len(backends) == 0 {
		return conditions.New(v2.UnreachableCondition, v2.ReasonNoPodsSelected,
			"Service %s selects %s, which matches none of the Atom's pods", service.Name, labels.Set(service.Spec.Selector))
	}
	for _, port := range service.Spec.Ports {
		if port.TargetPort.Type == intstr.String && !slices.ContainsFunc(backends, func(b backend) bool { return b.declares(port) }) {
			return conditions.New(v2.UnreachableCondition, v2.ReasonPortNotFound,
				"port %d of Service %s leads to the port %q, which no container has", port.Port, service.Name, port.TargetPort.StrVal)
		}
	}
	return conditions.Condition{}
}

// CheckRoute says why a live route is not served, if its status shows that. While its
// controller may yet answer, it returns how long that is instead.
func CheckRoute(live client.Object, now time.Time) (problem conditions.Condition, wait time.Duration) {
	var isSilence bool
	switch route := live.(type) {
	case *networkingv1.Ingress:
		problem, isSilence = checkIngress(route), true
	case *gatewayv1.HTTPRoute:
		problem, isSilence = checkHTTPRoute(route)
	}
	if applied, _ := ownership.Ours(live.GetManagedFields()); problem.Reason != "" && isSilence && applied.Time != nil {
		if wait = applied.Time.Add(acceptanceWait).Sub(now); wait > 0 {
			return conditions.Condition{}, wait
		}
	}
	return problem, 0
}

// checkIngress goes by the address only when there is no class, since many controllers publish none.
func checkIngress(route *networkingv1.Ingress) conditions.Condition {
	if route.Spec.IngressClassName != nil || route.Annotations[networkingv1beta1.AnnotationIngressClass] != "" || len(route.Status.LoadBalancer.Ingress) > 0 {
		return conditions.Condition{}
	}
	return conditions.New(v2.UnreachableCondition, v2.ReasonRouteNotAccepted,
		"Ingress %s has no class, and no controller has given it an address; set its ingressClassName", route.Name)
}

func checkHTTPRoute(route *gatewayv1.HTTPRoute) (problem conditions.Condition, isSilence bool) {
	for _, gateway := range route.Spec.ParentRefs {
		if problem, isSilence = checkParent(route, gateway); problem.Reason != "" {
			break
		}
	}
	return problem, isSilence
}

func checkParent(route *gatewayv1.HTTPRoute, gateway gatewayv1.ParentReference) (problem conditions.Condition, isSilence bool) {
	own := gatewayv1.Namespace(route.Namespace)
	i := slices.IndexFunc(route.Status.Parents, func(parent gatewayv1.RouteParentStatus) bool {
		return parent.ParentRef.Name == gateway.Name && ptr.Deref(parent.ParentRef.Namespace, own) == ptr.Deref(gateway.Namespace, own) &&
			(parent.ParentRef.SectionName == nil || gateway.SectionName == nil || *parent.ParentRef.SectionName == *gateway.SectionName)
	})
	if i < 0 || meta.IsStatusConditionPresentAndEqual(route.Status.Parents[i].Conditions, string(gatewayv1.RouteConditionAccepted), metav1.ConditionUnknown) {
		return conditions.New(v2.UnreachableCondition, v2.ReasonRouteNotAccepted,
			"no controller of Gateway %s has answered HTTPRoute %s", gateway.Name, route.Name), true
	}
	for _, answer := range route.Status.Parents[i].Conditions {
		needed := answer.Type == string(gatewayv1.RouteConditionAccepted) || answer.Type == string(gatewayv1.RouteConditionResolvedRefs)
		if needed && answer.Status == metav1.ConditionFalse {
			return conditions.New(v2.UnreachableCondition, v2.ReasonRouteNotAccepted,
				"Gateway %s does not accept HTTPRoute %s: %s: %s", gateway.Name, route.Name, answer.Reason, answer.Message), false
		}
	}
	return conditions.Condition{}, false
}
