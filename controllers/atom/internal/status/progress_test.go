package status_test

import (
	"testing"

	. "github.com/onsi/gomega"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/fixture"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/status"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

func TestIsOnlyProgress(t *testing.T) {
	statusWith := func(conditionType, reason, ready string, readyReplicas int32) (s v2.AtomStatus) {
		s.ObservedGeneration, s.Summary.Ready, s.Workflow.ReadyReplicas = 1, ready, readyReplicas
		conditions.Set(&s.Conditions, 1, conditions.New(conditionType, reason, "%s", ready), fixture.Now)
		return s
	}
	rollingOut := statusWith(conditions.Reconciling, v2.ReasonRollingOut, "0/2", 0)
	crashing := statusWith(conditions.Reconciling, v2.ReasonCrashLoopBackOff, "0/2", 0)
	further := func(edit func(*v2.AtomStatus)) v2.AtomStatus {
		s := statusWith(conditions.Reconciling, v2.ReasonRollingOut, "1/2", 1)
		edit(&s)
		return s
	}
	for name, tc := range map[string]struct {
		before, after v2.AtomStatus
		want          bool
	}{
		"a pod is ready":       {rollingOut, further(func(*v2.AtomStatus) {}), true},
		"a pod is lost":        {further(func(*v2.AtomStatus) {}), rollingOut, false},
		"the first status":     {v2.AtomStatus{}, rollingOut, false},
		"the end":              {rollingOut, statusWith(conditions.Ready, v2.ReasonRolledOut, "2/2", 2), false},
		"trouble":              {rollingOut, crashing, false},
		"the end of trouble":   {crashing, rollingOut, false},
		"pods during trouble":  {crashing, statusWith(conditions.Reconciling, v2.ReasonCrashLoopBackOff, "1/2", 1), false},
		"another generation":   {rollingOut, further(func(s *v2.AtomStatus) { s.ObservedGeneration++ }), false},
		"a child is written":   {rollingOut, further(func(s *v2.AtomStatus) { s.Children = []v1.ChildStatus{{Kind: "Service"}} }), false},
		"a rollback":           {rollingOut, further(func(s *v2.AtomStatus) { s.Rollback = &v2.Rollback{} }), false},
		"a canary's next step": {rollingOut, further(func(s *v2.AtomStatus) { s.Rollout = &v2.RolloutStatus{Step: 1} }), false},
	} {
		t.Run(name, func(t *testing.T) {
			g, after := NewWithT(t), tc.after.DeepCopy()
			g.Expect(status.IsOnlyProgress(tc.before, tc.after)).To(Equal(tc.want))
			g.Expect(tc.after).To(Equal(*after))
		})
	}
}
