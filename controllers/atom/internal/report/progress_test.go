package report

import (
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func TestProgressIntervalFollowsTheRollouts(t *testing.T) {
	g, reporter := NewWithT(t), NewReporter(nil, nil, nil, nil)
	key := func(i int) client.ObjectKey { return client.ObjectKey{Name: fmt.Sprint(i)} }
	for _, i := range []int{1, 1, 2, 3} {
		reporter.rollouts.set(key(i), true)
	}
	g.Expect(reporter.rollouts.interval()).To(Equal(1500 * time.Millisecond))

	reporter.rollouts.set(key(2), false)
	reporter.Forget(key(3))
	g.Expect(reporter.rollouts.interval()).To(Equal(500 * time.Millisecond))

	for i := range 1000 {
		reporter.rollouts.set(key(i), true)
	}
	g.Expect(reporter.rollouts.interval()).To(Equal(2 * time.Minute))
}
