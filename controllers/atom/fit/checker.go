package fit

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// Checker answers from memory. A nil Checker is always silent.
type Checker struct {
	cache  client.Reader
	pods   *podcache.Cache
	synced []func() bool
}

// NewChecker makes the cache hold Nodes and Noderequests, on a standby too. The pod cache must hold every namespace.
func NewChecker(ctx context.Context, cached cache.Cache, pods *podcache.Cache) (*Checker, error) {
	checker := &Checker{cache: cached, pods: pods, synced: []func() bool{pods.HasSynced}}
	for _, kind := range []client.Object{&corev1.Node{}, &nrv1.Noderequest{}} {
		informer, err := cached.GetInformer(ctx, kind, cache.BlockUntilSynced(false))
		if err != nil {
			return nil, fmt.Errorf("watching each %T: %w", kind, err)
		}
		checker.synced = append(checker.synced, informer.HasSynced)
	}
	return checker, nil
}

// Shortfall returns why the app's replicas cannot all be placed, or nothing if they can or that is not known.
func (c *Checker) Shortfall(ctx context.Context, app App) string {
	if c == nil || app.Replicas <= 0 || len(unpredictable(app.Pod)) > 0 || slices.ContainsFunc(c.synced, func(synced func() bool) bool { return !synced() }) {
		return ""
	}
	var nodes corev1.NodeList
	if err := c.cache.List(ctx, &nodes, client.UnsafeDisableDeepCopy); err != nil || len(nodes.Items) == 0 || c.plainlyFits(ctx, app, nodes.Items) {
		return ""
	}
	// Noderequests lag by up to a second, and count pods that would make way.
	return shortfall(app, nodes.Items, c.pods.OnNode)
}

// plainlyFits answers the usual case from the Noderequests, without looking at a pod.
func (c *Checker) plainlyFits(ctx context.Context, app App, nodes []corev1.Node) bool {
	d, left := demandOf(app.Pod), int64(app.Replicas)
	whyIneligible := d.readyFilter()
	for i := 0; i < len(nodes) && left > 0; i++ {
		var request nrv1.Noderequest
		if whyIneligible(&nodes[i]) == "" && c.cache.Get(ctx, client.ObjectKey{Name: nodes[i].Name}, &request, client.UnsafeDisableDeepCopy) == nil {
			room, _ := d.room(func(name corev1.ResourceName) resource.Quantity { return request.Status.Resources[name].Free })
			left -= room
		}
	}
	return left <= 0
}
