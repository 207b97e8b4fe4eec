package plan

import (
	"slices"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// Jobs are the writes to the Jobs of spec.rollout. Those are no children: one is made once, and never updated or repaired.
type Jobs struct {
	// Create may be nil.
	Create *batchv1.Job
	Delete []*batchv1.Job
	// AfterApplying names the children that must be as the Atom asks first.
	AfterApplying []child.Ref
}

// IsEmpty reports whether there is nothing to write.
func (j Jobs) IsEmpty() bool { return j.Create == nil && len(j.Delete) == 0 }

func (r *release) jobs(observed Observed, children child.Set) Jobs {
	atom, g := observed.Atom, r.gate
	jobs := Jobs{AfterApplying: []child.Ref{rollout.RecordRef(atom)}}
	for _, job := range observed.Hooks() {
		if slices.Contains(g.DeleteJobs, job.Name) {
			jobs.Delete = append(jobs.Delete, job)
		}
	}
	if !g.StartsJob {
		return jobs
	}
	jobs.Create = render.HookJob(atom, r.wanted.Selector(), g.candidate, g.hookRun(atom))
	needs := needsOf(&jobs.Create.Spec.Template.Spec)
	for _, c := range children.Desired {
		if needs.Has(c.Ref()) {
			jobs.AfterApplying = append(jobs.AfterApplying, c.Ref())
		}
	}
	return jobs
}

func (g gate) hookRun(atom *v2.Atom) render.HookRun {
	candidate, label := g.Record.Candidate, v2.BeforeLabel
	run := render.HookRun{Hook: atom.Spec.Rollout.Before, Name: g.Job}
	if candidate.Phase == v2.RolloutCanary {
		run.Hook, label = atom.Spec.Rollout.Canary.Check, v2.CheckLabel
		run.Env = []corev1.EnvVar{{Name: "CANARY_ADDRESS", Value: g.canary.Address}, {Name: "CANARY_STEP", Value: strconv.Itoa(int(candidate.Step))}}
	}
	run.Labels = map[string]string{label: render.Mark(atom.Name), v2.RevisionLabel: candidate.Revision}
	run.DeadlineSeconds = int64(rollout.DeadlineOf(run.Hook, g.facts.Deadline).Seconds())
	return run
}
