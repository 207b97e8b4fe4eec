package podlabeler

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	clocktesting "k8s.io/utils/clock/testing"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func requestFor(namespace string) reconcile.Request {
	return reconcile.Request{NamespacedName: client.ObjectKey{Name: namespace}}
}

func TestPaceFollowsTheSizeOfEachNamespace(t *testing.T) {
	start := time.Now()
	clock := clocktesting.NewFakePassiveClock(start)
	passes := newPace(clock)
	passes.restAfter(requestFor("large"), 5000)
	passes.restAfter(requestFor("usual"), 1000)

	for _, test := range []struct {
		namespace   string
		after, want time.Duration
	}{
		{"new", 0, 0},
		{"usual", statusDelay, 0},
		{"large", time.Second, 4 * time.Second},
		{"large", 2 * time.Second, 3 * time.Second},
		{"large", 6 * time.Second, 0},
	} {
		clock.SetTime(start.Add(test.after))
		NewWithT(t).Expect(passes.rest.Remaining(requestFor(test.namespace))).To(Equal(test.want), "%s after %s", test.namespace, test.after)
	}
}

func TestRetriesBackOffAndKeepThePace(t *testing.T) {
	for pods, wantSeconds := range map[int][]float64{
		50:    {1, 2, 4, 8, 10, 10},
		2500:  {2.5, 2.5, 4, 8, 10, 10},
		15000: {15, 15, 15, 15, 15, 15},
	} {
		passes := newPace(clocktesting.NewFakePassiveClock(time.Now()))
		passes.restAfter(requestFor("shop"), pods)
		for _, want := range wantSeconds {
			NewWithT(t).Expect(passes.When(requestFor("shop")).Seconds()).To(Equal(want), "%d pods", pods)
		}
	}
}
