package traffic

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

// +kubebuilder:rbac:groups=gateway.networking.k8s.io,resources=gateways,verbs=get

// Reference is an object that a route needs, and that is not the Atom's.
type Reference struct {
	Kind schema.GroupVersionKind
	Key  client.ObjectKey

	field, reason string
}

// References lists those of the routes among the desired children.
func References(desired []render.Child, live child.Objects) (needed []Reference) {
	for _, c := range desired {
		switch route := c.Object.(type) {
		case *gatewayv1.HTTPRoute:
			needed = append(needed, gatewaysOf(c, route)...)
		case *networkingv1.Ingress:
			present, _ := live[child.RefOf(c)].(*networkingv1.Ingress)
			needed = append(needed, classAndSecretsOf(c, route, present)...)
		}
	}
	return needed
}

func gatewaysOf(c render.Child, route *gatewayv1.HTTPRoute) (needed []Reference) {
	gateway := schema.GroupVersion(gatewayv1.GroupVersion).WithKind("Gateway")
	for i, parent := range route.Spec.ParentRefs {
		if ptr.Deref(parent.Kind, "Gateway") == "Gateway" && ptr.Deref(parent.Group, gatewayv1.GroupName) == gatewayv1.GroupName {
			key := client.ObjectKey{Namespace: cmp.Or(string(ptr.Deref(parent.Namespace, "")), route.Namespace), Name: string(parent.Name)}
			needed = append(needed, Reference{gateway, key, c.AtomPath(fmt.Sprintf("spec.parentRefs[%d]", i)), v2.ReasonGatewayNotFound})
		}
	}
	return needed
}

func classAndSecretsOf(c render.Child, route, present *networkingv1.Ingress) (needed []Reference) {
	class := route.Spec.IngressClassName
	if class == nil && present != nil {
		// The API server gives a new Ingress the default class.
		class = present.Spec.IngressClassName
	}
	if class != nil {
		kind := networkingv1.SchemeGroupVersion.WithKind("IngressClass")
		needed = append(needed, Reference{kind, client.ObjectKey{Name: *class}, c.AtomPath("spec.ingressClassName"), v2.ReasonIngressClassNotFound})
	}
	for i, tls := range route.Spec.TLS {
		if key := (client.ObjectKey{Namespace: route.Namespace, Name: tls.SecretName}); key.Name != "" {
			path := c.AtomPath(fmt.Sprintf("spec.tls[%d].secretName", i))
			needed = append(needed, Reference{corev1.SchemeGroupVersion.WithKind("Secret"), key, path, v2.ReasonSecretNotFound})
		}
	}
	return needed
}

// NotFound explains a reference to an object that does not exist.
func (r Reference) NotFound() conditions.Condition {
	problem := conditions.New(v2.UnreachableCondition, r.reason, "%s: %s %s does not exist", r.field, r.Kind.Kind, r.Key.Name)
	if r.Key.Namespace != "" {
		problem.Message += " in namespace " + r.Key.Namespace
	}
	return problem
}
