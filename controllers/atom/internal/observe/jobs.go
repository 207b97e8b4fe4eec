package observe

import (
	"context"
	"fmt"
	"maps"

	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// +kubebuilder:rbac:groups=batch,resources=jobs,verbs=list;watch

// readJobs reads nothing for an Atom that has neither results to show nor anything to delete that a Job could still need.
func readJobs(ctx context.Context, reader client.Reader, atom *v2.Atom, live child.Objects) ([]batchv1.Job, error) {
	if len(atom.Spec.CronJobs) == 0 && !rollout.IsGated(atom) && live[rollout.RecordRef(atom)] == nil && !hasLeftovers(atom, live) {
		return nil, nil
	}
	var jobs batchv1.JobList
	if err := reader.List(ctx, &jobs, client.InNamespace(atom.Namespace), client.MatchingLabels{v2.NameLabel: render.Mark(atom.Name)}); err != nil {
		return nil, fmt.Errorf("listing the Atom's Jobs: %w", err)
	}
	return jobs.Items, nil
}

// hasLeftovers reports whether there is an account or config that the spec no longer asks for.
func hasLeftovers(atom *v2.Atom, live child.Objects) bool {
	left := maps.Clone(live)
	maps.DeleteFunc(left, func(ref child.Ref, _ client.Object) bool { return !ref.Kind.IsForPods })
	if len(left) > 0 {
		for _, asked := range child.Render(atom, live) {
			delete(left, child.RefOf(asked))
		}
	}
	return len(left) > 0
}

func trimJob(cached any) (any, error) {
	if job, ok := cached.(*batchv1.Job); ok && workload.ResultOf(job) != v2.JobRunning {
		job.Spec = batchv1.JobSpec{}
	}
	return trim(cached)
}
