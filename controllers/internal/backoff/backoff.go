// Package backoff spaces out whatever the operator repeats: retries, repairs and status writes.
//
// client-go's flowcontrol.Backoff has no free attempts, and cannot say how much
// of a wait is left, which is what a controller must requeue after.
package backoff

import (
	"cmp"
	"time"
)

// DefaultMax is the longest wait, unless a Policy sets another. The docs give the reason for each longer one.
const DefaultMax = time.Minute

// Policy says how the wait grows from one attempt to the next.
type Policy struct {
	// Free is how many attempts are followed by no wait.
	Free int
	// First is the first wait. Each later one is twice as long, up to Max.
	First, Max time.Duration
	// ResetAfter, if set, is how long after a wait has ended the count starts again.
	ResetAfter time.Duration
}

func (p Policy) delay(attempts int) time.Duration {
	if attempts <= p.Free {
		return 0
	}
	const maxDoublings = 20 // Enough for any Max, and far from overflow.
	return min(p.First<<min(attempts-p.Free-1, maxDoublings), cmp.Or(p.Max, DefaultMax))
}

// Backoff counts the attempts at one thing. The zero value has seen none.
type Backoff struct {
	attempts  int
	notBefore time.Time
}

// Next counts an attempt, and returns how long the next one must wait.
func (b *Backoff) Next(policy Policy, now time.Time) time.Duration {
	if policy.ResetAfter > 0 && now.Sub(b.notBefore) > policy.ResetAfter {
		b.attempts = 0
	}
	b.attempts++
	delay := policy.delay(b.attempts)
	b.notBefore = now.Add(delay)
	return delay
}

// Delay makes the next attempt wait for a given time, without counting one.
func (b *Backoff) Delay(delay time.Duration, now time.Time) {
	b.notBefore = now.Add(delay)
}

// Remaining returns how long the next attempt must still wait, or zero.
func (b Backoff) Remaining(now time.Time) time.Duration {
	return max(0, b.notBefore.Sub(now))
}

// Reset forgets all attempts.
func (b *Backoff) Reset() { *b = Backoff{} }

// Soonest returns the shortest of the waits, where zero means none.
func Soonest(waits ...time.Duration) (soonest time.Duration) {
	for _, wait := range waits {
		if wait > 0 {
			soonest = min(cmp.Or(soonest, wait), wait)
		}
	}
	return soonest
}
