package rollout_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/fixture"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

// upgradeable returns an Atom whose Deployment runs app:1, and has the given image, if any, as its last good one.
func upgradeable(lastGood string) (*v2.Atom, child.Objects) {
	atom := fixture.Atom()
	atom.Spec.Upgradeable = true
	live := fixture.Live(atom)
	if lastGood != "" {
		fixture.Revision(atom, live, fixture.Template(lastGood), 1)
	}
	return atom, live
}

func inputFor(g Gomega, atom *v2.Atom, live child.Objects) rollout.Input {
	history, err := rollout.HistoryOf(atom, live)
	g.Expect(err).NotTo(HaveOccurred())
	return rollout.Input{
		History: history, Desired: &atom.Spec.Deployment.Template, Running: workload.Live(atom, live), State: child.UpToDate,
		UnfinishedSince: fixture.Now, Cause: conditions.Condition{Reason: v2.ReasonRollingOut, Message: "slow"},
	}
}

func describe(d rollout.Decision) string {
	text := "none"
	if d.LastGood != nil {
		text = fmt.Sprint(workload.Images(d.LastGood), "#", d.Number)
	}
	switch {
	case d.Rollback != nil:
		return fmt.Sprintf("%s, back from %s: %s", text, d.Rollback.FailedImage, d.Rollback.Cause)
	case d.DeadlineIn > 0:
		return fmt.Sprintf("%s, fails in %s", text, d.DeadlineIn)
	default:
		return strings.TrimSuffix(text+", "+d.NotRolledBack, ", ")
	}
}

func TestDecide(t *testing.T) {
	failed, ranBefore := fixture.Stuck(v2.ReasonDeadlineExceeded), fixture.Stuck("NewReplicaSetAvailable")
	failedEarlier := fixture.Stuck(v2.ReasonDeadlineExceeded)
	failedEarlier.Conditions[0].LastUpdateTime.Time = fixture.Now.Add(-time.Hour)
	const back = "app:0#1, back from app:1: ProgressDeadlineExceeded: slow"
	for name, tc := range map[string]struct {
		lastGood string
		status   appsv1.DeploymentStatus
		edit     func(*rollout.Input)
		after    time.Duration
		want     string
	}{
		"the first to be available":    {status: fixture.RolledOut(), want: "app:1#1"},
		"the next to be available":     {lastGood: "app:0", status: fixture.RolledOut(), want: "app:1#2"},
		"still the same":               {lastGood: "app:1", status: fixture.RolledOut(), want: "app:1#1"},
		"under way":                    {lastGood: "app:0", status: fixture.Stuck("ReplicaSetUpdated"), after: time.Hour, want: "app:0#1"},
		"failed":                       {lastGood: "app:0", status: failed, want: back},
		"failed as the good one":       {lastGood: "app:1", status: failed, want: "app:1#1"},
		"failed with no good one":      {status: failed, want: "none, no earlier template was fully available"},
		"one that ran before":          {lastGood: "app:0", status: ranBefore, after: 45 * time.Second, want: "app:0#1, fails in 15s"},
		"one that ran before, failed":  {lastGood: "app:0", status: ranBefore, after: time.Minute, want: back},
		"an earlier rollout's failure": {lastGood: "app:0", status: failedEarlier, want: "app:0#1, fails in 1m0s"},
		"failed, and a source is gone": {
			lastGood: "app:0", status: failed, edit: func(in *rollout.Input) { in.MissingSources = []string{"Secret b", "ConfigMap a"} },
			want: "app:0#1, the last good template needs ConfigMap a, which is gone",
		},
		"failed, and about to be replaced": {lastGood: "app:0", status: failed, edit: func(in *rollout.Input) { in.State = child.Outdated }, want: "app:0#1"},
		"failed while paused":              {lastGood: "app:0", status: failed, edit: func(in *rollout.Input) { in.Running = nil }, want: "app:0#1"},
		"made upgradeable with a new image": {
			status: fixture.RolledOut(), edit: func(in *rollout.Input) { in.State, in.Desired = child.Outdated, fixture.Template("app:2") }, want: "app:1#1",
		},
		"good, and edited before it was stored": {
			lastGood: "app:0", status: fixture.RolledOut(), want: "app:1#2",
			edit: func(in *rollout.Input) { in.State, in.Desired = child.Outdated, fixture.Template("app:2") },
		},
		"stored, and given defaults": {
			lastGood: "app:1", status: fixture.RolledOut(), want: "app:1#1",
			edit: func(in *rollout.Input) {
				in.State, in.Running.Template().Spec.Containers[0].ImagePullPolicy = child.Outdated, "Always"
			},
		},
		"changed by hand": {lastGood: "app:0", status: fixture.RolledOut(), edit: func(in *rollout.Input) { in.State = child.Drifted }, want: "app:0#1"},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			atom, live := upgradeable(tc.lastGood)
			*fixture.DeploymentStatus(live) = tc.status
			in := inputFor(g, atom, live)
			if tc.edit != nil {
				tc.edit(&in)
			}
			g.Expect(describe(rollout.Decide(in, fixture.Now.Add(tc.after)))).To(Equal(tc.want))
		})
	}
}

func TestARollbackHoldsUntilAnotherAttemptIsAskedFor(t *testing.T) {
	isRevision := func(ref child.Ref, _ client.Object) bool { return ref.Kind.Kind == render.RevisionKind }
	for name, tc := range map[string]struct {
		edit  func(*v2.Atom, child.Objects)
		holds bool
	}{
		"the status is lost":         {func(atom *v2.Atom, _ child.Objects) { atom.Status.Rollback = nil }, true},
		"the Deployment is lost":     {func(_ *v2.Atom, live child.Objects) { delete(live, fixture.Deployment) }, true},
		"it is scaled":               {func(atom *v2.Atom, _ child.Objects) { atom.Spec.Deployment.Replicas = nil }, true},
		"the retry value is removed": {func(atom *v2.Atom, _ child.Objects) { atom.Annotations = nil }, true},
		"a new retry value":          {func(atom *v2.Atom, _ child.Objects) { atom.Annotations[v2.RetryAnnotation] = "2" }, false},
		"a new template":             {func(atom *v2.Atom, _ child.Objects) { atom.Spec.Deployment.Template = *fixture.Template("app:2") }, false},
		"only another's copy of the record": {func(atom *v2.Atom, live child.Objects) {
			atom.Status.Rollback = nil
			fixture.Disown(live[fixture.Deployment], "metadata", "annotations")
		}, false},
		"the revision is lost": {func(_ *v2.Atom, live child.Objects) { maps.DeleteFunc(live, isRevision) }, true},
		"the revision is lost before it was put back": {func(_ *v2.Atom, live child.Objects) {
			maps.DeleteFunc(live, isRevision)
			live[fixture.Deployment].SetAnnotations(nil)
		}, false},
		"no longer upgradeable": {func(atom *v2.Atom, _ child.Objects) { atom.Spec.Upgradeable = false }, false},
		"nothing to go back to": {func(_ *v2.Atom, live child.Objects) { clear(live) }, false},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			atom, live := upgradeable("app:0")
			atom.Annotations[v2.RetryAnnotation] = "1"
			*fixture.DeploymentStatus(live) = fixture.Stuck(v2.ReasonDeadlineExceeded)
			decision := rollout.Decide(inputFor(g, atom, live), fixture.Now)
			g.Expect(decision.ApplyTo(workload.Live(atom, live))).To(Succeed())
			g.Expect(workload.Images(workload.Live(atom, live).Template())).To(Equal("app:0"))
			atom.Status.Rollback = decision.Rollback
			live[fixture.Deployment].SetManagedFields(nil)
			live[fixture.Deployment] = fixture.Applied(render.Child{Kind: fixture.Deployment.Kind, Object: live[fixture.Deployment]})

			tc.edit(atom, live)
			g.Expect(inputFor(g, atom, live).History.Rollback != nil).To(Equal(tc.holds))
		})
	}
}
