package backoff_test

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	clocktesting "k8s.io/utils/clock/testing"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
)

func TestWaitsFollowThePolicy(t *testing.T) {
	const s = time.Second
	for name, tc := range map[string]struct {
		policy backoff.Policy
		// idle is the time from the end of each wait to the next attempt.
		idle time.Duration
		want []time.Duration
	}{
		"a minute at most":       {backoff.Policy{First: 10 * s}, 0, []time.Duration{10 * s, 20 * s, 40 * s, 60 * s, 60 * s}},
		"a limit of its own":     {backoff.Policy{First: 40 * s, Max: 90 * s}, 0, []time.Duration{40 * s, 80 * s, 90 * s}},
		"free attempts":          {backoff.Policy{Free: 2, First: s}, 0, []time.Duration{0, 0, s, 2 * s}},
		"a steady pace":          {backoff.Policy{First: s, Max: s}, 0, []time.Duration{s, s, s}},
		"too soon to be reset":   {backoff.Policy{Free: 1, First: s, ResetAfter: 10 * s}, 10 * s, []time.Duration{0, s, 2 * s}},
		"reset by a quiet spell": {backoff.Policy{Free: 1, First: s, ResetAfter: 10 * s}, 11 * s, []time.Duration{0, 0, 0}},
		"never reset":            {backoff.Policy{First: s}, time.Hour, []time.Duration{s, 2 * s}},
	} {
		t.Run(name, func(t *testing.T) {
			g, now := NewWithT(t), time.Now()
			var b backoff.Backoff
			for _, want := range tc.want {
				g.Expect(b.Remaining(now)).To(BeZero())
				g.Expect(b.Next(tc.policy, now)).To(Equal(want))
				g.Expect(b.Remaining(now.Add(want / 2))).To(Equal(want / 2))
				now = now.Add(want + tc.idle)
			}
		})
	}
}

func TestNoErrorWaitsOverAMinute(t *testing.T) {
	g, clock := NewWithT(t), clocktesting.NewFakePassiveClock(time.Now())
	limiter := backoff.NewLimiter(backoff.Errors, clock)
	failing, other := reconcile.Request{NamespacedName: client.ObjectKey{Name: "a"}}, reconcile.Request{}
	for range 100 {
		g.Expect(limiter.When(failing)).To(And(BeNumerically(">", 0), BeNumerically("<=", time.Minute)))
	}
	g.Expect(limiter.NumRequeues(failing)).To(Equal(100))
	g.Expect(limiter.Remaining(other)).To(BeZero())

	clock.SetTime(clock.Now().Add(45 * time.Second))
	g.Expect(limiter.Remaining(failing)).To(Equal(15 * time.Second))
	limiter.Forget(failing)
	g.Expect(limiter.When(failing)).To(Equal(backoff.Errors.First))
}

func TestSoonestIgnoresZero(t *testing.T) {
	g := NewWithT(t)
	g.Expect(backoff.Soonest(0, 3, 2, 0)).To(BeEquivalentTo(2))
	g.Expect(backoff.Soonest(0, 0)).To(BeZero())
}
