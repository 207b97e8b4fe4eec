package podlabeler

import (
	"context"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/clock"
)

// plentifulRest is how long a kind that was not scarce is left to each namespace's own lists.
const plentifulRest = time.Minute

// scarceKinds lists a kind for all namespaces at once if the cluster has few of it. A
// ClusterPodLabeler would otherwise ask each namespace in turn for five kinds that it mostly lacks.
type scarceKinds struct {
	// list returns listings by namespace, or nil if the kind is not scarce or cannot be read.
	list  func(context.Context, schema.GroupKind) map[string]listing
	clock clock.PassiveClock

	// mutex is held through a read, for others to share it.
	mutex sync.Mutex
	last  map[schema.GroupKind]clusterRead
}

type clusterRead struct {
	byNamespace   map[string]listing
	started, next time.Time
}

// read returns a namespace's part of the last list, which is made again once a second. It is zero if there is none.
func (s *scarceKinds) read(ctx context.Context, namespace string, kind schema.GroupKind) read {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	last := s.last[kind]
	if started := s.clock.Now(); !started.Before(last.next) {
		last = clusterRead{s.list(ctx, kind), started, started.Add(minListRest)}
		if last.byNamespace == nil {
			last.next = started.Add(plentifulRest)
		}
		s.last[kind] = last
	}
	if last.byNamespace == nil {
		return read{}
	}
	return read{listing: last.byNamespace[namespace], started: last.started, next: last.next}
}
