// Package serving gives the webhook server its certificate and keeps the API
// server able to call it.
//
// It runs on every replica and does not wait for the manager's cache: listing
// Atoms may need conversion, and conversion needs all of this first.
package serving

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/certwatcher"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/atom-operator/atom-operator/controllers/serving/internal/olm"
	"github.com/atom-operator/atom-operator/controllers/serving/internal/rotation"
)

// Options say where to serve and where the certificate comes from.
type Options struct {
	Host string
	Port int
	// CertDir is where a certificate is mounted, if one is.
	CertDir string
	// Namespace is the operator's own.
	Namespace string
	// OLM is true if OLM mounts the certificate.
	OLM bool
	// CRD names the CustomResourceDefinition that the server converts for.
	CRD string
	// Clock is nil for the real one.
	Clock clock.PassiveClock
}

type certificateSource interface {
	manager.Runnable
	GetCertificate(*tls.ClientHelloInfo) (*tls.Certificate, error)
}

// server runs what looks after the certificate with the webhook server, which
// the manager starts first and stops last.
type server struct {
	webhook.Server
	helpers []manager.Runnable
	drainer drainer
}

// NewServer returns a webhook server that uses the mounted certificate if there
// is one, and otherwise makes and rotates its own.
func NewServer(ctx context.Context, config *rest.Config, scheme *runtime.Scheme, options Options) (webhook.Server, error) {
	source, err := newSource(ctx, config, scheme, options)
	if err != nil {
		return nil, err
	}
	s := &server{helpers: []manager.Runnable{source}, Server: webhook.NewServer(webhook.Options{
		Host: options.Host,
		Port: options.Port,
		TLSOpts: []func(*tls.Config){func(c *tls.Config) {
			c.GetCertificate = source.GetCertificate
			// Over HTTP/2 the API server would send everything to one replica.
			c.NextProtos = []string{"http/1.1"}
		}},
	})}
	s.Register("/keep-conversion", &admission.Webhook{Handler: olm.CRDMutator{CRD: options.CRD}})
	if options.OLM {
		live, err := client.New(config, client.Options{Scheme: scheme})
		if err != nil {
			return nil, err
		}
		s.helpers = append(s.helpers, &olm.CertificateOwner{Client: live, Namespace: options.Namespace, Clock: clock.RealClock{}})
	}
	return s, nil
}

func newSource(ctx context.Context, config *rest.Config, scheme *runtime.Scheme, options Options) (certificateSource, error) {
	certificate := filepath.Join(options.CertDir, corev1.TLSCertKey)
	if _, err := os.Stat(certificate); options.OLM || !errors.Is(err, fs.ErrNotExist) {
		log.FromContext(ctx).Info("Using the mounted webhook certificate", "path", certificate)
		watcher, err := certwatcher.New(certificate, filepath.Join(options.CertDir, corev1.TLSPrivateKeyKey))
		if err != nil {
			return nil, fmt.Errorf("reading the mounted webhook certificate: %w", err)
		}
		return watcher, nil
	}
	if options.Namespace == "" {
		return nil, fmt.Errorf("webhooks need a certificate at %s, or --namespace to keep one in; set ENABLE_WEBHOOKS=false to run without them", certificate)
	}
	clock := cmp.Or[clock.PassiveClock](options.Clock, clock.RealClock{})
	return rotation.NewRotator(config, scheme, rotation.Options{Namespace: options.Namespace, CRD: options.CRD, Clock: clock})
}

// Start serves until the context ends, and then until its clients have moved on.
func (s *server) Start(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, helper := range s.helpers {
		group.Go(func() error { return helper.Start(ctx) })
	}
	serving, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	context.AfterFunc(ctx, func() {
		s.drainer.drain()
		stop()
	})
	group.Go(func() error { return s.Server.Start(serving) })
	return group.Wait()
}

// Register adds a webhook.
func (s *server) Register(path string, handler http.Handler) {
	s.Server.Register(path, s.drainer.wrap(handler))
}
