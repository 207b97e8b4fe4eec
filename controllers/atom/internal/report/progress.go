package report

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A status that only counts a rollout's pods follows the last by progressInterval for each Atom that is rolling out, up to maxProgressInterval.
// One release is then shown as it goes, and hundreds at once do not compete with their own pods for the API server.
const progressInterval, maxProgressInterval = 500 * time.Millisecond, 2 * time.Minute

// rollouts are the Atoms whose status says that they are rolling out.
type rollouts struct {
	mutex sync.Mutex
	keys  sets.Set[client.ObjectKey]
}

func (r *rollouts) set(atom client.ObjectKey, isRollingOut bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if isRollingOut {
		r.keys.Insert(atom)
	} else {
		r.keys.Delete(atom)
	}
}

func (r *rollouts) interval() time.Duration {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return min(time.Duration(r.keys.Len())*progressInterval, maxProgressInterval)
}
