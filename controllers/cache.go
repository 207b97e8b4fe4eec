package controllers

import (
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	nodeutil "k8s.io/component-helpers/node/util"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"

	"github.com/atom-operator/atom-operator/controllers/atom"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
	"github.com/atom-operator/atom-operator/controllers/internal/scope"
	"github.com/atom-operator/atom-operator/controllers/migration"
)

// +kubebuilder:rbac:groups="",resources=namespaces,verbs=list;watch
// +kubebuilder:rbac:groups=networking.k8s.io,resources=ingressclasses,verbs=get

// cacheOptions keep in memory only what the controllers read.
func cacheOptions(options Options) (cache.Options, error) {
	byObject, err := atom.CacheOptions()
	if err != nil {
		return cache.Options{}, err
	}
	byObject[&corev1.Node{}] = cache.ByObject{Transform: trimNode}
	byObject[&apiextensionsv1.CustomResourceDefinition{}] = migration.CacheOptions(atomCRD)
	return cache.Options{
		ByObject:          byObject,
		DefaultNamespaces: scope.Scope{Namespaces: options.WatchNamespaces}.CacheNamespaces(),
		DefaultTransform:  cache.TransformStripManagedFields(),
		// A stray read must not start a watch on every object of a kind.
		ReaderFailOnMissingInformer: true,
	}, nil
}

// trimNode drops the bulk of a Node: its images, its annotations, and all of its conditions but whether it is Ready.
func trimNode(cached any) (any, error) {
	if node, ok := cached.(*corev1.Node); ok {
		node.Annotations, node.ManagedFields = nil, nil
		trimmed := corev1.NodeStatus{Capacity: node.Status.Capacity, Allocatable: node.Status.Allocatable}
		if _, ready := nodeutil.GetNodeCondition(&node.Status, corev1.NodeReady); ready != nil {
			trimmed.Conditions = []corev1.NodeCondition{{Type: ready.Type, Status: ready.Status}}
		}
		node.Status = trimmed
	}
	return cached, nil
}

// addPodCache adds the pod cache that all controllers share to the manager.
func addPodCache(mgr ctrl.Manager, options Options) (*podcache.Cache, error) {
	core, err := corev1client.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return nil, err
	}
	namespaces := options.WatchNamespaces
	if options.runs(NoderequestController) {
		namespaces = nil
	}
	pods := podcache.New(core, namespaces)
	return pods, mgr.Add(pods)
}
