package webhook

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admission/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
	"github.com/atom-operator/atom-operator/controllers/internal/fielderrors"
)

const (
	// maxWarnings is as many as the API server passes on however long they are.
	maxWarnings = 16
	maxPath     = 300
	maxLine     = 1000
	maxMessage  = (fielderrors.Max + 1) * (maxPath + maxLine)
)

// invalid is for wrong fields alone. A tool that is told to force, such as Flux, answers it
// by deleting the Atom, and so the app.
func invalid(name string, causes []metav1.StatusCause) admission.Response {
	result := apierrors.NewInvalid(child.AtomKind, name, nil).ErrStatus
	result.Details.Causes = capCauses(causes)
	result.Message = fmt.Sprintf("%s %q is invalid: %s", child.AtomKind, name, child.DescribeCauses(result.Details.Causes))
	return refuse(result)
}

func forbidden(causes []metav1.StatusCause) admission.Response {
	return admission.Denied(child.DescribeCauses(capCauses(causes)))
}

// retryable answers a fault that may pass. A conflict becomes a 503, since Flux takes a 409 as it does a 422.
func retryable(err error) admission.Response {
	result := apierrors.NewServiceUnavailable(shorten(err.Error())).ErrStatus
	switch {
	case apierrors.IsTooManyRequests(err):
		result.Code, result.Reason = http.StatusTooManyRequests, metav1.StatusReasonTooManyRequests
	case apierrors.IsTimeout(err) || errors.Is(err, context.DeadlineExceeded):
		result.Code, result.Reason = http.StatusGatewayTimeout, metav1.StatusReasonTimeout
	case apierrors.IsInternalError(err):
		result.Code, result.Reason = http.StatusInternalServerError, metav1.StatusReasonInternalError
	}
	return refuse(result)
}

func refuse(result metav1.Status) admission.Response {
	return admission.Response{AdmissionResponse: admissionv1.AdmissionResponse{Result: &result}}
}

func causesOf(errs field.ErrorList) (causes []metav1.StatusCause) {
	for _, err := range errs {
		causes = append(causes, metav1.StatusCause{Type: metav1.CauseType(err.Type), Field: err.Field, Message: err.ErrorBody()})
	}
	return causes
}

func capCauses(causes []metav1.StatusCause) (capped []metav1.StatusCause) {
	for _, cause := range causes[:min(len(causes), fielderrors.Max)] {
		capped = append(capped, metav1.StatusCause{Type: cause.Type, Field: conditions.Line(cause.Field, maxPath), Message: shorten(cause.Message)})
	}
	if more := len(causes) - len(capped); more > 0 {
		capped[len(capped)-1].Message += fmt.Sprintf(" (and %d more errors)", more)
	}
	return capped
}

// shorten makes one printable line. It cuts in the middle, since the API server gives the value first and the reason last.
func shorten(text string) string {
	const half = maxLine / 2
	if len(text) <= maxLine {
		return conditions.Line(text, maxLine)
	}
	return conditions.Line(text, half) + " " + conditions.Line(text[len(text)-half*4/5:], half-1)
}

// notImmutable rewords the phrases that Flux takes for a 422, whatever the status.
var notImmutable = strings.NewReplacer("is immutable", "cannot change", "immutable field", "fixed field")

// presentable is the last step of every answer. It bounds the text, and escapes what a terminal would act on.
func presentable(response admission.Response) admission.Response {
	if result := response.Result; result != nil {
		if result.Message = conditions.Line(result.Message, maxMessage); result.Reason != metav1.StatusReasonInvalid {
			result.Message = notImmutable.Replace(result.Message)
		}
	}
	all := response.Warnings
	if len(all) > maxWarnings {
		all = append(slices.Clone(all[:maxWarnings-1]), fmt.Sprintf("and %d more warnings", len(all)-maxWarnings+1))
	}
	response.Warnings = nil
	for _, warning := range all {
		response.Warnings = append(response.Warnings, shorten(warning))
	}
	return response
}
