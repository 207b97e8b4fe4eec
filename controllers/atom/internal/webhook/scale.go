package webhook

import (
	"context"
	"encoding/json"
	"net/http"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/conversion"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/validation"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
)

func (v *validator) handleScale(ctx context.Context, request admission.Request) admission.Response {
	var scale, old autoscalingv1.Scale
	if err := json.Unmarshal(request.Object.Raw, &scale); err != nil {
		return admission.Errored(http.StatusBadRequest, err)
	}
	if err := json.Unmarshal(request.OldObject.Raw, &old); err != nil {
		return admission.Errored(http.StatusBadRequest, err)
	}
	key := client.ObjectKey{Namespace: request.Namespace, Name: request.Name}
	previous := old.Spec.Replicas
	if previous <= 0 && scale.Spec.Replicas > v.MaxReplicas {
		// The Atom may have left the count to whoever scales its Deployment.
		var err error
		if previous, err = v.presentReplicas(ctx, key); err != nil && !v.isOutOfReach(key.Namespace, err) {
			return retryable(err)
		}
	}
	// The CRD ties the scale subresource to this one field.
	if err := validation.Replicas("spec.deployment.replicas", scale.Spec.Replicas, previous, v.MaxReplicas); err != nil {
		return admission.Denied(err.Error())
	}

	// The rest only warns, so an Atom that cannot be read is no reason to refuse.
	response := admission.Allowed("")
	if atom, err := conversion.ReadAtom(ctx, v.reader, key); err == nil {
		if atom.Spec.Autoscaling != nil {
			return response.WithWarnings(validation.ReplicasIgnored(atom))
		}
		atom.Spec.Deployment.Replicas = &scale.Spec.Replicas
		return response.WithWarnings(append(v.fitWarnings(ctx, atom, atom), validation.BudgetWarnings(atom)...)...)
	}
	return response
}

func (v *validator) presentReplicas(ctx context.Context, key client.ObjectKey) (int32, error) {
	atom, err := conversion.ReadAtom(ctx, v.reader, key)
	if err != nil {
		return 0, err
	}
	ref := workload.RefOf(atom)
	running, err := child.Read(ctx, v.reader, key.Namespace, ref)
	return validation.PresentReplicas(atom, child.Objects{ref: running}), err
}
