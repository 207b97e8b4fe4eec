package podlabeler

import (
	"context"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/atom-operator/atom-operator/controllers/internal/backlog"
)

// statusDelay folds a burst of changes into one status.
const statusDelay = time.Second

// trigger lets one controller queue work, by name, for a controller that writes status.
type trigger chan event.TypedGenericEvent[string]

func (t trigger) pull(ctx context.Context, name string) {
	select {
	case t <- event.TypedGenericEvent[string]{Object: name}:
	case <-ctx.Done():
	}
}

func (t trigger) source() source.Source {
	return source.Channel(t, handler.TypedFuncs[string, reconcile.Request]{
		GenericFunc: func(_ context.Context, e event.TypedGenericEvent[string], queue backlog.Queue) {
			enqueueSoon(e.Object, queue)
		},
	})
}

func enqueueSoon(name string, queue backlog.Queue) {
	queue.AddAfter(reconcile.Request{NamespacedName: client.ObjectKey{Name: name}}, statusDelay)
}
