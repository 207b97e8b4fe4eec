package importer

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/client-go/applyconfigurations"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// newObject returns nil for a kind that is passed through unread.
func newObject(gvk schema.GroupVersionKind) client.Object {
	switch kind := render.KindNamed(gvk.Kind); {
	case gvk == autoscalingv1.SchemeGroupVersion.WithKind("HorizontalPodAutoscaler"):
		return &autoscalingv1.HorizontalPodAutoscaler{}
	case gvk == schema.GroupVersionKind{Group: gatewayv1.GroupName, Version: "v1beta1", Kind: "HTTPRoute"}:
		return &gatewayv1.HTTPRoute{}
	case gvk == appsv1.SchemeGroupVersion.WithKind("DaemonSet"):
		// No Atom holds one, but a live one is cleaned.
		return &appsv1.DaemonSet{}
	case kind != nil && kind.GroupVersionKind == gvk && kind.Kind != render.RevisionKind:
		return kind.New()
	default:
		return nil
	}
}

func whyUnknown(gvk schema.GroupVersionKind) string {
	if kind := render.KindNamed(gvk.Kind); kind != nil && kind.Kind != render.RevisionKind {
		return fmt.Sprintf("it is of %s, and Atoms hold that kind in %s", gvk.GroupVersion(), kind.GroupVersion())
	}
	return "Atoms do not hold that kind"
}

func whyNeverHeld(o *object) string {
	hasAnnotation := func(prefix string) bool {
		return slices.ContainsFunc(slices.Collect(maps.Keys(o.typed.GetAnnotations())), func(key string) bool { return strings.HasPrefix(key, prefix) })
	}
	switch {
	case render.KindNamed(o.kind) == nil:
		return whyUnknown(o.GroupVersionKind())
	case o.Name == "":
		return "it has no fixed name"
	case isHook(o):
		return "it is a hook, which its tool runs apart from the app"
	case len(o.OwnerReferences) > 0:
		return "it has an owner"
	case len(o.typed.GetFinalizers()) > 0:
		return "it has a finalizer, which an Atom cannot give it"
	case hasAnnotation("autoscaling.alpha.kubernetes.io/"):
		return "it has settings in annotations; write it as autoscaling/v2"
	case o.String() == "ServiceAccount/default":
		return "it is the whole namespace's"
	default:
		return whyNotApplicable(o.typed)
	}
}

var builtInTypes = sync.OnceValue(func() managedfields.TypeConverter { return applyconfigurations.NewTypeConverter(scheme.Scheme) })

// whyNotApplicable finds a variable or a port that is listed twice, which `kubectl create` accepts and the operator's server-side apply does not.
func whyNotApplicable(object client.Object) string {
	_, err := builtInTypes().ObjectToTyped(object)
	duplicates, found := errors.AsType[typed.ValidationErrors](err)
	if !found {
		return ""
	}
	first := slices.MinFunc(duplicates, func(a, b typed.ValidationError) int { return strings.Compare(a.Error(), b.Error()) })
	return "the Atom would be refused: " + strings.TrimPrefix(first.Error(), ".")
}

func isHook(o *object) bool {
	return o.Annotations["helm.sh/hook"]+o.Annotations["argocd.argoproj.io/hook"] != ""
}

// upgraded returns the object in the version that an Atom makes.
func upgraded(typed client.Object) client.Object {
	old, isOld := typed.(*autoscalingv1.HorizontalPodAutoscaler)
	if !isOld {
		return typed
	}
	return &autoscalingv2.HorizontalPodAutoscaler{ObjectMeta: old.ObjectMeta, Spec: autoscalingv2.HorizontalPodAutoscalerSpec{
		ScaleTargetRef: autoscalingv2.CrossVersionObjectReference(old.Spec.ScaleTargetRef),
		MinReplicas:    old.Spec.MinReplicas,
		MaxReplicas:    old.Spec.MaxReplicas,
		Metrics:        render.Metrics(&v2.Autoscaling{TargetCPUUtilizationPercentage: old.Spec.TargetCPUUtilizationPercentage}),
	}}
}
