package main

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// hookJobs returns the Jobs of spec.rollout, which status.children does not list.
func (c *cluster) hookJobs(ctx context.Context, atom *v2.Atom) ([]batchv1.Job, error) {
	var jobs batchv1.JobList
	err := c.List(ctx, &jobs, client.InNamespace(atom.Namespace), client.MatchingLabels{v2.NameLabel: render.Mark(atom.Name)}, client.HasLabels{v2.RevisionLabel})
	return jobs.Items, err
}
