package plan

import (
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/atom-operator/atom-operator/controllers/atom/history"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/status"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
)

// addEnding notes the running revision if the workload's write would end it. Only then is it known
// what came of it, and an Atom that is never released again costs no record.
func (p *Plan) addEnding(observed Observed, now time.Time) error {
	running, c := p.Status.Workload(), p.Status.Children.Find(workload.RefOf(observed.Atom))
	if running == nil || c.State != child.Outdated {
		return nil
	}
	applied, err := rollout.AppliedTemplate(running)
	if err != nil || equality.Semantic.DeepEqual(applied, workload.Of(c.Object).Template()) {
		return err
	}
	ending := rollout.RevisionOf(observed.Atom, observed.Live, applied, status.OfRollout(running, observed.PodFailure))
	switch rollback := p.Status.Rollout.Rollback; {
	case rollback != nil && rollback.FailedRevision == running.Progress().Revision:
		ending.Result, ending.Cause = history.RolledBack, rollback.Cause
	case ending.Result == history.RollingOut:
		ending.Result = history.Superseded
	}
	ending.EndedAt, p.Ending = metav1.NewTime(now), &ending
	return nil
}
