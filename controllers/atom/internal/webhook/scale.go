package webhook

import (
	"context"
	"encoding/json"
	"net/http"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/conversion"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/validation"
)

func (v *validator) handleScale(ctx context.Context, request admission.Request) admission.Response {
	var scale, old autoscalingv1.Scale
	if err := json.Unmarshal(request.Object.Raw, &scale); err != nil {
		return admission.Errored(http.StatusBadRequest, err)
	}
	if err := json.Unmarshal(request.OldObject.Raw, &old); err != nil {
		return admission.Errored(http.StatusBadRequest, err)
	}
	previous := old.Spec.Replicas
	if previous <= 0 {
		// The Atom has left the count to whoever scales its Deployment.
		previous = old.Status.Replicas
	}
	// The CRD ties the scale subresource to this one field.
	if err := validation.Replicas("spec.deployment.replicas", scale.Spec.Replicas, previous, v.MaxReplicas); err != nil {
		return admission.Denied(err.Error())
	}

	// The rest only warns, so an Atom that cannot be read is no reason to refuse.
	response := admission.Allowed("")
	if atom, err := conversion.ReadAtom(ctx, v.client, client.ObjectKey{Namespace: request.Namespace, Name: request.Name}); err == nil {
		if atom.Spec.Autoscaling != nil {
			return response.WithWarnings(validation.ReplicasIgnored(atom))
		}
		atom.Spec.Deployment.Replicas = &scale.Spec.Replicas
		return response.WithWarnings(append(v.fitWarnings(ctx, atom, atom), validation.BudgetWarnings(atom)...)...)
	}
	return response
}
