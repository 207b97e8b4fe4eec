// Package olm keeps the webhooks reachable while OLM replaces one release with the next.
package olm

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
)

const (
	deploymentName = "atom-operator-controller-manager"
	// olmCertificateName is what OLM calls the Secret that it makes for that Deployment.
	olmCertificateName = deploymentName + "-service-cert"

	fieldOwner = client.FieldOwner("atom-operator-serving")
)

// CertificateOwner makes the operator's Deployment an owner of OLM's certificate.
// Its only other owner is the ClusterServiceVersion that made it, so it would be
// deleted after each upgrade, and a new CA would fail requests until pods roll.
// Under OLM v1 the Secret of that name is cert-manager's, which renews it whoever owns it.
type CertificateOwner struct {
	Client    client.Client
	Namespace string
	Clock     clock.Clock
}

// Start tries until it succeeds. Failing costs a moment's outage at the next
// upgrade, which is no reason to stop serving now.
func (o *CertificateOwner) Start(ctx context.Context) error {
	var retries backoff.Backoff
	for {
		switch err := o.addOwnerReference(ctx); {
		case err == nil:
			return nil
		case apierrors.IsNotFound(err):
			log.FromContext(ctx).Info("No certificate of OLM to hold on to", "reason", err.Error())
			return nil
		case !apierrors.IsConflict(err) && ctx.Err() == nil:
			log.FromContext(ctx).Error(err, "Could not become an owner of OLM's certificate")
		}
		select {
		case <-ctx.Done():
			return nil
		case <-o.Clock.After(retries.Next(backoff.Errors, o.Clock.Now())):
		}
	}
}

func (o *CertificateOwner) addOwnerReference(ctx context.Context) error {
	deployment, secret := &appsv1.Deployment{}, &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"}}
	if err := o.Client.Get(ctx, client.ObjectKey{Namespace: o.Namespace, Name: deploymentName}, deployment); err != nil {
		return err
	}
	if err := o.Client.Get(ctx, client.ObjectKey{Namespace: o.Namespace, Name: olmCertificateName}, secret); err != nil {
		return err
	}
	before := secret.DeepCopy()
	if err := controllerutil.SetOwnerReference(deployment, secret, o.Client.Scheme()); err != nil || equality.Semantic.DeepEqual(before, secret) {
		return err
	}
	return o.Client.Patch(ctx, secret, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}), fieldOwner)
}
