package podlabeler

import (
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clocktesting "k8s.io/utils/clock/testing"

	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
	"github.com/atom-operator/atom-operator/controllers/podlabeler/plan"
)

func TestListsAreRareAndFreshEnoughToPatchBy(t *testing.T) {
	for seed := range uint64(50) {
		g, random := NewWithT(t), rand.New(rand.NewPCG(seed, 0))
		pod := podcache.Slim(&corev1.Pod{})
		clock := clocktesting.NewFakeClock(pod.Seen().Add(-10 * time.Second))
		listed, listedForAll := map[schema.GroupKind]time.Time{}, map[schema.GroupKind]time.Time{}
		// Each list has one item, which is named for its time.
		listedNow := func() listing {
			return listing{Selectors: plan.Selectors{Services: []plan.Service{{Name: strconv.FormatInt(clock.Now().UnixNano(), 10)}}}}
		}
		reader := newSelectorReader(func(_ context.Context, _ string, kind schema.GroupKind) (listing, error) {
			g.Expect(clock.Since(listed[kind])).To(BeNumerically(">=", time.Second), "seed %d", seed)
			listed[kind] = clock.Now()
			if random.IntN(20) == 0 {
				return listing{}, errors.New("overloaded")
			}
			return listedNow(), nil
		}, func(_ context.Context, kind schema.GroupKind) map[string]listing {
			g.Expect(clock.Since(listedForAll[kind])).To(BeNumerically(">=", time.Second), "seed %d", seed)
			if listedForAll[kind] = clock.Now(); random.IntN(50) == 0 {
				return nil
			}
			return map[string]listing{pod.Namespace: listedNow()}
		}, clock)

		var changed time.Time
		for range 200 {
			clock.Step(time.Duration(random.IntN(500)) * time.Millisecond)
			if random.IntN(10) == 0 {
				changed = clock.Now()
				reader.invalidate(pod.Namespace)
			}
			if random.IntN(10) == 0 {
				reader.scarce.read(t.Context(), "another", serviceKind)
			}
			services := random.IntN(2) == 0
			if clock.Now().Before(pod.Seen()) || random.IntN(2) == 0 {
				_, _ = reader.concerning(t.Context(), pod, services, freshness{toReport, reader.lastInvalidated(pod.Namespace), seed%2 == 0})
				continue
			}
			found, err := reader.concerning(t.Context(), pod, services, freshness{toPatch, reader.lastInvalidated(pod.Namespace), seed%2 == 0})
			if wait, ok := errors.AsType[tooSoon](err); ok {
				g.Expect(time.Duration(wait)).To(BeNumerically("<=", time.Second), "seed %d", seed)
			}
			for _, item := range found.Services {
				nanoseconds, _ := strconv.ParseInt(item.Name, 10, 64)
				g.Expect(time.Unix(0, nanoseconds)).To(And(
					BeTemporally(">=", changed), BeTemporally(">=", pod.Seen()), BeTemporally(">", clock.Now().Add(-2*time.Second))), "seed %d", seed)
			}
		}
	}
}

func TestAListServesItsPatchThoughTheRulesChangeMeanwhile(t *testing.T) {
	pod := podcache.Slim(&corev1.Pod{})
	clock := clocktesting.NewFakeClock(pod.Seen())
	reader := newSelectorReader(func(context.Context, string, schema.GroupKind) (listing, error) { return listing{}, nil }, nil, clock)
	since := reader.lastInvalidated(pod.Namespace)
	for _, purpose := range []purpose{toCheck, toPatch, toReport} {
		NewWithT(t).Expect(reader.concerning(t.Context(), pod, true, freshness{purpose: purpose, since: since})).Error().NotTo(HaveOccurred())
		clock.Step(time.Millisecond)
		reader.invalidate(pod.Namespace)
	}
}

func TestANamespaceThatIsNotRememberedTakesNoSharedListFromBeforeItsChange(t *testing.T) {
	g, pod := NewWithT(t), podcache.Slim(&corev1.Pod{})
	clock, own := clocktesting.NewFakeClock(pod.Seen()), plan.Selectors{Services: []plan.Service{{Name: "new"}}}
	reader := newSelectorReader(func(context.Context, string, schema.GroupKind) (listing, error) { return listing{Selectors: own}, nil },
		func(context.Context, schema.GroupKind) map[string]listing { return map[string]listing{} }, clock)
	reader.scarce.read(t.Context(), "another", serviceKind)
	clock.Step(time.Millisecond)
	reader.invalidate(pod.Namespace)
	g.Expect(reader.concerning(t.Context(), pod, true, freshness{toPatch, reader.lastInvalidated(pod.Namespace), true})).To(HaveField("Services", own.Services))
}
