package webhook

import (
	"context"
	"net/http"
	"slices"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/neighbours"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/validation"
)

// deadline covers all that is asked of the API server for one request. That waits ten seconds for the answer.
const deadline = 8 * time.Second

type validator struct {
	// client makes dry runs, in JSON. Reader is cheaper for reads.
	client     client.Client
	reader     client.Reader
	neighbours *neighbours.Finder
	Options
}

// Handle admits or refuses an Atom, or a change to its scale.
func (v *validator) Handle(ctx context.Context, request admission.Request) admission.Response {
	ctx, cancel := context.WithTimeout(ctx, deadline)
	defer cancel()
	if request.SubResource == "scale" {
		return presentable(v.handleScale(ctx, request))
	}
	return presentable(v.handleAtom(ctx, request))
}

func (v *validator) handleAtom(ctx context.Context, request admission.Request) admission.Response {
	atom, err := decodeAtom(request.Object.Raw)
	if err != nil {
		return admission.Errored(http.StatusBadRequest, err)
	}
	if asksForVersion(request, &atom.Atom) {
		return tellVersion(v.Version)
	}
	if v.Upgrade.IsMarking(request.UserInfo, &atom.Atom) {
		return admission.Allowed("")
	}
	old, err := decodeAtom(request.OldObject.Raw)
	if err != nil {
		return admission.Errored(http.StatusBadRequest, err)
	}

	// To delete an Atom that has outgrown a limit would lose it for good, so this is not a 422.
	errs := slices.Concat(validation.Limits(&atom.Atom, &old.Atom), validation.AnnotationSize(&atom.Spec, atom.annotations, old.annotations))
	if len(errs) > 0 {
		return forbidden(causesOf(errs))
	}
	if child.IsUnchecked(&old.Atom) && !child.IsUnchecked(&atom.Atom) {
		// Whoever removes the mark becomes the author of the whole Atom.
		old = &requestAtom{}
	} else if request.Operation == admissionv1.Update && atom.asksTheSameAs(old) {
		return admission.Allowed("").WithWarnings(validation.RequestWarnings(&atom.Atom, &old.Atom)...)
	}
	return v.handleEdit(ctx, request.UserInfo, atom, old)
}

func (v *validator) handleEdit(ctx context.Context, author authenticationv1.UserInfo, atom, old *requestAtom) admission.Response {
	if err := v.Upgrade.Admit(&atom.Atom); err != nil {
		return retryable(err)
	}
	asked := child.Render(&atom.Atom, nil)
	errs := slices.Concat(
		validation.ChangedAnnotations(atom.annotations, old.annotations), validation.ChildMetadata(&atom.Atom),
		validation.SameWorkload(&atom.Atom, &old.Atom), validation.Spec(&atom.Atom, asked),
	)
	if len(errs) > 0 {
		return invalid(atom.Name, causesOf(errs))
	}
	return v.handleChildren(ctx, author, &atom.Atom, &old.Atom, asked)
}
