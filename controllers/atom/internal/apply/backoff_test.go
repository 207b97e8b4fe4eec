package apply

import (
	"errors"
	"maps"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/fixture"
)

func TestBackoffDelaysOnlyTheSameAttempt(t *testing.T) {
	g, now := NewWithT(t), fixture.Now
	var memory Memory
	for _, seconds := range []time.Duration{1, 2, 4, 8, 16, 32, 60, 60} {
		past := memory.attemptsAt(fixture.Deployment, "a", nil)
		g.Expect(past.remaining(now)).To(BeZero())
		past.failed(errors.New("no"), now)
		g.Expect(memory.attemptsAt(fixture.Deployment, "a", nil).remaining(now)).To(Equal(seconds * time.Second))

		edited := Memory{byChild: maps.Clone(memory.byChild)}
		g.Expect(edited.attemptsAt(fixture.Deployment, "b", nil).remaining(now)).To(BeZero())
		now = now.Add(seconds * time.Second)
	}
}

func TestRepairsSlowDownWhileTheyAreUndone(t *testing.T) {
	g, now := NewWithT(t), fixture.Now
	var memory Memory
	repair := func() time.Duration {
		past := memory.attemptsAt(fixture.Service, "a", nil)
		memory.succeeded(fixture.Service, true, now)
		return past.remaining(now)
	}
	for _, seconds := range []time.Duration{0, 0, 0, 0, 0, 1, 2, 4} {
		g.Expect(repair()).To(Equal(seconds * time.Second))
		now = now.Add(seconds * time.Second)
	}
	now = now.Add(11 * time.Second)
	g.Expect(repair()).To(BeZero())
}

func TestBackoffsGoWithTheirChildren(t *testing.T) {
	var memory Memory
	for _, ref := range []child.Ref{fixture.Deployment, fixture.Service} {
		memory.attemptsAt(ref, "a", nil).failed(errors.New("no"), fixture.Now)
	}
	atom := fixture.Atom()
	atom.Spec.Service = nil
	memory.keepOnly(fixture.Children(atom, nil))
	NewWithT(t).Expect(memory.byChild).To(And(HaveLen(1), HaveKey(fixture.Deployment)))
}
