package webhook

import (
	"context"
	"net/http"
	"slices"

	admissionv1 "k8s.io/api/admission/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/validation"
)

type validator struct {
	client client.Client
	Options
}

// Handle admits or refuses an Atom, or a change to its scale.
func (v *validator) Handle(ctx context.Context, request admission.Request) admission.Response {
	if request.SubResource == "scale" {
		return v.handleScale(ctx, request)
	}
	atom, err := decodeAtom(request.Object.Raw)
	if err != nil {
		return admission.Errored(http.StatusBadRequest, err)
	}
	old, err := decodeAtom(request.OldObject.Raw)
	if err != nil {
		return admission.Errored(http.StatusBadRequest, err)
	}

	errs := validation.AnnotationSize(atom.annotations, old.annotations)
	if len(errs) == 0 && request.Operation == admissionv1.Update && atom.asksTheSameAs(old) {
		return admission.Allowed("")
	}
	errs = slices.Concat(errs, validation.ChangedAnnotations(atom.annotations, old.annotations), validation.ChildMetadata(&atom.Atom), validation.Spec(&atom.Spec))
	if len(errs) > 0 {
		return refuse(apierrors.NewInvalid(child.AtomKind, atom.Name, errs).ErrStatus)
	}
	if err := validation.ReplicaLimit(&atom.Atom, &old.Atom, v.MaxReplicas); err != nil {
		return admission.Denied(err.Error())
	}
	response := v.handleChildren(ctx, request.UserInfo, &atom.Atom, &old.Atom).WithWarnings(v.Scope.Warnings(atom.Namespace)...)
	if !response.Allowed {
		return response
	}
	return response.WithWarnings(append(validation.Warnings(&atom.Atom), v.fitWarnings(ctx, &atom.Atom, &old.Atom)...)...)
}

func refuse(result metav1.Status) admission.Response {
	return admission.Response{AdmissionResponse: admissionv1.AdmissionResponse{Result: &result}}
}
