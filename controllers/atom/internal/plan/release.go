package plan

import (
	"slices"
	"sync"
	"time"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/status"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/traffic"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// release is the desired children, once it is decided which pod template runs.
type release struct {
	rollout.Decision
	desired []render.Child
	// wanted is the workload among them. It is nil, and pods is empty, if the Atom has only CronJobs.
	wanted workload.Workload
	pods   traffic.Pods
	// leading are the children to write before the workload.
	leading []child.Ref
}

func newRelease(observed Observed, desired []render.Child, now time.Time) (next release, err error) {
	atom := observed.Atom
	i := slices.IndexFunc(desired, func(c render.Child) bool { return child.RefOf(c) == workload.RefOf(atom) })
	if next.desired = desired; i < 0 {
		return next, nil
	}
	rendered := desired[i]
	next.wanted = workload.Of(rendered.Object)
	template := next.wanted.Template()
	next.pods = traffic.Pods{InSpec: new(*template), Desired: template, Running: workload.Live(atom, observed.Live), InNamespace: observed.Pods}

	if next.Decision, err = chooseTemplate(observed, rendered, now); err != nil {
		return release{}, err
	}
	next.pods.IsRolledBack, next.pods.IsWritten = next.Rollback != nil, sync.OnceValue(func() bool {
		// NewSet reports the error.
		compared, err := child.New(atom, rendered, observed.Live[workload.RefOf(atom)])
		return err == nil && compared.State == child.UpToDate
	})
	if next.leading, err = followPods(observed, desired, next.pods); err != nil || next.LastGood == nil {
		return next, err
	}
	revision, err := render.Revision(atom, next.LastGood, next.Number)
	if next.desired = append(next.desired, revision); err == nil && next.IsReplacing {
		next.leading = append(next.leading, child.RefOf(revision))
	}
	return next, err
}

// chooseTemplate gives the desired workload the pod template that should run.
func chooseTemplate(observed Observed, rendered render.Child, now time.Time) (rollout.Decision, error) {
	atom := observed.Atom
	wanted, running := workload.Of(rendered.Object), workload.Live(atom, observed.Live)
	if err := rollout.Reload(wanted, running, rollout.Sources(atom, observed.History, observed.Live), observed.Digests); err != nil || !rollout.KeepsHistory(atom) {
		return rollout.Decision{}, err
	}

	compared, err := child.New(atom, rendered, observed.Live[workload.RefOf(atom)])
	if err != nil {
		return rollout.Decision{}, err
	}
	in := rollout.Input{
		History: observed.History, Desired: wanted.Template(), State: compared.State,
		UnfinishedSince: observed.UnfinishedSince, MissingSources: observed.MissingSources, Copies: observed.Live.Copies(),
	}
	if running != nil && !child.ArePaused(atom) {
		in.Running, in.Cause = running, status.OfRollout(running, observed.PodFailure)
	}
	decision := rollout.Decide(in, now)
	return decision, decision.ApplyTo(wanted)
}
