package podlabeler

import (
	"context"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/podlabeler/plan"
)

type clusterValidator struct{ validator }

func (v *clusterValidator) ValidateCreate(ctx context.Context, labeler *plv1.ClusterPodLabeler) (admission.Warnings, error) {
	return v.validate(ctx, labeler, nil)
}

func (v *clusterValidator) ValidateUpdate(ctx context.Context, old, labeler *plv1.ClusterPodLabeler) (admission.Warnings, error) {
	if equality.Semantic.DeepEqual(old.Spec, labeler.Spec) {
		return nil, nil
	}
	return v.validate(ctx, labeler, &old.Spec)
}

func (*clusterValidator) ValidateDelete(context.Context, *plv1.ClusterPodLabeler) (admission.Warnings, error) {
	return nil, nil
}

func (v *clusterValidator) validate(ctx context.Context, labeler *plv1.ClusterPodLabeler, stored *plv1.ClusterPodLabelerSpec) (admission.Warnings, error) {
	spec := &labeler.Spec
	err := v.admit(ctx, "ClusterPodLabeler", plan.AsPodLabeler(labeler), plan.ValidateClusterSize(spec, stored),
		func() field.ErrorList { return plan.ValidateCluster(spec) })
	if err != nil {
		return nil, err
	}
	return v.warnings(spec), nil
}

func (v *clusterValidator) warnings(spec *plv1.ClusterPodLabelerSpec) admission.Warnings {
	switch {
	case v.Scope.Off:
		return v.Scope.Warnings(metav1.NamespaceAll)
	case !v.ClusterRules:
		return admission.Warnings{"the operator was started without the right to watch ClusterPodLabelers and namespaces, so this has no effect"}
	case len(v.Scope.Namespaces) > 0:
		return admission.Warnings{"this has no effect outside the namespaces that the operator watches: " + strings.Join(v.Scope.Namespaces, ", ")}
	case picksAll(spec.NamespaceSelector):
		return admission.Warnings{"spec.namespaceSelector: without one, the rule holds in every namespace but " + strings.Join(v.reservedNamespaces(), " and ")}
	default:
		return nil
	}
}
