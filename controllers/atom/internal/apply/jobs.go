package apply

import (
	"context"
	"errors"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/plan"
)

// writeJobs deletes each only as it was seen, so never one that has since ended.
func (p *pass) writeJobs(ctx context.Context, jobs plan.Jobs) {
	if jobs.IsEmpty() || !(plan.Write{AfterApplying: jobs.AfterApplying}).IsDue(p.Children) {
		p.memory.jobs = attempts{}
		return
	}
	_, p.JobErr = p.try(&p.memory.jobs, func() (all error) {
		for _, job := range jobs.Delete {
			// By default a Job's pods would stay.
			err := p.Client.Delete(ctx, job, client.PropagationPolicy(metav1.DeletePropagationBackground),
				client.Preconditions{UID: &job.UID, ResourceVersion: &job.ResourceVersion})
			if client.IgnoreNotFound(err) != nil {
				all = fmt.Errorf("deleting Job %s: %w", job.Name, err)
			}
		}
		if job := jobs.Create; job != nil {
			if err := p.Client.Create(ctx, job); err != nil {
				return errors.Join(fmt.Errorf("making Job %s: %w", job.Name, err), all)
			}
		}
		return all
	})
}
