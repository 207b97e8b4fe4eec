package neighbours

import (
	"context"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
)

// +kubebuilder:rbac:groups="",resources=resourcequotas,verbs=list

type usage map[corev1.ResourceName]int64

// add counts a Service as a ResourceQuota does, and ignores any other object.
func (u usage) add(object client.Object, times int64) {
	service, isService := object.(*corev1.Service)
	if !isService {
		return
	}
	u[corev1.ResourceServices] += times
	u["count/services"] += times
	isBalancer := service.Spec.Type == corev1.ServiceTypeLoadBalancer
	if isBalancer {
		u[corev1.ResourceServicesLoadBalancers] += times
	}
	allocates := service.Spec.Type == corev1.ServiceTypeNodePort || isBalancer && ptr.Deref(service.Spec.AllocateLoadBalancerNodePorts, true)
	for _, port := range service.Spec.Ports {
		if allocates || port.NodePort != 0 {
			u[corev1.ResourceServicesNodePorts] += times
		}
	}
}

// CheckQuotas returns an error if changed Services, each of which may fit a quota, together do not.
func (f *Finder) CheckQuotas(ctx context.Context, namespace string, changed []child.Child, obsolete []child.Obsolete) error {
	growth, services := usage{}, 0
	for _, c := range changed {
		if _, isService := c.Object.(*corev1.Service); isService {
			growth.add(c.Object, 1)
			growth.add(c.Live, -1)
			services++
		}
	}
	for _, old := range obsolete {
		growth.add(old.Live, -1)
	}
	maps.DeleteFunc(growth, func(_ corev1.ResourceName, more int64) bool { return more <= 0 })
	if services < 2 || len(growth) == 0 {
		return nil
	}
	for _, quota := range listFrom(ctx, f.apiServer, namespace, &corev1.ResourceQuotaList{}).Items {
		for _, name := range slices.Sorted(maps.Keys(growth)) {
			hard, isLimited := quota.Status.Hard[name]
			if used := quota.Status.Used[name]; isLimited && used.Value()+growth[name] > hard.Value() {
				return fmt.Errorf("together the Services exceeded quota %s: they need %d more of %s, and %d of %d are used",
					quota.Name, growth[name], name, used.Value(), hard.Value())
			}
		}
	}
	return nil
}
