package observe

import (
	"context"
	"fmt"
	"maps"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// +kubebuilder:rbac:groups=batch,resources=jobs,verbs=list;watch

// readJobs reads nothing for an Atom that has neither results to show nor anything that a Job could still need.
func readJobs(ctx context.Context, reader client.Reader, atom *v2.Atom, live child.Objects) ([]batchv1.Job, error) {
	mayMatter := func(ref child.Ref) bool { return ref.Kind.IsForPods || ref == rollout.RecordRef(atom) }
	if len(atom.Spec.CronJobs) == 0 && !rollout.IsGated(atom) && !slices.ContainsFunc(slices.Collect(maps.Keys(live)), mayMatter) {
		return nil, nil
	}
	var jobs batchv1.JobList
	if err := reader.List(ctx, &jobs, client.InNamespace(atom.Namespace), client.MatchingLabels{v2.NameLabel: render.Mark(atom.Name)}); err != nil {
		return nil, fmt.Errorf("listing the Atom's Jobs: %w", err)
	}
	return jobs.Items, nil
}

func trimJob(cached any) (any, error) {
	if job, ok := cached.(*batchv1.Job); ok && workload.ResultOf(job) != v2.JobRunning {
		job.Spec = batchv1.JobSpec{}
	}
	return trim(cached)
}
