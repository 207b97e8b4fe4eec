package rollout_test

import (
	"encoding/json"
	"strconv"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/fixture"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// atFirstStep returns a canary of the revision "new" that has had its weight for a second.
func atFirstStep() (*rollout.Record, *rollout.Facts) {
	atom := fixture.Atom()
	atom.Spec.Rollout = &v2.Rollout{Canary: &v2.Canary{Steps: []v2.CanaryStep{{Weight: 20, Pause: "1m"}, {Weight: 50}}}}
	record := &rollout.Record{Released: "old", Try: 1, Candidate: &rollout.Candidate{
		Revision: "new", Phase: v2.RolloutCanary, Step: 1, Weight: 20, SizedFor: 20, StableSize: 10, ServingSince: fixture.Now.Add(-time.Second),
	}}
	return record, &rollout.Facts{
		Atom: atom, Revision: "new", Deadline: time.Minute,
		Stable: rollout.StableFacts{Revision: "old", LastGood: "old", Size: 10},
		Canary: rollout.CanaryFacts{Exists: true, ID: record.CanaryID(""), Size: 2, Ready: 2, Available: 2},
		Routes: rollout.RouteFacts{Weights: []int32{20}, Exist: true, LeadToCanary: true, AreFollowed: true},
	}
}

func TestAdvance(t *testing.T) {
	longAgo := fixture.Now.Add(-time.Hour)
	inPhase := func(phase v2.RolloutPhase) OmegaMatcher { return HaveField("Record.Phase()", phase) }
	waits := func(text string) OmegaMatcher { return HaveField("Waiting.Message", ContainSubstring(text)) }
	has := func(field string, value int32) OmegaMatcher { return HaveField(field, value) }
	for name, c := range map[string]struct {
		change func(*rollout.Record, *rollout.Facts)
		want   OmegaMatcher
	}{
		"a pause is timed": {func(*rollout.Record, *rollout.Facts) {}, And(HaveField("RequeueAfter", 59*time.Second), has("Weight", 20), HaveField("IsHeld", true))},
		"the next weight waits for its pods": {
			func(r *rollout.Record, _ *rollout.Facts) { r.Candidate.ServingSince = longAgo },
			And(has("Record.Candidate.Step", 2), has("CanarySize", 5), has("Weight", 20), waits("2 of 5 pods")),
		},
		"a pause starts only once the route has the weight": {
			func(r *rollout.Record, f *rollout.Facts) {
				r.Candidate.ServingSince, f.Routes.Weights = time.Time{}, []int32{20, 0}
			},
			And(HaveField("Record.Candidate.ServingSince", BeZero()), waits("for the route")),
		},
		"a promotion does not skip the check": {
			func(r *rollout.Record, f *rollout.Facts) {
				f.Atom.Annotations[v2.PromoteAnnotation], f.Atom.Spec.Rollout.Canary.Check = r.StepID(), &v2.Hook{}
			},
			And(has("Record.Candidate.Step", 1), has("Record.Candidate.PromotedStep", 1), HaveField("StartsJob", true)),
		},
		"a promotion outlasts its annotation": {func(r *rollout.Record, _ *rollout.Facts) { r.Candidate.PromotedStep = 1 }, has("Record.Candidate.Step", 2)},
		"an abort of the step that the status still shows counts": {
			func(r *rollout.Record, f *rollout.Facts) {
				f.Atom.Annotations[v2.AbortAnnotation], f.Atom.Status.Rollout = r.StepID(), &v2.RolloutStatus{Step: 1, StepID: r.StepID()}
				r.Candidate.Step = 2
			},
			And(inPhase(v2.RolloutFailed), has("Weight", 0), HaveField("IsDraining", true)),
		},
		"an abort of an earlier try does not": {
			func(r *rollout.Record, f *rollout.Facts) {
				f.Atom.Annotations[v2.AbortAnnotation], f.Atom.Status.Rollout = r.StepID(), &v2.RolloutStatus{Step: 1, StepID: r.StepID()}
				r.Try++
			},
			inPhase(v2.RolloutCanary),
		},
		"pods that came while the operator was down have not missed the deadline": {
			func(r *rollout.Record, _ *rollout.Facts) { r.Candidate.WaitingSince = longAgo }, inPhase(v2.RolloutCanary),
		},
		"pods that were not yet asked for have not either": {
			func(r *rollout.Record, f *rollout.Facts) { r.Candidate.WaitingSince, f.Stable.Size = longAgo, 20 },
			And(inPhase(v2.RolloutCanary), has("CanarySize", 4)),
		},
		"pods that stay away have": {
			func(r *rollout.Record, f *rollout.Facts) {
				r.Candidate.WaitingSince, f.Canary.Available, f.Canary.Trouble = longAgo, 1, "no room"
			},
			HaveField("Record.Candidate.Failure.Cause", "it passed the progress deadline of 1m0s: 1 of 2 pods are available: no room"),
		},
		"it does not shrink with a stable Deployment that it has relieved": {
			func(_ *rollout.Record, f *rollout.Facts) {
				f.Atom.Spec.Autoscaling, f.Stable.Size = &v2.Autoscaling{}, 4
			}, has("CanarySize", 2),
		},
		"nor with one that another's autoscaler scales": {
			func(_ *rollout.Record, f *rollout.Facts) { f.Atom.Spec.Deployment.Replicas, f.Stable.Size = nil, 4 }, has("CanarySize", 2),
		},
		"a rollback returns to the revision as it was released, whatever a webhook has added": {
			func(r *rollout.Record, f *rollout.Facts) {
				r.Released, r.Candidate.Replaces, f.Stable.LastGood, f.Stable.IsRolledBack = "new", "old", "old, with a sidecar", true
			},
			HaveField("Record.Released", "old"),
		},
		"what runs needs no before, in the form that a webhook gave it either": {
			func(_ *rollout.Record, f *rollout.Facts) { f.Revision, f.Stable.Revision = "newer", "old, mirrored" },
			HaveField("Record.Prepared", ConsistOf("old, mirrored")),
		},
		"an adoption that takes a second edit is still one": {
			func(r *rollout.Record, f *rollout.Facts) { r.IsAdopting, f.Stable.IsAdopting = true, true }, And(inPhase(""), HaveField("IsHeld", false)),
		},
		"it grows with the stable Deployment": {
			func(_ *rollout.Record, f *rollout.Facts) {
				f.Atom.Spec.Autoscaling, f.Stable.Size = &v2.Autoscaling{}, 30
			}, has("CanarySize", 6),
		},
		"a scale to zero passes no step": {
			func(r *rollout.Record, f *rollout.Facts) { r.Candidate.ServingSince, f.Stable.Size = longAgo, 0 },
			And(has("Record.Candidate.Step", 1), has("Weight", 0), waits("scaled to zero")),
		},
		"a lower weight applies at once": {
			func(_ *rollout.Record, f *rollout.Facts) {
				f.Atom.Spec.Rollout.Canary.Steps[0].Weight, f.Canary.Available = 5, 0
			}, has("Weight", 5),
		},
		"removing the field promotes, and the canary serves meanwhile": {
			func(_ *rollout.Record, f *rollout.Facts) { f.Atom.Spec.Rollout = nil }, And(inPhase(v2.RolloutPromoting), HaveField("IsHeld", false), has("Weight", 20)),
		},
		"going back to the last good revision needs no canary, even once promoted": {
			func(r *rollout.Record, f *rollout.Facts) {
				r.Released, f.Stable.Revision, f.Revision = "new", "new", "old"
			},
			And(inPhase(""), HaveField("IsHeld", false), HaveField("IsDraining", true)),
		},
		"an app that has never served gets its next revision at once": {
			func(_ *rollout.Record, f *rollout.Facts) { f.Revision, f.Stable.NeverServed = "newer", true }, HaveField("Record.Released", "newer"),
		},
		"a step's ID does not recur once the record is lost": {
			func(r *rollout.Record, _ *rollout.Facts) { *r = rollout.Record{Released: "old"} },
			HaveField("Record.StepID()", "new-"+strconv.FormatInt(fixture.Now.UnixMilli(), 36)+"-1"),
		},
		"removing steps does not revive a promotion": {
			func(r *rollout.Record, f *rollout.Facts) {
				f.Atom.Annotations[v2.PromoteAnnotation], f.Atom.Spec.Rollout.Canary.Steps = r.StepID(), []v2.CanaryStep{{Weight: 20}}
				r.Candidate.Step, r.Candidate.PromotedStep = 2, 1
			},
			HaveField("Waiting.Reason", v2.ReasonAwaitingPromotion),
		},
		"a step waits for a gateway that lags": {
			func(r *rollout.Record, f *rollout.Facts) {
				r.Candidate.ServingSince, f.Routes.AreFollowed = longAgo, false
			}, waits("for a gateway"),
		},
		"one that refuses the route for too long aborts": {
			func(r *rollout.Record, f *rollout.Facts) {
				r.Candidate.WaitingSince, f.Routes.AreRefused = longAgo, true
			}, inPhase(v2.RolloutFailed),
		},
		"a lower weight takes no pod away": {func(r *rollout.Record, _ *rollout.Facts) { r.Candidate.SizedFor = 90 }, has("CanarySize", 9)},
		"the delay outlasts the field": {
			func(r *rollout.Record, f *rollout.Facts) {
				f.Revision, f.Routes.LeadToCanary, f.Atom.Spec.Rollout, r.ScaleDownDelaySeconds = "old", false, nil, new(int32(60))
			},
			HaveField("RequeueAfter", time.Minute),
		},
		"a revision does not start while it must wait": {
			func(_ *rollout.Record, f *rollout.Facts) { f.Revision, f.MustWait = "newer", true }, And(inPhase(""), HaveField("IsHeld", true)),
		},
		"a held revision that fails gives way to the last good one": {
			func(r *rollout.Record, f *rollout.Facts) { r.Released, f.Stable.ShouldRollBack = "bad", true },
			And(HaveField("Record.Released", "old"), inPhase(v2.RolloutCanary)),
		},
		"a pod that has outlasted its Job holds up the next": {
			func(_ *rollout.Record, f *rollout.Facts) {
				f.Revision, f.Atom.Spec.Rollout.Before, f.BeforePod = "newer", &v2.Hook{}, "a"
			},
			And(HaveField("StartsJob", false), waits("pod a, of an earlier try")),
		},
		"the delay counts from when the gateway has followed": {
			func(r *rollout.Record, f *rollout.Facts) {
				f.Revision, f.Routes.LeadToCanary, r.Drain = "old", false, &rollout.Drain{Since: longAgo}
			},
			And(HaveField("IsDraining", true), HaveField("RequeueAfter", 15*time.Second)),
		},
		"a gateway that never follows is not waited for for ever": {
			func(r *rollout.Record, f *rollout.Facts) {
				f.Revision, f.Routes, r.Drain = "old", rollout.RouteFacts{Exist: true}, &rollout.Drain{Since: longAgo}
			},
			And(HaveField("IsDraining", false), HaveField("RunsCanary", false)),
		},
	} {
		t.Run(name, func(t *testing.T) {
			record, facts := atFirstStep()
			c.change(record, facts)
			NewWithT(t).Expect(rollout.Advance(record, *facts, fixture.Now)).To(c.want)
		})
	}
}

func TestHeldTemplate(t *testing.T) {
	template := func(image, stamp string) *corev1.PodTemplateSpec {
		made := fixture.Template(image)
		if stamp != "" {
			made.Annotations = map[string]string{v2.ReloadedAnnotation: stamp}
		}
		return made
	}
	for _, c := range []struct {
		name                              string
		inSpec, applied, lastGood, wanted *corev1.PodTemplateSpec
	}{
		{"an edit by hand is undone", template("new", "1"), template("edited", ""), template("released", ""), template("released", "")},
		{"a rollout under way goes on", template("new", "1"), template("released", ""), template("older", ""), template("released", "")},
		{"a deleted workload comes back", template("new", "1"), nil, template("older", ""), template("older", "")},
		{"a first revision has none", template("new", "1"), nil, nil, nil},
		{"an earlier reload is not undone", template("new", "1"), template("released", "0"), template("released", ""), template("released", "0")},
		{"a later reload reaches it", template("new", "2"), template("released", "0"), template("released", "0"), template("released", "2")},
	} {
		record := rollout.Record{Released: rollout.RevisionID(template("released", "")), Candidate: &rollout.Candidate{Restarts: rollout.Restarts{Reloaded: "1"}}}
		held, _ := record.Held(fixture.Atom(), nil, c.applied, c.lastGood)
		if held != nil {
			held = record.Restarted(held, c.inSpec, c.applied)
		}
		NewWithT(t).Expect(held).To(Equal(c.wanted), c.name)
	}
}

// Records in clusters have these names and digests, so neither may change.
func TestAStoredRecordOpensWhole(t *testing.T) {
	const stored = `{"released":"a","prepared":["a","b"],"rolledBack":true,"adopting":true,"try":2,` +
		`"candidate":{"revision":"b","phase":"Canary","replaces":"a","restarts":{"restartedAt":"x","reloaded":"y"},` +
		`"step":1,"weight":20,"sizedFor":50,"promotedStep":1,"stableSize":4,"waitingSince":"2026-01-01T00:00:00Z","servingSince":"2026-01-01T00:00:01.5Z","trouble":"t",` +
		`"failure":{"cause":"c","job":"j","hasLog":true,"retry":"r"}},"drain":{"since":"2026-01-01T00:00:00Z","followed":true},"scaleDownDelaySeconds":1}`
	g, atom := NewWithT(t), fixture.Atom()
	record := rollout.RecordOf(atom, child.Objects{rollout.RecordRef(atom): fixture.Applied(render.RolloutRecord(atom, "web-rollout", stored, []byte("{}")))})
	g.Expect(json.Marshal(record)).To(MatchJSON(stored))
	g.Expect([]string{record.StepID(), record.CanaryID(""), rollout.RevisionID(fixture.Template("app:1"))}).To(HaveExactElements("b-2-1", "68c1274883", "0fa139e8b3"))
}
