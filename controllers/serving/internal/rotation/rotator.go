// Package rotation makes the webhook server's certificate, renews it, and has the API server trust it.
package rotation

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"maps"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
)

const (
	secretName = "atom-operator-webhook-server-cert"
	fieldOwner = client.FieldOwner("atom-operator-serving")

	checkInterval = time.Hour
)

// errorBackoff has a low limit, since a replica is not ready until it has a certificate.
var errorBackoff = backoff.Policy{First: backoff.ConflictDelay, Max: 10 * time.Second}

// Options say where the certificate is kept and what it is for.
type Options struct {
	// Namespace holds the Secret.
	Namespace string
	// CRD names the CustomResourceDefinition that calls the conversion webhook.
	CRD   string
	Clock clock.PassiveClock
}

// Rotator keeps a certificate in a Secret that all replicas share, and its CA in
// every object that configures one of the webhooks.
//
// It uses cert-controller to make and check certificates, but not its
// controller, which needs to read every CRD and webhook configuration in the
// cluster and waits for a Secret volume to catch up.
type Rotator struct {
	options    Options
	client     client.Client
	events     cache.Cache
	controller controller.Controller

	trust       trustTimer
	certificate atomic.Pointer[tls.Certificate]
}

// NewRotator returns a Rotator that has no certificate until it is started.
func NewRotator(config *rest.Config, scheme *runtime.Scheme, options Options) (*Rotator, error) {
	r := &Rotator{options: options}
	var err error
	if r.client, err = client.New(config, client.Options{Scheme: scheme}); err != nil {
		return nil, err
	}

	// Watching by name lets the rights be granted by name.
	watched := map[client.Object]cache.ByObject{}
	for _, object := range append(webhookConfigs(options.CRD), r.emptySecret()) {
		byName := cache.ByObject{Field: fields.OneTermEqualSelector("metadata.name", object.GetName()), Transform: dropSchemas}
		if object.GetNamespace() != "" {
			byName.Namespaces = map[string]cache.Config{object.GetNamespace(): {}}
		}
		watched[object] = byName
	}
	if r.events, err = cache.New(config, cache.Options{Scheme: scheme, Mapper: r.client.RESTMapper(), ByObject: watched}); err != nil {
		return nil, err
	}
	r.controller, err = controller.NewUnmanaged("webhook-certificate", controller.Options{
		Reconciler:         r,
		Logger:             log.Log,
		SkipNameValidation: new(true),
		RateLimiter:        backoff.NewLimiter(errorBackoff, options.Clock),
	})
	if err != nil {
		return nil, err
	}
	theOnlyRequest := handler.EnqueueRequestsFromMapFunc(func(context.Context, client.Object) []reconcile.Request {
		return []reconcile.Request{{NamespacedName: client.ObjectKeyFromObject(r.emptySecret())}}
	})
	for object := range watched {
		if err := r.controller.Watch(source.Kind(r.events, object, theOnlyRequest)); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (r *Rotator) emptySecret() *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: r.options.Namespace, Name: secretName}}
}

// Start keeps the certificate until the context ends.
func (r *Rotator) Start(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return r.events.Start(ctx) })
	group.Go(func() error { return r.controller.Start(ctx) })
	return group.Wait()
}

// GetCertificate fails until the API server has been told to trust the
// certificate, which keeps the replica unready until then.
func (r *Rotator) GetCertificate(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	if certificate := r.certificate.Load(); certificate != nil {
		return certificate, nil
	}
	return nil, errors.New("the webhook certificate is not ready")
}

// Reconcile renews the certificate if need be, has it trusted, and serves it.
func (r *Rotator) Reconcile(ctx context.Context, _ reconcile.Request) (reconcile.Result, error) {
	next, err := r.rotate(ctx, r.options.Clock.Now())
	if apierrors.IsConflict(err) {
		// Another replica got there first.
		return reconcile.Result{RequeueAfter: backoff.ConflictDelay}, nil
	}
	return reconcile.Result{RequeueAfter: next}, err
}

func (r *Rotator) rotate(ctx context.Context, now time.Time) (next time.Duration, err error) {
	configs, err := readWebhookConfigs(ctx, r.client, r.options.CRD)
	if err != nil {
		return 0, err
	}
	hosts := hostsOf(configs)
	if len(hosts) == 0 {
		return 0, fmt.Errorf("nothing calls the webhooks: ValidatingWebhookConfiguration %s is missing", validatingConfiguration)
	}
	data, err := r.renewSecret(ctx, hosts, now)
	if err != nil {
		return 0, err
	}
	ca := usableCA(data, now)
	if ca == nil {
		return 0, fmt.Errorf("the CA in Secret %s is not valid yet; check this node's clock", secretName)
	}
	// The clock is read anew, since the calls above can take seconds.
	trustedFor := r.trust.observe(ca.CertPEM, ageOf(ca, now), bundlesOf(configs), r.options.Clock.Now())
	for _, config := range configs {
		if err := updateCABundles(ctx, r.client, config, func(bundle []byte) []byte { return bundleFor(ca.CertPEM, bundle, trustedFor) }); err != nil {
			return 0, err
		}
	}

	if trustedFor < trustDelay {
		return trustDelay - trustedFor, nil
	}
	certificate, err := tls.X509KeyPair(data[corev1.TLSCertKey], data[corev1.TLSPrivateKeyKey])
	if err != nil {
		return 0, err
	}
	r.certificate.Store(&certificate)
	if trustedFor < trustOverlap {
		return trustOverlap - trustedFor, nil
	}
	return checkInterval, nil
}

func (r *Rotator) renewSecret(ctx context.Context, hosts []string, now time.Time) (map[string][]byte, error) {
	secret := r.emptySecret()
	err := r.client.Get(ctx, client.ObjectKeyFromObject(secret), secret)
	if apierrors.IsNotFound(err) {
		// Unlike a plain create, an apply can be granted for one name.
		if err = r.client.Apply(ctx, corev1ac.Secret(secret.Name, secret.Namespace), fieldOwner); err == nil {
			err = r.client.Get(ctx, client.ObjectKeyFromObject(secret), secret)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("reading Secret %s: %w", secretName, err)
	}

	renewed := secret.DeepCopy()
	if renewed.Data, err = renew(secret.Data, hosts, now); err != nil || maps.EqualFunc(secret.Data, renewed.Data, bytes.Equal) {
		return renewed.Data, err
	}
	if err := r.client.Patch(ctx, renewed, client.MergeFromWithOptions(secret, client.MergeFromWithOptimisticLock{}), fieldOwner); err != nil {
		return nil, fmt.Errorf("writing Secret %s: %w", secretName, err)
	}
	log.FromContext(ctx).Info("Made a webhook certificate", "hosts", hosts)
	return renewed.Data, nil
}
