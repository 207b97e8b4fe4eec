package webhook

import (
	"context"
	"encoding/json"
	"net/http"

	patchapply "github.com/evanphx/json-patch/v5"
	"gomodules.xyz/jsonpatch/v2"
	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/conversion"
)

// mutate corrects an Atom. It must not be registered for creation at the path that 0.2.0 has, whose handler fails one.
func mutate(_ context.Context, request admission.Request) admission.Response {
	patch, err := corrections(request)
	if err != nil {
		return admission.Errored(http.StatusBadRequest, err)
	}
	return admission.Patched("", patch...)
}

func corrections(request admission.Request) ([]jsonpatch.Operation, error) {
	atom, old := request.Object.Raw, request.OldObject.Raw
	// Those of a create name the manager in the same way.
	var options metav1.UpdateOptions
	if raw := request.Options.Raw; raw != nil {
		if err := json.Unmarshal(raw, &options); err != nil {
			return nil, err
		}
	}
	if request.Operation == admissionv1.Create {
		return conversion.MirrorReplicas(atom, nil, options.FieldManager), nil
	}
	correction, err := conversion.Correct(atom, old, options.FieldManager)
	if err != nil {
		return nil, err
	}
	patch := patchOf(correction)
	if atom, err = patched(atom, patch); err != nil {
		return nil, err
	}
	return append(patch, conversion.MirrorReplicas(atom, old, options.FieldManager)...), nil
}

func patched(atom []byte, operations []jsonpatch.Operation) ([]byte, error) {
	if len(operations) == 0 {
		return atom, nil
	}
	body, err := json.Marshal(operations)
	if err != nil {
		return nil, err
	}
	patch, err := patchapply.DecodePatch(body)
	if err != nil {
		return nil, err
	}
	return patch.Apply(atom)
}

// patchOf keeps a v1 client from losing v2's fields, and from holding on to those that a v2 client removes.
func patchOf(correction conversion.Correction) (patch []jsonpatch.Operation) {
	if correction.Annotations != nil {
		patch = append(patch, jsonpatch.NewOperation("add", "/metadata/annotations", correction.Annotations))
	}
	if correction.ManagedFields != nil {
		patch = append(patch, jsonpatch.NewOperation("add", "/metadata/managedFields", correction.ManagedFields))
	}
	for name, value := range correction.Spec {
		if value == nil {
			patch = append(patch, jsonpatch.NewOperation("remove", "/spec/"+name, nil))
		} else {
			patch = append(patch, jsonpatch.NewOperation("replace", "/spec/"+name, value))
		}
	}
	return patch
}
