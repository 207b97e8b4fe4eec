package neighbours

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/internal/scope"
)

// maxListed is how many objects of a kind the API server is asked for.
const maxListed = 250

// Finder looks up Atoms' children in the cache, and lists only the other objects.
type Finder struct {
	apiServer, cache client.Reader
	scope            scope.Scope
	synced           []func() bool
	unlabelled       labels.Selector
}

// NewFinder takes a cache that holds the objects with v2.NameLabel, in the namespaces of the scope.
func NewFinder(apiServer client.Reader, children cache.Cache, watched scope.Scope) (*Finder, error) {
	unlabelled, err := labels.Parse("!" + v2.NameLabel)
	f := &Finder{apiServer: apiServer, cache: children, scope: watched, unlabelled: unlabelled}
	if err != nil || watched.Off {
		return f, err
	}
	// Neither call waits for anything.
	ctx := context.Background()
	for _, kind := range []client.Object{&appsv1.Deployment{}, &appsv1.StatefulSet{}, &policyv1.PodDisruptionBudget{}, &autoscalingv2.HorizontalPodAutoscaler{}} {
		informer, err := children.GetInformer(ctx, kind, cache.BlockUntilSynced(false))
		if err == nil {
			err = children.IndexField(ctx, kind, keyIndex, keysOf)
		}
		if err != nil {
			return nil, fmt.Errorf("indexing each %T: %w", kind, err)
		}
		f.synced = append(f.synced, informer.HasSynced)
	}
	return f, nil
}

// find returns, by name, at least those objects of a kind that have one of the keys. No keys stand for any.
func find[T client.Object](ctx context.Context, f *Finder, namespace string, list client.ObjectList, keys []string) []T {
	found := map[string]T{}
	collect := func(from client.Reader, options ...client.ListOption) {
		into, _ := list.DeepCopyObject().(client.ObjectList)
		// The function returns no error, and the argument is a list.
		_ = meta.EachListItem(listFrom(ctx, from, namespace, into, options...), func(item runtime.Object) error {
			if object, ok := item.(T); ok {
				found[object.GetName()] = object
			}
			return nil
		})
	}
	if len(keys) == 0 || !f.hasCached(namespace) {
		collect(f.apiServer, recent{})
	} else {
		collect(f.apiServer, recent{}, client.MatchingLabelsSelector{Selector: f.unlabelled})
		for _, key := range keys {
			collect(f.cache, client.MatchingFields{keyIndex: key}, client.UnsafeDisableDeepCopy, client.Limit(0))
		}
	}
	return slices.SortedFunc(maps.Values(found), func(a, b T) int { return cmp.Compare(a.GetName(), b.GetName()) })
}

// hasCached is false at start, since admission waits for no cache.
func (f *Finder) hasCached(namespace string) bool {
	return f.scope.Has(namespace) && !slices.ContainsFunc(f.synced, func(synced func() bool) bool { return !synced() })
}

// recent has the API server answer from its memory, without asking etcd. Version "0" would do so too, but lifts the limit.
type recent struct{}

func (recent) ApplyToList(options *client.ListOptions) {
	options.Raw = &metav1.ListOptions{ResourceVersion: "1", ResourceVersionMatch: metav1.ResourceVersionMatchNotOlderThan}
}

func listFrom[L client.ObjectList](ctx context.Context, reader client.Reader, namespace string, into L, options ...client.ListOption) L {
	if err := reader.List(ctx, into, append([]client.ListOption{client.InNamespace(namespace), client.Limit(maxListed)}, options...)...); err != nil {
		log.FromContext(ctx).V(1).Info("Cannot look at an Atom's neighbours", "error", err)
	}
	return into
}
