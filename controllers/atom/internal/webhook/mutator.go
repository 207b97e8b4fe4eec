package webhook

import (
	"context"
	"encoding/json"
	"net/http"

	"gomodules.xyz/jsonpatch/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/conversion"
)

// correctV2Fields keeps a v1 client from losing v2's fields, and from holding on to those that a v2 client removes.
// It must not be registered for creation, which 0.2.0's handler at the same path fails.
func correctV2Fields(_ context.Context, request admission.Request) admission.Response {
	var options metav1.UpdateOptions
	if raw := request.Options.Raw; raw != nil {
		if err := json.Unmarshal(raw, &options); err != nil {
			return admission.Errored(http.StatusBadRequest, err)
		}
	}
	correction, err := conversion.Correct(request.Object.Raw, request.OldObject.Raw, options.FieldManager)
	if err != nil {
		return admission.Errored(http.StatusBadRequest, err)
	}
	var patch []jsonpatch.Operation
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
	return admission.Patched("", patch...)
}
