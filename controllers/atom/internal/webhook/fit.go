package webhook

import (
	"context"

	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/fit"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/validation"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
)

func (v *validator) fitWarnings(ctx context.Context, atom, old *v2.Atom) []string {
	specified := workload.InSpec(atom)
	name := client.ObjectKey{Namespace: atom.Namespace, Name: workload.RefOf(atom).Name}
	pods := fit.App{NamespacedName: name, Replicas: validation.FewestReplicas(atom), Pod: &specified.Template().Spec}
	if before := workload.InSpec(old); old.UID != "" && before != nil {
		pods.Before = &before.Template().Spec
		if atom.Spec.Autoscaling == nil {
			// Unlike the count of all pods, this leaves out a rollout's surge.
			pods.Replicas = ptr.Deref(specified.Replicas(), old.Status.Workflow.UpdatedReplicas)
		}
	}
	switch shortfall := v.Fit.Shortfall(ctx, pods); {
	case shortfall == "":
		return nil
	case atom.Spec.Autoscaling != nil:
		return []string{"spec.autoscaling.minReplicas: " + shortfall}
	default:
		return []string{validation.ReplicasPath(atom) + ": " + shortfall}
	}
}
