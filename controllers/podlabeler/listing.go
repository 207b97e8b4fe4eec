package podlabeler

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/pager"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/controllers/podlabeler/plan"
)

// +kubebuilder:rbac:groups=apps,resources=replicasets;statefulsets;daemonsets,verbs=list
// +kubebuilder:rbac:groups=batch,resources=jobs,verbs=list
// +kubebuilder:rbac:groups="",resources=replicationcontrollers;services,verbs=list

// controllerKinds are the built-in controllers that select and adopt pods.
var controllerKinds = map[schema.GroupKind]func() client.ObjectList{
	{Group: appsv1.GroupName, Kind: "ReplicaSet"}:            func() client.ObjectList { return &appsv1.ReplicaSetList{} },
	{Group: appsv1.GroupName, Kind: "StatefulSet"}:           func() client.ObjectList { return &appsv1.StatefulSetList{} },
	{Group: appsv1.GroupName, Kind: "DaemonSet"}:             func() client.ObjectList { return &appsv1.DaemonSetList{} },
	{Group: batchv1.GroupName, Kind: "Job"}:                  func() client.ObjectList { return &batchv1.JobList{} },
	{Group: corev1.GroupName, Kind: "ReplicationController"}: func() client.ObjectList { return &corev1.ReplicationControllerList{} },
}

var serviceKind = schema.GroupKind{Group: corev1.GroupName, Kind: "Service"}

const (
	selectorsPageSize = 250
	// scarce is how many objects of a kind cost about as much to list as one namespace's.
	scarce = 50
)

func newList(kind schema.GroupKind) client.ObjectList {
	if kind == serviceKind {
		return &corev1.ServiceList{}
	}
	return controllerKinds[kind]()
}

// listing has the selectors of one kind's objects in one namespace.
type listing struct {
	plan.Selectors
	// byUID indexes Controllers.
	byUID map[types.UID]int
	// objects counts those without a selector too.
	objects int
}

type lister func(ctx context.Context, namespace string, kind schema.GroupKind) (listing, error)

func listSelectors(live client.Reader) lister {
	return func(ctx context.Context, namespace string, kind schema.GroupKind) (listing, error) {
		pages := pager.ListPager{PageSize: selectorsPageSize, PageFn: func(ctx context.Context, paging metav1.ListOptions) (runtime.Object, error) {
			page := newList(kind)
			return page, live.List(ctx, page, client.InNamespace(namespace), client.Limit(paging.Limit), client.Continue(paging.Continue))
		}}
		var found listing
		err := pages.EachListItem(ctx, metav1.ListOptions{}, func(item runtime.Object) error {
			found.add(kind.Kind, item)
			return nil
		})
		if err != nil {
			return listing{}, fmt.Errorf("reading the selector of each %s: %w", kind.Kind, err)
		}
		return found, nil
	}
}

func listIfScarce(live client.Reader) func(context.Context, schema.GroupKind) map[string]listing {
	return func(ctx context.Context, kind schema.GroupKind) map[string]listing {
		page := newList(kind)
		if err := live.List(ctx, page, client.Limit(scarce)); err != nil || page.GetContinue() != "" {
			return nil
		}
		byNamespace := map[string]listing{}
		// It fails only for what is not a list.
		_ = meta.EachListItem(page, func(item runtime.Object) error {
			object, _ := item.(client.Object)
			found := byNamespace[object.GetNamespace()]
			found.add(kind.Kind, item)
			byNamespace[object.GetNamespace()] = found
			return nil
		})
		return byNamespace
	}
}

func (l *listing) add(kind string, item runtime.Object) {
	l.objects++
	switch object := item.(type) {
	case *appsv1.ReplicaSet:
		l.addController(kind, object, object.Spec.Selector, "")
	case *appsv1.StatefulSet:
		l.addController(kind, object, object.Spec.Selector, object.Name+"-")
	case *appsv1.DaemonSet:
		l.addController(kind, object, object.Spec.Selector, "")
	case *batchv1.Job:
		l.addController(kind, object, object.Spec.Selector, "")
	case *corev1.ReplicationController:
		l.addController(kind, object, &metav1.LabelSelector{MatchLabels: object.Spec.Selector}, "")
	case *corev1.Service:
		// Kubernetes ignores the selector of an ExternalName.
		if len(object.Spec.Selector) > 0 && object.Spec.Type != corev1.ServiceTypeExternalName {
			l.Services = append(l.Services, plan.Service{Name: object.Name, Selector: object.Spec.Selector})
		}
	}
}

func (l *listing) addController(kind string, object metav1.Object, written *metav1.LabelSelector, podPrefix string) {
	// One that does not parse selects nothing for its controller either.
	if selector, err := metav1.LabelSelectorAsSelector(written); err == nil {
		if l.byUID == nil {
			l.byUID = map[types.UID]int{}
		}
		l.byUID[object.GetUID()] = len(l.Controllers)
		l.Controllers = append(l.Controllers, plan.Controller{Name: kind + " " + object.GetName(), Selector: selector, PodPrefix: podPrefix})
	}
}
