package podlabeler

import (
	"context"
	"fmt"

	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/access"
	"github.com/atom-operator/atom-operator/controllers/internal/fielderrors"
	"github.com/atom-operator/atom-operator/controllers/podlabeler/plan"
)

// +kubebuilder:webhook:name=vpodlabeler.kb.io,path=/validate-custom-k8s-io-podlabeler,mutating=false,groups=custom.k8s.io,versions=v1,resources=podlabelers,verbs=create;update,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1

// SetupWebhook adds PodLabeler's admission webhook to the manager.
func SetupWebhook(mgr ctrl.Manager, options Options) {
	mgr.GetWebhookServer().Register("/validate-custom-k8s-io-podlabeler",
		admission.WithValidator[*plv1.PodLabeler](mgr.GetScheme(), &validator{mgr.GetClient(), options}))
}

type validator struct {
	client client.Writer
	Options
}

func (v *validator) ValidateCreate(ctx context.Context, labeler *plv1.PodLabeler) (admission.Warnings, error) {
	return v.validate(ctx, labeler, nil)
}

func (v *validator) ValidateUpdate(ctx context.Context, old, labeler *plv1.PodLabeler) (admission.Warnings, error) {
	if equality.Semantic.DeepEqual(old.Spec, labeler.Spec) {
		return nil, nil
	}
	return v.validate(ctx, labeler, &old.Spec)
}

func (*validator) ValidateDelete(context.Context, *plv1.PodLabeler) (admission.Warnings, error) {
	return nil, nil
}

func (v *validator) validate(ctx context.Context, labeler *plv1.PodLabeler, stored *plv1.PodLabelerSpec) (admission.Warnings, error) {
	errs := plan.ValidateSize(&labeler.Spec, stored)
	if len(errs) == 0 {
		errs = append(plan.Validate(&labeler.Spec), plan.ValidateNodeKeys(&labeler.Spec, v.AllowedNodeLabels)...)
	}
	if len(errs) > 0 {
		return nil, apierrors.NewInvalid(plv1.GroupVersion.WithKind("PodLabeler").GroupKind(), labeler.Name, fielderrors.Cap(errs))
	}
	if err := v.checkAuthor(ctx, labeler); err != nil {
		return nil, err
	}
	warnings := v.Scope.Warnings(labeler.Namespace)
	if selector := labeler.Spec.Selector; selector == nil || len(selector.MatchLabels)+len(selector.MatchExpressions) == 0 {
		warnings = append(warnings, fmt.Sprintf("spec.selector: without one, every pod in namespace %q is labelled", labeler.Namespace))
	}
	return warnings, nil
}

// checkAuthor keeps a rule from doing what its author could not. Labels decide
// which Services and network policies apply to a pod.
func (v *validator) checkAuthor(ctx context.Context, labeler *plv1.PodLabeler) error {
	request, err := admission.RequestFromContext(ctx)
	if err != nil {
		return apierrors.NewInternalError(err)
	}
	allowed, err := access.Allowed(ctx, v.client, request.UserInfo,
		authorizationv1.ResourceAttributes{Verb: "patch", Resource: "pods", Namespace: labeler.Namespace})
	if err != nil {
		return apierrors.NewInternalError(err)
	}
	if !allowed {
		return fmt.Errorf("a PodLabeler patches pods on its author's behalf, and %q may not patch pods in namespace %q", request.UserInfo.Username, labeler.Namespace)
	}
	return nil
}
