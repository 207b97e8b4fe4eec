package olm

import (
	"context"
	"encoding/json"

	"gomodules.xyz/jsonpatch/v2"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

// +kubebuilder:webhook:name=conversion.apps.atom,path=/keep-conversion,mutating=true,groups=apiextensions.k8s.io,versions=v1,resources=customresourcedefinitions,verbs=update,failurePolicy=ignore,timeoutSeconds=5,sideEffects=None,admissionReviewVersions=v1

// CRDMutator keeps a CRD converting while it is overwritten. OLM starts an
// upgrade by writing the bundle's CRD, which has no CA and a Service that does
// not exist, and mends that only when it installs the new release: seconds
// later, or never while the upgrade is held.
type CRDMutator struct {
	CRD string
}

// Handle puts back a working spec.conversion in place of one that cannot work.
// It leaves the strategy None alone, since that is how an uninstall looks.
func (m CRDMutator) Handle(ctx context.Context, request admission.Request) admission.Response {
	if request.Name != m.CRD {
		return admission.Allowed("")
	}
	incoming, err := conversionOf(request.Object.Raw)
	if err != nil {
		return admission.Allowed("")
	}
	working, err := conversionOf(request.OldObject.Raw)
	if err != nil || incoming.Strategy != apiextensionsv1.WebhookConverter || hasCA(incoming) || !hasCA(working) {
		return admission.Allowed("")
	}
	log.FromContext(ctx).Info("Kept the conversion webhook through an update of the CRD")
	return admission.Patched("", jsonpatch.NewOperation("replace", "/spec/conversion", working))
}

// conversionOf decodes spec.conversion alone, and not the schemas around it.
func conversionOf(raw []byte) (apiextensionsv1.CustomResourceConversion, error) {
	var crd struct {
		Spec struct {
			Conversion apiextensionsv1.CustomResourceConversion `json:"conversion"`
		} `json:"spec"`
	}
	err := json.Unmarshal(raw, &crd)
	return crd.Spec.Conversion, err
}

func hasCA(conversion apiextensionsv1.CustomResourceConversion) bool {
	return conversion.Webhook != nil && conversion.Webhook.ClientConfig != nil && len(conversion.Webhook.ClientConfig.CABundle) > 0
}
