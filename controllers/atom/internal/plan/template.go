package plan

import (
	"time"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/status"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// chooseTemplate gives the desired workload the pod template that should run.
func chooseTemplate(observed Observed, rendered render.Child, now time.Time) (rollout.Decision, error) {
	atom := observed.Atom
	wanted, running := workload.Of(rendered.Object), workload.Live(atom, observed.Live)
	if err := rollout.Reload(wanted, running, rollout.Sources(atom, observed.History), observed.Digests); err != nil || !atom.Spec.Upgradeable {
		return rollout.Decision{}, err
	}

	compared, err := child.New(atom, rendered, observed.Live[workload.RefOf(atom)])
	if err != nil {
		return rollout.Decision{}, err
	}
	in := rollout.Input{
		History: observed.History, Desired: wanted.Template(), State: compared.State,
		UnfinishedSince: observed.UnfinishedSince, MissingSources: observed.MissingSources,
	}
	if running != nil && !child.ArePaused(atom) {
		in.Running, in.Cause = running, status.OfRollout(running, observed.PodFailure)
	}
	decision := rollout.Decide(in, now)
	return decision, decision.ApplyTo(wanted)
}
