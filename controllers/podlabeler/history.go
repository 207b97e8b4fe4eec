package podlabeler

import (
	"maps"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/clock"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
	"github.com/atom-operator/atom-operator/controllers/podlabeler/plan"
)

// maxPodDelay is long because these retries are for each pod, and a policy or a
// controller that is in the way tends to be so for thousands.
const maxPodDelay = 10 * time.Minute

var (
	failureBackoff = backoff.Policy{First: time.Second, Max: maxPodDelay}
	// undoneBackoff is for making a change again after something has undone it.
	undoneBackoff = backoff.Policy{Free: 2, First: 30 * time.Second, Max: maxPodDelay, ResetAfter: 15 * time.Minute}
	// A conflict counts as a failure once the free ones are used up.
	conflictBackoff = backoff.Policy{Free: 20, First: time.Second}

	keepsBeingUndone = plan.Hold{Reason: plv1.ReasonContested, Message: "something else keeps undoing the change, so it is retried ever more rarely"}
)

// history remembers what was tried on each pod, to back off from one that cannot
// be patched and from a key that keeps being undone.
type history struct {
	clock clock.PassiveClock

	mutex sync.Mutex
	pods  map[client.ObjectKey]*podHistory
}

type podHistory struct {
	uid types.UID
	// written is the last change made to each key.
	written   podcache.Labels
	undone    map[string]backoff.Backoff
	conflicts backoff.Backoff
	// failure holds for as long as the rules' goal stays the same.
	failure failure
	// announced is the last Event about the pod.
	announced string
}

type failure struct {
	goal podcache.Labels
	// keys are the changes that failed. They are retried together, since a policy may want them so.
	keys    map[string]plan.Hold
	backoff backoff.Backoff
}

func newHistory(clock clock.PassiveClock) *history {
	return &history{clock: clock, pods: map[client.ObjectKey]*podHistory{}}
}

func (h *history) update(pod *podcache.Pod, change func(*podHistory)) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	past := h.pods[keyOf(pod)]
	if past == nil || past.uid != pod.UID {
		past = &podHistory{uid: pod.UID}
		h.pods[keyOf(pod)] = past
	}
	change(past)
}

// inspect calls read only if the pod has a history.
func (h *history) inspect(pod *podcache.Pod, read func(*podHistory)) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if past := h.pods[keyOf(pod)]; past != nil && past.uid == pod.UID {
		read(past)
	}
}

// holdContested holds back the keys that must wait, and returns the shortest wait, or zero.
func (h *history) holdContested(pod *podcache.Pod, planned *plan.Plan) (shortest time.Duration) {
	h.inspect(pod, func(past *podHistory) {
		written := maps.Collect(past.written.All())
		for key, value := range planned.Changes() {
			if wait := past.undone[key].Remaining(h.clock.Now()); wait > 0 && written[key] == changeText(value) {
				planned.HoldKey(key, keepsBeingUndone)
				shortest = backoff.Soonest(shortest, wait)
			}
		}
	})
	return shortest
}

// holdFailed holds back the changes that failed, until they are due for another try
// or even then, and returns how long they must still wait.
func (h *history) holdFailed(pod *podcache.Pod, planned *plan.Plan, evenIfDue bool) (wait time.Duration) {
	h.inspect(pod, func(past *podHistory) {
		if past.failure.keys == nil || past.failure.goal != planned.Goal() {
			return
		}
		wait = past.failure.backoff.Remaining(h.clock.Now())
		for key := range planned.Changes() {
			if why, failed := past.failure.keys[key]; failed && (wait > 0 || evenIfDue) {
				planned.HoldKey(key, why)
			}
		}
	})
	return wait
}

// patched records changes that were stored.
func (h *history) patched(pod *podcache.Pod, changes map[string]*string) {
	h.update(pod, func(past *podHistory) {
		past.conflicts = backoff.Backoff{}
		if past.failure.forget(changes); len(past.failure.keys) == 0 {
			past.failure = failure{}
		}
		written := maps.Collect(past.written.All())
		for key, value := range changes {
			if last, found := written[key]; found && last == changeText(value) {
				past.countUndone(key, h.clock.Now())
			} else {
				delete(past.undone, key)
			}
			written[key] = changeText(value)
		}
		past.written = podcache.NewLabels(written)
	})
}

func (f *failure) forget(changes map[string]*string) {
	for key := range changes {
		delete(f.keys, key)
	}
}

func (p *podHistory) countUndone(key string, now time.Time) {
	undone := p.undone[key]
	undone.Next(undoneBackoff, now)
	if p.undone == nil {
		p.undone = map[string]backoff.Backoff{}
	}
	p.undone[key] = undone
}

// changeText stands for a removal by a text that no label can have as its value.
func changeText(value *string) string {
	return ptr.Deref(value, "-")
}

// conflicted counts a conflict, and reports whether there have been too many.
func (h *history) conflicted(pod *podcache.Pod) (tooOften bool) {
	h.update(pod, func(past *podHistory) { tooOften = past.conflicts.Next(conflictBackoff, h.clock.Now()) > 0 })
	return tooOften
}

// failed records which of a plan's changes failed, and returns the delay until they are tried again.
func (h *history) failed(pod *podcache.Pod, planned *plan.Plan, keys map[string]plan.Hold) (delay time.Duration) {
	h.update(pod, func(past *podHistory) {
		if past.failure.keys == nil || past.failure.goal != planned.Goal() {
			past.failure = failure{goal: planned.Goal(), keys: map[string]plan.Hold{}}
		}
		past.failure.forget(planned.Changes())
		maps.Copy(past.failure.keys, keys)
		delay = past.failure.backoff.Next(failureBackoff, h.clock.Now())
	})
	return delay
}

// isNews reports whether the message differs from the last one about the pod.
func (h *history) isNews(pod *podcache.Pod, message string) (news bool) {
	h.update(pod, func(past *podHistory) { news, past.announced = past.announced != message, message })
	return news
}

func (h *history) knows(pod client.ObjectKey) bool {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.pods[pod] != nil
}

func (h *history) forget(pod client.ObjectKey) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	delete(h.pods, pod)
}
