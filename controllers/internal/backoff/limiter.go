package backoff

import (
	"sync"
	"time"

	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// ConflictDelay is the wait after someone else changed an object first. It lets the cache catch up.
const ConflictDelay = 100 * time.Millisecond

// Errors is the policy for a controller's errors. controller-runtime's own grows to 17 minutes.
var Errors = Policy{First: ConflictDelay}

// Limiter keeps a Backoff for each of a controller's requests. It serves as a work queue's rate limiter too.
type Limiter struct {
	policy Policy
	clock  clock.PassiveClock

	mutex    sync.Mutex
	backoffs map[reconcile.Request]Backoff
}

// NewLimiter returns a Limiter that has seen no request.
func NewLimiter(policy Policy, clock clock.PassiveClock) *Limiter {
	return &Limiter{policy: policy, clock: clock, backoffs: map[reconcile.Request]Backoff{}}
}

// When counts an attempt, and returns how long the next one must wait.
func (l *Limiter) When(request reconcile.Request) (delay time.Duration) {
	l.update(request, func(b *Backoff) { delay = b.Next(l.policy, l.clock.Now()) })
	return delay
}

// Delay makes the next attempt wait for a given time, without counting one.
func (l *Limiter) Delay(request reconcile.Request, delay time.Duration) {
	l.update(request, func(b *Backoff) { b.Delay(delay, l.clock.Now()) })
}

// Remaining returns how long the next attempt must still wait, or zero.
func (l *Limiter) Remaining(request reconcile.Request) time.Duration {
	return l.get(request).Remaining(l.clock.Now())
}

// NumRequeues returns how many attempts were counted.
func (l *Limiter) NumRequeues(request reconcile.Request) int {
	return l.get(request).attempts
}

// Forget drops all that is known of a request.
func (l *Limiter) Forget(request reconcile.Request) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	delete(l.backoffs, request)
}

func (l *Limiter) get(request reconcile.Request) Backoff {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.backoffs[request]
}

func (l *Limiter) update(request reconcile.Request, change func(*Backoff)) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	backoff := l.backoffs[request]
	change(&backoff)
	l.backoffs[request] = backoff
}
