package canary

import (
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// A rule may have 16 backends, with weights of up to a million. A canary doubles the one, and multiplies the other by 100.
const (
	MaxBackends      = 8
	MaxBackendWeight = 10_000
)

// Weigh has the desired routes send the canary a percentage of what each of the app's Services would get.
func (c *Canary) Weigh(desired []render.Child, percent int32) {
	for _, candidate := range desired {
		route, ok := candidate.Object.(*gatewayv1.HTTPRoute)
		if !ok || percent == 0 || !slices.Contains(c.Routes, child.RefOf(candidate)) {
			continue
		}
		metav1.SetMetaDataAnnotation(&route.ObjectMeta, v2.WeightAnnotation, strconv.Itoa(int(percent)))
		for i, rule := range route.Spec.Rules {
			if slices.ContainsFunc(rule.BackendRefs, c.hasTwin) {
				route.Spec.Rules[i].BackendRefs = c.split(rule.BackendRefs, percent)
			}
		}
	}
}

func (c *Canary) hasTwin(ref gatewayv1.HTTPBackendRef) bool {
	return slices.ContainsFunc(c.originals, func(original render.Child) bool {
		service, ok := original.Object.(*corev1.Service)
		return ok && service.Name == string(ref.Name)
	})
}

func (c *Canary) split(refs []gatewayv1.HTTPBackendRef, percent int32) (weighted []gatewayv1.HTTPBackendRef) {
	for _, ref := range refs {
		twin, share := *ref.DeepCopy(), ptr.Deref(ref.Weight, 1)
		if !c.hasTwin(ref) {
			ref.Weight = new(share * 100)
			weighted = append(weighted, ref)
			continue
		}
		ref.Weight, twin.Weight, twin.Name = new(share*(100-percent)), new(share*percent), gatewayv1.ObjectName(Name(string(ref.Name)))
		weighted = append(weighted, ref, twin)
	}
	return weighted
}

// WeightOf returns the percentage that a live route, which may be nil, sends to a canary.
func WeightOf(route client.Object) int32 {
	if route == nil {
		return 0
	}
	percent, _ := strconv.ParseInt(route.GetAnnotations()[v2.WeightAnnotation], 10, 8)
	return int32(percent)
}

// IsFollowed reports whether each gateway that says which version of a route it has seen names the latest.
func IsFollowed(route *gatewayv1.HTTPRoute) bool {
	return !slices.ContainsFunc(route.Status.Parents, func(parent gatewayv1.RouteParentStatus) bool {
		return slices.ContainsFunc(parent.Conditions, func(answer metav1.Condition) bool {
			return answer.Type == string(gatewayv1.RouteConditionAccepted) && answer.ObservedGeneration != 0 && answer.ObservedGeneration < route.Generation
		})
	})
}
