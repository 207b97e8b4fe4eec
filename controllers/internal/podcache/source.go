package podcache

import (
	"context"
	"errors"
	"fmt"

	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/atom-operator/atom-operator/controllers/internal/backlog"
)

// Source returns a source of work for a controller. It calls enqueue with each pod
// that appears or goes, and with both states of one for which differ holds.
func (c *Cache) Source(differ func(before, after *Pod) bool, enqueue func(context.Context, *Pod, backlog.Queue)) source.SyncingSource {
	return &podSource{cache: c, differ: differ, enqueue: enqueue}
}

// Synced returns a source of no work, which holds a controller back until the cache has been filled.
func (c *Cache) Synced() source.SyncingSource {
	return c.Source(func(_, _ *Pod) bool { return false }, func(context.Context, *Pod, backlog.Queue) {})
}

type podSource struct {
	cache   *Cache
	differ  func(before, after *Pod) bool
	enqueue func(context.Context, *Pod, backlog.Queue)
	synced  []toolscache.InformerSynced
}

func (s *podSource) Start(ctx context.Context, queue backlog.Queue) error {
	enqueue := func(object any) {
		if pod := asPod(object); pod != nil {
			s.enqueue(ctx, pod, queue)
		}
	}
	for _, informer := range s.cache.informers {
		registration, err := informer.AddEventHandler(toolscache.ResourceEventHandlerDetailedFuncs{
			AddFunc: func(object any, atStart bool) {
				if atStart {
					s.enqueue(ctx, asPod(object), backlog.Of(queue))
				} else {
					enqueue(object)
				}
			},
			DeleteFunc: enqueue,
			UpdateFunc: func(before, after any) {
				// After a lost watch, a pod that was replaced looks like one that was updated.
				if asPod(before).UID != asPod(after).UID || s.differ(asPod(before), asPod(after)) {
					enqueue(before)
					enqueue(after)
				}
			},
		})
		if err != nil {
			return err
		}
		s.synced = append(s.synced, registration.HasSynced)
	}
	return nil
}

func (s *podSource) WaitForSync(ctx context.Context) error {
	if !toolscache.WaitForCacheSync(ctx.Done(), s.synced...) && !errors.Is(ctx.Err(), context.Canceled) {
		return fmt.Errorf("waiting for the pod cache: %w", ctx.Err())
	}
	return nil
}

func (*podSource) String() string { return "pods" }
