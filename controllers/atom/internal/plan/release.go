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
	gate    gate
}

func newRelease(observed Observed, desired []render.Child, isValid bool, now time.Time) (next release, err error) {
	atom := observed.Atom
	i := slices.IndexFunc(desired, func(c render.Child) bool { return child.RefOf(c) == workload.RefOf(atom) })
	if next.desired = desired; i < 0 {
		return next, nil
	}
	rendered := desired[i]
	next.wanted = workload.Of(rendered.Object)
	template := next.wanted.Template()
	next.pods = traffic.Pods{InSpec: new(*template), Desired: template, Running: workload.Live(atom, observed.Live), InNamespace: observed.Pods}

	if err := next.chooseTemplate(observed, rendered, isValid, now); err != nil {
		return release{}, err
	}
	next.pods.IsHeld, next.pods.Canary = next.gate.IsHeld, next.gate.sharingCanary()
	next.pods.IsRolledBack, next.pods.IsWritten = next.Rollback != nil, sync.OnceValue(func() bool {
		// NewSet reports the error.
		compared, err := child.New(atom, rendered, observed.Live[workload.RefOf(atom)])
		return err == nil && compared.State == child.UpToDate
	})
	if next.leading, err = followPods(observed, desired, next.pods); err != nil {
		return release{}, err
	}
	if err := next.addGate(atom); err != nil || next.LastGood == nil {
		return next, err
	}
	revision, err := render.Revision(atom, next.LastGood, next.Number)
	if next.desired = append(next.desired, revision); err == nil && next.IsReplacing {
		next.leading = append(next.leading, child.RefOf(revision))
	}
	return next, err
}

// chooseTemplate gives the desired workload the pod template that should run.
func (r *release) chooseTemplate(observed Observed, rendered render.Child, isValid bool, now time.Time) (err error) {
	atom, running := observed.Atom, r.pods.Running
	if err = rollout.Reload(r.wanted, running, rollout.Sources(atom, observed.History, observed.Live), observed.Digests); err == nil && isValid {
		r.gate, err = newGate(observed, r.desired, rendered, now)
	}
	if err != nil || !rollout.KeepsHistory(atom) {
		return err
	}

	compared, err := child.New(atom, rendered, observed.Live[workload.RefOf(atom)])
	if err != nil {
		return err
	}
	in := rollout.Input{
		History: observed.History, Desired: r.wanted.Template(), State: compared.State, IsHeld: r.gate.IsHeld,
		UnfinishedSince: observed.UnfinishedSince, MissingSources: observed.MissingSources, Copies: observed.Live.Copies(),
	}
	if running != nil && !child.ArePaused(atom) {
		in.Running, in.Cause = running, status.OfRollout(running, observed.PodFailure)
	}
	r.Decision = rollout.Decide(in, now)
	return r.ApplyTo(r.wanted)
}

// runsEarlier reports whether the workload is to run an earlier template than the spec's.
func (r *release) runsEarlier() bool { return r.Rollback != nil || r.gate.IsHeld }
