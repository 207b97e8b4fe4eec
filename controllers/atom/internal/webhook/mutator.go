package webhook

import (
	"context"
	"encoding/json"
	"net/http"

	"gomodules.xyz/jsonpatch/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// keepV2Fields puts back the annotation that a v1 client left out, and the status
// in one that it wrote. A v2 client that leaves the fields out means to remove them.
func keepV2Fields(_ context.Context, request admission.Request) admission.Response {
	if request.RequestKind != nil && request.RequestKind.Version != v1.GroupVersion.Version {
		return admission.Allowed("")
	}
	var atom, old metav1.PartialObjectMetadata
	if err := json.Unmarshal(request.Object.Raw, &atom); err != nil {
		return admission.Errored(http.StatusBadRequest, err)
	}
	if err := json.Unmarshal(request.OldObject.Raw, &old); err != nil {
		return admission.Errored(http.StatusBadRequest, err)
	}
	sent, wasSent := atom.Annotations[v2.FieldsAnnotation]
	kept := old.Annotations[v2.FieldsAnnotation]
	if wasSent {
		kept = v2.WithStatusOf(kept, sent)
	}
	if kept == sent {
		return admission.Allowed("")
	}
	metav1.SetMetaDataAnnotation(&atom.ObjectMeta, v2.FieldsAnnotation, kept)
	return admission.Patched("", jsonpatch.NewOperation("add", "/metadata/annotations", atom.Annotations))
}
