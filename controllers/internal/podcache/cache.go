// Package podcache is the operator's one watch on pods. It keeps a few hundred
// bytes of each, and never holds more than a page of whole ones.
package podcache

import (
	"context"
	"slices"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	toolscache "k8s.io/client-go/tools/cache"
)

// +kubebuilder:rbac:groups="",resources=pods,verbs=list;watch

// Cache holds the pods of some namespaces, or of all.
type Cache struct {
	informers []toolscache.SharedIndexInformer
}

const (
	byNamespace = "namespace"
	byNode      = "node"
	byUnready   = "unready"
)

// New returns a cache of the pods in the namespaces; none means all.
func New(client corev1client.PodsGetter, namespaces []string) *Cache {
	if len(namespaces) == 0 {
		namespaces = []string{metav1.NamespaceAll}
	}
	cache := &Cache{}
	for _, namespace := range namespaces {
		// No example object: bookmarks are of another type than the pods.
		cache.informers = append(cache.informers, toolscache.NewSharedIndexInformerWithOptions(slimListWatch(client.Pods(namespace)), nil,
			toolscache.SharedIndexInformerOptions{ObjectDescription: "pods", Indexers: toolscache.Indexers{
				byNamespace: index(func(pod *Pod) string { return pod.Namespace }),
				byNode:      index(func(pod *Pod) string { return pod.Node }),
				byUnready:   index(unreadyKey),
			}}))
	}
	return cache
}

func index(keyOf func(*Pod) string) toolscache.IndexFunc {
	return func(object any) ([]string, error) {
		if key := keyOf(asPod(object)); key != "" {
			return []string{key}, nil
		}
		return nil, nil
	}
}

func unreadyKey(pod *Pod) string {
	workload := pod.Controller().Workload()
	if workload.Name == "" || pod.Ready || pod.Terminating || pod.Finished {
		return ""
	}
	return workload.keyIn(pod.Namespace)
}

func asPod(object any) *Pod {
	if deleted, ok := object.(toolscache.DeletedFinalStateUnknown); ok {
		object = deleted.Obj
	}
	pod, _ := object.(*Pod)
	return pod
}

// Start watches until the context ends.
func (c *Cache) Start(ctx context.Context) error {
	var running sync.WaitGroup
	for _, informer := range c.informers {
		running.Go(func() { informer.RunWithContext(ctx) })
	}
	running.Wait()
	return nil
}

// NeedLeaderElection is false, so that a standby is ready to take over.
func (*Cache) NeedLeaderElection() bool { return false }

// HasSynced reports whether the cache has been filled.
func (c *Cache) HasSynced() bool {
	return !slices.ContainsFunc(c.informers, func(informer toolscache.SharedIndexInformer) bool { return !informer.HasSynced() })
}

// Get returns nil if there is no such pod.
func (c *Cache) Get(key types.NamespacedName) *Pod {
	for _, informer := range c.informers {
		if object, found, _ := informer.GetStore().GetByKey(key.String()); found {
			return asPod(object)
		}
	}
	return nil
}

// Namespaces returns those that have a pod, in order.
func (c *Cache) Namespaces() (namespaces []string) {
	for _, informer := range c.informers {
		namespaces = append(namespaces, informer.GetIndexer().ListIndexFuncValues(byNamespace)...)
	}
	slices.Sort(namespaces)
	return namespaces
}

// InNamespace returns a namespace's pods. Like the other lists, it is in the API server's order.
func (c *Cache) InNamespace(namespace string) []*Pod { return c.list(byNamespace, namespace) }

// OnNode returns the pods that are bound to a node.
func (c *Cache) OnNode(node string) []*Pod { return c.list(byNode, node) }

// Unready returns those of a workload's pods that should be ready and are not.
func (c *Cache) Unready(namespace string, workload Workload) []*Pod {
	return c.list(byUnready, workload.keyIn(namespace))
}

func (c *Cache) list(index, value string) (pods []*Pod) {
	for _, informer := range c.informers {
		// Both fail only for an index that does not exist.
		keys, _ := informer.GetIndexer().IndexKeys(index, value)
		slices.Sort(keys)
		for _, key := range keys {
			if object, found, _ := informer.GetStore().GetByKey(key); found {
				pods = append(pods, asPod(object))
			}
		}
	}
	return pods
}
