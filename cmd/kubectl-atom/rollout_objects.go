package main

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/overview"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// rolloutObjects returns those of spec.rollout that it can list. It goes by labels, since status.children has no Job, and no canary that is on its way out.
func (c *cluster) rolloutObjects(ctx context.Context, atom *v2.Atom) (found []overview.Child, failure error) {
	mark := render.Mark(atom.Name)
	for _, each := range []struct {
		kind, label string
		list        client.ObjectList
	}{
		{render.DeploymentKind, v2.CanaryLabel, &appsv1.DeploymentList{}},
		{"Service", v2.CanaryLabel, &corev1.ServiceList{}},
		{overview.JobKind, v2.BeforeLabel, &batchv1.JobList{}},
		{overview.JobKind, v2.CheckLabel, &batchv1.JobList{}},
	} {
		if err := c.List(ctx, each.list, client.InNamespace(atom.Namespace), client.MatchingLabels{v2.NameLabel: mark, each.label: mark}); err != nil {
			failure = err
		}
		// It fails only for what is no list.
		_ = meta.EachListItem(each.list, func(item runtime.Object) error {
			if object, ok := item.(client.Object); ok {
				found = append(found, overview.Child{Kind: each.kind, Name: object.GetName(), Object: object})
			}
			return nil
		})
	}
	return found, failure
}
