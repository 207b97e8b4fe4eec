package child

import (
	"errors"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// ErrContested is the error of a child whose repairs something keeps undoing.
var ErrContested = errors.New("something else keeps changing it")

// IsRefusal reports whether the API server understood a write and said no.
func IsRefusal(err error) bool {
	return apierrors.IsInvalid(err) || apierrors.IsForbidden(err) || apierrors.IsBadRequest(err) ||
		apierrors.IsRequestEntityTooLargeError(err)
}

// IsWrongField reports whether a refusal is about the value of a field. The status
// does not tell: an admission policy's denial is Invalid too, but names no field.
func IsWrongField(err error) bool {
	return apierrors.IsInvalid(err) && slices.ContainsFunc(statusCauses(err), func(cause metav1.StatusCause) bool { return cause.Field != "" })
}

// IsNotServed reports whether a write failed because the cluster lacks the kind's CRD.
func IsNotServed(kind *render.Kind, err error) bool {
	return kind.Addon != "" && (meta.IsNoMatchError(err) || apierrors.IsNotFound(err))
}

func statusCauses(err error) []metav1.StatusCause {
	var refusal apierrors.APIStatus
	if errors.As(err, &refusal) && refusal.Status().Details != nil {
		return refusal.Status().Details.Causes
	}
	return nil
}

// Causes restates the refusal of a child in terms of the Atom's fields.
func Causes(c render.Child, err error) (causes []metav1.StatusCause) {
	if !IsWrongField(err) {
		return []metav1.StatusCause{{Type: metav1.CauseTypeForbidden, Field: c.SpecPath, Message: err.Error()}}
	}
	for _, cause := range statusCauses(err) {
		if hint := hintFor(c, cause); hint != "" {
			cause.Message += " (" + hint + ")"
		}
		cause.Field = c.AtomPath(cause.Field)
		causes = append(causes, cause)
	}
	return causes
}

// hintFor says what the API server cannot know about a field that it refuses.
func hintFor(c render.Child, cause metav1.StatusCause) string {
	var selector *metav1.LabelSelector
	switch object := c.Object.(type) {
	case *appsv1.Deployment:
		selector = object.Spec.Selector
	case *appsv1.StatefulSet:
		selector = object.Spec.Selector
	}
	switch {
	case cause.Field == "metadata.name" && c.NamePath != "":
		return "the " + c.Kind.Kind + " gets its name from this field"
	case cause.Field == "metadata.name":
		return "the " + c.Kind.Kind + " is named after the Atom"
	case selector != nil && cause.Field == "spec.template.metadata.labels":
		return "the selector is " + metav1.FormatLabelSelector(selector) + "; even a defaulted one is fixed at creation"
	case c.Kind.Kind == render.StatefulSetKind && cause.Field == "spec":
		return "serviceName, which a new spec.headlessService would set, is fixed too"
	case c.Kind.IsData && cause.Field == "spec":
		return "a claim can only grow, and only once it is bound"
	case cause.Field == "spec.loadBalancerClass" && strings.Contains(cause.Message, "may not change"):
		return "name the class that it has, if any; another needs a new load balancer: add one under spec.extraServices, " +
			"or first apply this Service with type ClusterIP, which gives up its external address"
	default:
		return ""
	}
}

// DescribeCauses lists causes in one line.
func DescribeCauses(causes []metav1.StatusCause) string {
	lines := make([]string, len(causes))
	for i, cause := range causes {
		lines[i] = cause.Field + ": " + cause.Message
	}
	return strings.Join(lines, "; ")
}
