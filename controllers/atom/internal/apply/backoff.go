package apply

import (
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
)

var (
	failureBackoff = backoff.Policy{First: time.Second}
	// repairBackoff slows down repairs that another controller keeps undoing.
	repairBackoff = backoff.Policy{Free: 5, First: time.Second, ResetAfter: 10 * time.Second}
	// A conflict counts as a failure once the free ones are used up.
	conflictBackoff = backoff.Policy{Free: 10, First: time.Second}
)

// Memory is what an Applier keeps of one Atom from pass to pass, so that a write is
// retried on a schedule and not at every event. Otherwise an error whose text differs
// each time would change the status, which is an event, and so loop.
type Memory struct {
	byChild         map[child.Ref]*attempts
	stuckPods, jobs attempts
	conflicts       backoff.Backoff
}

// attempts are those at writing one digest to one object. Another of either could fare differently at once.
type attempts struct {
	digest string
	uid    types.UID

	failures, repairs backoff.Backoff
	err               error
}

func (m *Memory) attemptsAt(ref child.Ref, digest string, live client.Object) *attempts {
	var uid types.UID
	if live != nil {
		uid = live.GetUID()
	}
	if past := m.byChild[ref]; past != nil && past.digest == digest && past.uid == uid {
		return past
	}
	if m.byChild == nil {
		m.byChild = map[child.Ref]*attempts{}
	}
	m.byChild[ref] = &attempts{digest: digest, uid: uid}
	return m.byChild[ref]
}

// succeeded records an apply. It is a repair if the same had been applied before.
func (m *Memory) succeeded(ref child.Ref, isRepair bool, now time.Time) {
	if !isRepair {
		delete(m.byChild, ref)
		return
	}
	past := m.byChild[ref]
	past.failures.Reset()
	past.repairs.Next(repairBackoff, now)
	past.err = child.ErrContested
}

// keepOnly forgets all other children.
func (m *Memory) keepOnly(children child.Set) {
	maps.DeleteFunc(m.byChild, func(ref child.Ref, _ *attempts) bool {
		return children.Find(ref) == nil && !slices.ContainsFunc(children.Obsolete, func(old child.Obsolete) bool { return old.Ref == ref })
	})
	if len(m.byChild) == 0 {
		m.byChild = nil
	}
}

func (a *attempts) failed(err error, now time.Time) {
	a.failures.Next(failureBackoff, now)
	a.err = err
}

func (a *attempts) remaining(now time.Time) time.Duration {
	return max(a.failures.Remaining(now), a.repairs.Remaining(now))
}
