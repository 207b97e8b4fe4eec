package podlabeler

import (
	"time"

	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
)

// restPerPod keeps counting to a thousand pods a second in each namespace, however large and busy it is.
const restPerPod = time.Millisecond

// statusBackoff has a low limit, since each change that fails doubles the wait.
var statusBackoff = backoff.Policy{First: statusDelay, Max: 10 * time.Second}

// pace is the status controller's rate limiter. It backs off from a failed pass over
// a namespace, and rests after any pass in proportion to its cost.
type pace struct {
	*backoff.Limiter
	rest *backoff.Limiter
}

func newPace(clock clock.PassiveClock) pace {
	return pace{backoff.NewLimiter(statusBackoff, clock), backoff.NewLimiter(backoff.Policy{}, clock)}
}

// When never returns less than the rest: an earlier retry would be put off without an error, which resets the backoff.
func (p pace) When(namespace reconcile.Request) time.Duration {
	return max(p.Limiter.When(namespace), p.rest.Remaining(namespace))
}

func (p pace) restAfter(namespace reconcile.Request, pods int) {
	// A namespace's last pass finds no pods, and must leave nothing behind.
	if pods > 0 {
		p.rest.Delay(namespace, time.Duration(pods)*restPerPod)
	}
}
