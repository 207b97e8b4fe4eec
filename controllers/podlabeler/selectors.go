package podlabeler

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/tools/pager"
	"k8s.io/utils/lru"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
	"github.com/atom-operator/atom-operator/controllers/podlabeler/plan"
)

// +kubebuilder:rbac:groups=apps,resources=replicasets;statefulsets;daemonsets,verbs=list
// +kubebuilder:rbac:groups=batch,resources=jobs,verbs=list
// +kubebuilder:rbac:groups="",resources=replicationcontrollers,verbs=list

// selectingKinds are the built-in controllers that select and adopt pods.
var selectingKinds = map[schema.GroupKind]func() client.ObjectList{
	{Group: appsv1.GroupName, Kind: "ReplicaSet"}:            func() client.ObjectList { return &appsv1.ReplicaSetList{} },
	{Group: appsv1.GroupName, Kind: "StatefulSet"}:           func() client.ObjectList { return &appsv1.StatefulSetList{} },
	{Group: appsv1.GroupName, Kind: "DaemonSet"}:             func() client.ObjectList { return &appsv1.DaemonSetList{} },
	{Group: batchv1.GroupName, Kind: "Job"}:                  func() client.ObjectList { return &batchv1.JobList{} },
	{Group: corev1.GroupName, Kind: "ReplicationController"}: func() client.ObjectList { return &corev1.ReplicationControllerList{} },
}

// purpose is what selectors are read for, which says how fresh they must be.
type purpose int

const (
	forPatching purpose = iota
	forReporting
)

const (
	// patchingLifetime lets a burst of pods share one read.
	patchingLifetime = 2 * time.Second
	// immutableLifetime is for a selector that cannot change.
	immutableLifetime = time.Hour

	selectorsPageSize = 250
	rememberedReads   = 4096
)

// selectorReader finds the controllers that a change of labels could upset. It asks
// the API server only when a label is about to change; watching five more kinds
// would cost memory in every cluster, with rules or without.
type selectorReader struct {
	live   client.Reader
	recent *lru.Cache
	calls  singleflight.Group
	// invalidated is when a rule or a source of labels last changed.
	invalidated atomic.Pointer[time.Time]
}

type read struct {
	started time.Time
	found   []plan.Controller
}

func newSelectorReader(live client.Reader) *selectorReader {
	r := &selectorReader{live: live, recent: lru.New(rememberedReads)}
	r.invalidate()
	return r
}

// invalidate makes sure that a controller which existed before a cause
// for relabelling is seen.
func (r *selectorReader) invalidate() {
	r.invalidated.Store(new(time.Now()))
}

// controllersOf returns the pod's controller or, for a bare pod, all that could adopt it.
func (r *selectorReader) controllersOf(ctx context.Context, pod *podcache.Pod, purpose purpose) ([]plan.Controller, error) {
	since := time.Now().Add(-heldPollInterval / 2)
	if purpose == forPatching {
		since = later(time.Now().Add(-patchingLifetime), pod.Seen())
	}
	since = later(since, *r.invalidated.Load())

	controller := pod.Controller()
	_, builtIn := selectingKinds[controller.GroupKind]
	switch {
	case controller == podcache.Controller{}:
		return r.readSince(since, "namespace "+pod.Namespace, func() ([]plan.Controller, error) { return r.listAll(ctx, pod.Namespace) })
	case builtIn:
		if controller.Kind != "ReplicationController" {
			since = time.Now().Add(-immutableLifetime)
		}
		return r.readSince(since, string(controller.UID), func() ([]plan.Controller, error) {
			return r.list(ctx, controller.GroupKind, client.InNamespace(pod.Namespace), client.MatchingFields{"metadata.name": controller.Name})
		})
	case controller.GroupKind == schema.GroupKind{Kind: "Node"}:
		// The mirror of a static pod is not selected by anything.
		return nil, nil
	default:
		return []plan.Controller{{Name: controller.Kind + " " + controller.Name}}, nil
	}
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// readSince returns the result of a read that started no earlier than since.
func (r *selectorReader) readSince(since time.Time, key string, list func() ([]plan.Controller, error)) ([]plan.Controller, error) {
	result, _ := r.recent.Get(key)
	for {
		if last, ok := result.(read); ok && !last.started.Before(since) {
			return last.found, nil
		}
		var err error
		result, err, _ = r.calls.Do(key, func() (any, error) {
			started := time.Now()
			found, err := list()
			if err == nil {
				r.recent.Add(key, read{started, found})
			}
			return read{started, found}, err
		})
		if err != nil {
			return nil, err
		}
	}
}

func (r *selectorReader) listAll(ctx context.Context, namespace string) (all []plan.Controller, err error) {
	for kind := range selectingKinds {
		found, err := r.list(ctx, kind, client.InNamespace(namespace))
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	slices.SortFunc(all, func(a, b plan.Controller) int { return cmp.Compare(a.Name, b.Name) })
	return all, nil
}

func (r *selectorReader) list(ctx context.Context, kind schema.GroupKind, options ...client.ListOption) (found []plan.Controller, err error) {
	pages := pager.ListPager{PageSize: selectorsPageSize, PageFn: func(ctx context.Context, paging metav1.ListOptions) (runtime.Object, error) {
		page := selectingKinds[kind]()
		return page, r.live.List(ctx, page, append(options, client.Limit(paging.Limit), client.Continue(paging.Continue))...)
	}}
	err = pages.EachListItem(ctx, metav1.ListOptions{}, func(item runtime.Object) error {
		name, written := selectorOf(item)
		// One that does not parse selects nothing for its controller either.
		if selector, err := metav1.LabelSelectorAsSelector(written); err == nil {
			controller := plan.Controller{Name: kind.Kind + " " + name, Selector: selector}
			if kind.Kind == "StatefulSet" {
				controller.PodPrefix = name + "-"
			}
			found = append(found, controller)
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("reading the selector of each %s: %w", kind.Kind, err)
	}
	return found, nil
}

func selectorOf(object runtime.Object) (name string, selector *metav1.LabelSelector) {
	switch controller := object.(type) {
	case *appsv1.ReplicaSet:
		return controller.Name, controller.Spec.Selector
	case *appsv1.StatefulSet:
		return controller.Name, controller.Spec.Selector
	case *appsv1.DaemonSet:
		return controller.Name, controller.Spec.Selector
	case *batchv1.Job:
		return controller.Name, controller.Spec.Selector
	case *corev1.ReplicationController:
		return controller.Name, &metav1.LabelSelector{MatchLabels: controller.Spec.Selector}
	default:
		return "", nil
	}
}
