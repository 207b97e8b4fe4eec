package harness

import (
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
)

// StopClock keeps the operator's time still, so that no delay or deadline passes however
// slow the machine is. The time catches up when resume is called, or the spec ends.
func (e *Env) StopClock() (resume func()) {
	e.clock.stoppedAt.Store(new(time.Now()))
	resume = func() { e.clock.stoppedAt.Store(nil) }
	DeferCleanup(resume)
	return resume
}

type stoppableClock struct {
	stoppedAt atomic.Pointer[time.Time]
}

func (c *stoppableClock) Now() time.Time {
	if stoppedAt := c.stoppedAt.Load(); stoppedAt != nil {
		return *stoppedAt
	}
	return time.Now()
}

func (c *stoppableClock) Since(then time.Time) time.Duration { return c.Now().Sub(then) }
