package observe

import (
	"reflect"
	"slices"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/conversion"
	"github.com/atom-operator/atom-operator/controllers/atom/ownership"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/controllers/internal/scope"
)

// atomIndex finds cached children by their Atom's value of v2.NameLabel.
const atomIndex = "atom"

func indexByAtom(object client.Object) []string {
	return []string{render.Mark(child.AtomOf(object))}
}

// markIndex finds an Atom whose name is too long for v2.NameLabel by its value of that label.
const markIndex = "mark"

func indexByMark(atom client.Object) []string {
	if mark := render.Mark(atom.GetName()); mark != atom.GetName() {
		return []string{mark}
	}
	return nil
}

// CacheOptions narrows the cache to Atoms' children and Jobs, and to the parts of them
// and of Atoms that are read.
func CacheOptions() (map[client.Object]cache.ByObject, error) {
	labelled, err := labels.Parse(v2.NameLabel)
	if err != nil {
		return nil, err
	}
	options := map[client.Object]cache.ByObject{&v2.Atom{}: {Transform: trim}, &batchv1.Job{}: {Label: labelled, Transform: trimJob}}
	for _, kind := range builtInKinds() {
		options[kind.New()] = cache.ByObject{Label: labelled, Transform: trim}
	}
	return options, nil
}

func builtInKinds() []*render.Kind {
	return slices.DeleteFunc(slices.Clone(render.Kinds), func(kind *render.Kind) bool { return kind.Addon != "" })
}

func trim(cached any) (any, error) {
	// Nothing is decided from these, and they change with every pod or metric.
	switch object := cached.(type) {
	case *autoscalingv2.HorizontalPodAutoscaler:
		object.Status = autoscalingv2.HorizontalPodAutoscalerStatus{}
	case *policyv1.PodDisruptionBudget:
		object.Status = policyv1.PodDisruptionBudgetStatus{}
	}
	if object, ok := cached.(metav1.Object); ok {
		delete(object.GetAnnotations(), corev1.LastAppliedConfigAnnotation)
		var kept []metav1.ManagedFieldsEntry
		if ours, found := ownership.Ours(object.GetManagedFields()); found {
			kept = append(kept, ours)
		}
		if conversion.HasV1Manager(object) {
			kept = append(kept, metav1.ManagedFieldsEntry{APIVersion: v1.GroupVersion.String()})
		}
		object.SetManagedFields(kept)
	}
	return cached, nil
}

// hasNews is false for an update to only what trim drops.
func hasNews(e event.UpdateEvent) bool {
	before := child.Clone(e.ObjectOld)
	before.SetResourceVersion(e.ObjectNew.GetResourceVersion())
	return !reflect.DeepEqual(before, e.ObjectNew)
}

func addAddonCache(mgr ctrl.Manager, watched scope.Scope) (cache.Cache, error) {
	labelled, err := labels.Parse(v2.NameLabel)
	if err != nil {
		return nil, err
	}
	cached, err := cache.New(mgr.GetConfig(), cache.Options{
		HTTPClient: mgr.GetHTTPClient(), Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper(),
		DefaultNamespaces: watched.CacheNamespaces(), DefaultLabelSelector: labelled, DefaultTransform: trim,
	})
	if err != nil {
		return nil, err
	}
	return cached, mgr.Add(cached)
}
