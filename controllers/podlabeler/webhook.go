package podlabeler

import (
	"context"
	"fmt"

	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/access"
	"github.com/atom-operator/atom-operator/controllers/internal/fielderrors"
	"github.com/atom-operator/atom-operator/controllers/podlabeler/plan"
)

// +kubebuilder:webhook:name=vpodlabeler.kb.io,path=/validate-custom-k8s-io-podlabeler,mutating=false,groups=custom.k8s.io,versions=v1,resources=podlabelers,verbs=create;update,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1
// +kubebuilder:webhook:name=vclusterpodlabeler.kb.io,path=/validate-custom-k8s-io-clusterpodlabeler,mutating=false,groups=custom.k8s.io,versions=v1,resources=clusterpodlabelers,verbs=create;update,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1

// SetupWebhook adds the admission webhooks of both kinds of rule to the manager.
func SetupWebhook(mgr ctrl.Manager, options Options) {
	shared := validator{mgr.GetClient(), options}
	mgr.GetWebhookServer().Register("/validate-custom-k8s-io-podlabeler",
		admission.WithValidator[*plv1.PodLabeler](mgr.GetScheme(), &namespacedValidator{shared}))
	mgr.GetWebhookServer().Register("/validate-custom-k8s-io-clusterpodlabeler",
		admission.WithValidator[*plv1.ClusterPodLabeler](mgr.GetScheme(), &clusterValidator{shared}))
}

// validator has the checks that hold for both kinds.
type validator struct {
	client client.Writer
	Options
}

// admit checks the sizes, then the spec, and then the author.
func (v validator) admit(ctx context.Context, kind string, labeler *plv1.PodLabeler, tooLarge field.ErrorList, validate func() field.ErrorList) error {
	errs := tooLarge
	if len(errs) == 0 {
		errs = append(validate(), plan.ValidateNodeKeys(&labeler.Spec, v.AllowedNodeLabels)...)
	}
	if len(errs) > 0 {
		return apierrors.NewInvalid(plv1.GroupVersion.WithKind(kind).GroupKind(), labeler.Name, fielderrors.Cap(errs))
	}
	return v.checkAuthor(ctx, kind, labeler.Namespace)
}

// checkAuthor keeps a rule from doing what its author could not. Labels decide
// which Services and network policies apply to a pod.
func (v validator) checkAuthor(ctx context.Context, kind, namespace string) error {
	request, err := admission.RequestFromContext(ctx)
	if err != nil {
		return apierrors.NewInternalError(err)
	}
	allowed, err := access.Allowed(ctx, v.client, request.UserInfo, authorizationv1.ResourceAttributes{Verb: "patch", Resource: "pods", Namespace: namespace})
	if err != nil {
		return apierrors.NewInternalError(err)
	}
	if allowed {
		return nil
	}
	where := fmt.Sprintf("namespace %q", namespace)
	if namespace == metav1.NamespaceAll {
		where = "every namespace"
	}
	return fmt.Errorf("a %s patches pods on its author's behalf, and %q may not patch pods in %s", kind, request.UserInfo.Username, where)
}

func picksAll(selector *metav1.LabelSelector) bool {
	return selector == nil || len(selector.MatchLabels)+len(selector.MatchExpressions) == 0
}

type namespacedValidator struct{ validator }

func (v *namespacedValidator) ValidateCreate(ctx context.Context, labeler *plv1.PodLabeler) (admission.Warnings, error) {
	return v.validate(ctx, labeler, nil)
}

func (v *namespacedValidator) ValidateUpdate(ctx context.Context, old, labeler *plv1.PodLabeler) (admission.Warnings, error) {
	if equality.Semantic.DeepEqual(old.Spec, labeler.Spec) {
		return nil, nil
	}
	return v.validate(ctx, labeler, &old.Spec)
}

func (*namespacedValidator) ValidateDelete(context.Context, *plv1.PodLabeler) (admission.Warnings, error) {
	return nil, nil
}

func (v *namespacedValidator) validate(ctx context.Context, labeler *plv1.PodLabeler, stored *plv1.PodLabelerSpec) (admission.Warnings, error) {
	err := v.admit(ctx, "PodLabeler", labeler, plan.ValidateSize(&labeler.Spec, stored), func() field.ErrorList { return plan.Validate(&labeler.Spec) })
	if err != nil {
		return nil, err
	}
	warnings := v.Scope.Warnings(labeler.Namespace)
	if picksAll(labeler.Spec.Selector) {
		warnings = append(warnings, fmt.Sprintf("spec.selector: without one, every pod in namespace %q is labelled", labeler.Namespace))
	}
	return warnings, nil
}
