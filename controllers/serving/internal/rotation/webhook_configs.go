package rotation

import (
	"bytes"
	"context"
	"fmt"
	"net/url"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	mutatingConfiguration   = "atom-operator-mutating-webhook-configuration"
	validatingConfiguration = "atom-operator-validating-webhook-configuration"
)

// webhookConfigs names the objects that tell the API server how to call the webhooks.
func webhookConfigs(crd string) []client.Object {
	return []client.Object{
		&apiextensionsv1.CustomResourceDefinition{ObjectMeta: metav1.ObjectMeta{Name: crd}},
		&admissionregistrationv1.MutatingWebhookConfiguration{ObjectMeta: metav1.ObjectMeta{Name: mutatingConfiguration}},
		&admissionregistrationv1.ValidatingWebhookConfiguration{ObjectMeta: metav1.ObjectMeta{Name: validatingConfiguration}},
	}
}

func readWebhookConfigs(ctx context.Context, reader client.Reader, crd string) ([]client.Object, error) {
	var found []client.Object
	for _, object := range webhookConfigs(crd) {
		switch err := reader.Get(ctx, client.ObjectKeyFromObject(object), object); {
		case err == nil:
			found = append(found, object)
		case !apierrors.IsNotFound(err):
			return nil, fmt.Errorf("reading %s: %w", object.GetName(), err)
		}
	}
	return found, nil
}

// dropSchemas keeps the bulk of a CRD out of a cache that only signals changes.
func dropSchemas(cached any) (any, error) {
	if crd, ok := cached.(*apiextensionsv1.CustomResourceDefinition); ok {
		crd.Annotations, crd.Spec.Versions = nil, nil
	}
	return cached, nil
}

// endpoint is one address that the API server calls, and the CAs that it trusts there.
type endpoint struct {
	host     string
	caBundle *[]byte
}

func endpointsOf(object client.Object) (endpoints []endpoint) {
	add := func(config *admissionregistrationv1.WebhookClientConfig) {
		host := hostOf(config.URL)
		if config.Service != nil {
			host = serviceHost(config.Service.Name, config.Service.Namespace)
		}
		endpoints = append(endpoints, endpoint{host, &config.CABundle})
	}
	switch object := object.(type) {
	case *admissionregistrationv1.MutatingWebhookConfiguration:
		for i := range object.Webhooks {
			add(&object.Webhooks[i].ClientConfig)
		}
	case *admissionregistrationv1.ValidatingWebhookConfiguration:
		for i := range object.Webhooks {
			add(&object.Webhooks[i].ClientConfig)
		}
	case *apiextensionsv1.CustomResourceDefinition:
		if config := conversionConfig(object); config != nil {
			host := hostOf(config.URL)
			if config.Service != nil {
				host = serviceHost(config.Service.Name, config.Service.Namespace)
			}
			endpoints = append(endpoints, endpoint{host, &config.CABundle})
		}
	}
	return endpoints
}

// conversionConfig returns nil unless the CRD converts through a webhook.
func conversionConfig(crd *apiextensionsv1.CustomResourceDefinition) *apiextensionsv1.WebhookClientConfig {
	if crd.Spec.Conversion == nil || crd.Spec.Conversion.Webhook == nil {
		return nil
	}
	return crd.Spec.Conversion.Webhook.ClientConfig
}

func serviceHost(name, namespace string) string {
	return name + "." + namespace + ".svc"
}

func hostOf(address *string) string {
	if address == nil {
		return ""
	}
	parsed, err := url.Parse(*address)
	if err != nil {
		return ""
	}
	return parsed.Hostname()
}

// hostsOf returns the names that the certificate must be valid for.
func hostsOf(configs []client.Object) []string {
	hosts := sets.New[string]()
	for _, object := range configs {
		for _, endpoint := range endpointsOf(object) {
			hosts.Insert(endpoint.host)
		}
	}
	return sets.List(hosts)
}

func bundlesOf(configs []client.Object) [][]byte {
	var bundles [][]byte
	for _, object := range configs {
		for _, endpoint := range endpointsOf(object) {
			bundles = append(bundles, *endpoint.caBundle)
		}
	}
	return bundles
}

// updateCABundles replaces each of the object's CA bundles by what update makes of it.
func updateCABundles(ctx context.Context, writer client.Writer, object client.Object, update func(trusted []byte) []byte) error {
	before, _ := object.DeepCopyObject().(client.Object)
	changed := false
	for _, endpoint := range endpointsOf(object) {
		if bundle := update(*endpoint.caBundle); !bytes.Equal(bundle, *endpoint.caBundle) {
			*endpoint.caBundle, changed = bundle, true
		}
	}
	if !changed {
		return nil
	}
	if err := writer.Patch(ctx, object, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}), fieldOwner); err != nil {
		return fmt.Errorf("writing the CA to %s: %w", object.GetName(), err)
	}
	return nil
}
