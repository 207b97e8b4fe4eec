package child

import (
	"errors"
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
func Causes(c render.Child, err error) []metav1.StatusCause {
	var causes []metav1.StatusCause
	for _, cause := range statusCauses(err) {
		if cause.Field == "metadata.name" {
			cause.Message += " (the " + c.Kind.Kind + " is named after the Atom)"
		}
		if deployment, ok := c.Object.(*appsv1.Deployment); ok && cause.Field == "spec.template.metadata.labels" {
			cause.Message += " (the selector is " + metav1.FormatLabelSelector(deployment.Spec.Selector) + "; even a defaulted one is fixed at creation)"
		}
		cause.Field = c.AtomPath(cause.Field)
		causes = append(causes, cause)
	}
	if len(causes) == 0 || !apierrors.IsInvalid(err) {
		return []metav1.StatusCause{{Type: metav1.CauseTypeForbidden, Field: c.SpecPath, Message: err.Error()}}
	}
	return causes
}

// DescribeCauses lists causes in one line.
func DescribeCauses(causes []metav1.StatusCause) string {
	lines := make([]string, len(causes))
	for i, cause := range causes {
		lines[i] = cause.Field + ": " + cause.Message
	}
	return strings.Join(lines, "; ")
}
