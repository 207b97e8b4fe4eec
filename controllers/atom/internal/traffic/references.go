package traffic

import (
	"cmp"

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

// References lists those of the Atom's route.
func References(atom *v2.Atom, live child.Objects) (needed []Reference) {
	route := atom.Spec.Route
	if route == nil {
		return nil
	}
	if route.Gateway != nil {
		key := client.ObjectKey{Namespace: cmp.Or(route.Gateway.Namespace, atom.Namespace), Name: route.Gateway.Name}
		return []Reference{{schema.GroupVersion(gatewayv1.GroupVersion).WithKind("Gateway"), key, "gateway", v2.ReasonGatewayNotFound}}
	}
	class := route.IngressClassName
	if ingress, ok := live[child.Ref{Kind: render.KindNamed("Ingress"), Name: atom.Name}].(*networkingv1.Ingress); ok && class == "" {
		// The API server gives a new Ingress the default class.
		class = ptr.Deref(ingress.Spec.IngressClassName, "")
	}
	if class != "" {
		key := client.ObjectKey{Name: class}
		needed = append(needed, Reference{networkingv1.SchemeGroupVersion.WithKind("IngressClass"), key, "ingressClassName", v2.ReasonIngressClassNotFound})
	}
	if route.TLSSecretName != "" {
		key := client.ObjectKey{Namespace: atom.Namespace, Name: route.TLSSecretName}
		needed = append(needed, Reference{corev1.SchemeGroupVersion.WithKind("Secret"), key, "tlsSecretName", v2.ReasonSecretNotFound})
	}
	return needed
}

// NotFound explains a reference to an object that does not exist.
func (r Reference) NotFound() conditions.Condition {
	problem := conditions.New(v2.UnreachableCondition, r.reason, "spec.route.%s: %s %s does not exist", r.field, r.Kind.Kind, r.Key.Name)
	if r.Key.Namespace != "" {
		problem.Message += " in namespace " + r.Key.Namespace
	}
	return problem
}
