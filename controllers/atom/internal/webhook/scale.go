package webhook

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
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
	limit, err := v.replicaLimit(ctx, request.Namespace)
	if err != nil {
		return retryable(err)
	}
	// One that cannot be read is still held to the limit, at the field to which the CRD ties this subresource.
	path, previous := "spec.deployment.replicas", old.Spec.Replicas
	atom, err := conversion.ReadAtom(ctx, v.reader, client.ObjectKey{Namespace: request.Namespace, Name: request.Name})
	isRead := err == nil
	if isRead && workload.InSpec(atom) == nil {
		return admission.Denied("the Atom has only CronJobs, and so nothing to scale")
	}
	if isRead {
		path = validation.ReplicasPath(atom)
	}
	if previous <= 0 && scale.Spec.Replicas > limit.Max {
		// The Atom may have left the count to whoever scales its workload.
		if isRead {
			previous, err = v.presentReplicas(ctx, atom)
		}
		if err != nil && !v.isOutOfReach(request.Namespace, err) {
			return retryable(err)
		}
	}
	if err := limit.CheckField(path, scale.Spec.Replicas, previous); err != nil {
		return admission.Denied(err.Error()).WithWarnings(limit.Warnings...)
	}
	if !isRead {
		return admission.Allowed("")
	}
	return admission.Allowed("").WithWarnings(v.scaleWarnings(ctx, atom, scale.Spec.Replicas)...)
}

func (v *validator) scaleWarnings(ctx context.Context, atom *v2.Atom, replicas int32) []string {
	if atom.Spec.Autoscaling != nil {
		return []string{validation.ReplicasIgnored(atom)}
	}
	atom.Spec.Deployment.Replicas = &replicas
	return slices.Concat(v.fitWarnings(ctx, atom, atom), validation.BudgetWarnings(atom), validation.ClaimWarnings(atom))
}

func (v *validator) presentReplicas(ctx context.Context, atom *v2.Atom) (int32, error) {
	ref := workload.RefOf(atom)
	running, err := child.Read(ctx, v.reader, atom.Namespace, ref)
	return validation.PresentReplicas(atom, child.Objects{ref: running}), err
}
