package controllers

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/log"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/access"
	"github.com/atom-operator/atom-operator/controllers/podlabeler"
)

// These are not in the package podlabeler, whose markers make the namespaced Role too.
// +kubebuilder:rbac:groups=custom.k8s.io,resources=clusterpodlabelers,verbs=list;watch
// +kubebuilder:rbac:groups=custom.k8s.io,resources=clusterpodlabelers/status,verbs=update

func podLabelerOptions(ctx context.Context, mgr ctrl.Manager, options Options) (result podlabeler.Options, err error) {
	result = podlabeler.Options{Scope: options.scopeOf(PodLabelerController), AllowedNodeLabels: options.AllowedNodeLabels, Namespace: options.Namespace}
	if !options.runs(PodLabelerController) {
		return result, nil
	}
	if result.ClusterRules, err = canWatchClusterRules(ctx, mgr); err == nil && !result.ClusterRules {
		log.FromContext(ctx).Info("ClusterPodLabelers are off: they need their CRD, and the right to list and watch them and namespaces")
	}
	return result, err
}

func canWatchClusterRules(ctx context.Context, mgr ctrl.Manager) (bool, error) {
	kind, err := mgr.GetRESTMapper().RESTMapping(plv1.GroupVersion.WithKind("ClusterPodLabeler").GroupKind())
	if meta.IsNoMatchError(err) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	for _, resource := range []schema.GroupResource{kind.Resource.GroupResource(), corev1.Resource("namespaces")} {
		if allowed, err := access.MayWatch(ctx, mgr.GetClient(), resource); !allowed {
			return false, err
		}
	}
	return true, nil
}
