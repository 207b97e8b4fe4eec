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
	"net"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/atom-operator/atom-operator/controllers/serving/internal/olm"
)

const (
	// requestTimeout is the longest that the API server waits for any webhook.
	requestTimeout = 30 * time.Second
	// keepAliveTimeout outlasts the 90 seconds for which the API server keeps an idle connection,
	// which may be one that it has never used.
	keepAliveTimeout = 2 * time.Minute
	// drainTimeout fits the pod's 30 seconds of grace, between the 5 of preStop and the lease's release.
	drainTimeout = 15 * time.Second

	certificatePollInterval = 20 * time.Millisecond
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

// server runs what looks after the certificate with the webhook server, which
// the manager starts first and stops last.
type server struct {
	// Server only holds the webhooks. Its Start would close connections that the API server may be using.
	webhook.Server
	address     string
	certificate certificateSource
	helpers     []manager.Runnable
	listening   atomic.Bool
}

// NewServer returns a webhook server that uses the mounted certificate if there
// is one, and otherwise makes and rotates its own.
func NewServer(ctx context.Context, config *rest.Config, scheme *runtime.Scheme, options Options) (webhook.Server, error) {
	source, err := newSource(ctx, config, scheme, options)
	if err != nil {
		return nil, err
	}
	s := &server{
		Server:      webhook.NewServer(webhook.Options{}),
		address:     net.JoinHostPort(options.Host, strconv.Itoa(cmp.Or(options.Port, webhook.DefaultPort))),
		certificate: source,
		helpers:     []manager.Runnable{source},
	}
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

// Start serves until the context ends, and then until its clients have moved on.
func (s *server) Start(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, helper := range s.helpers {
		group.Go(func() error { return helper.Start(ctx) })
	}
	group.Go(func() error {
		// Until there is a certificate, a caller could only fail its handshake.
		if wait.PollUntilContextCancel(ctx, certificatePollInterval, true, s.hasCertificate) != nil {
			return nil //nolint:nilerr // The context has ended.
		}
		return s.serve(ctx)
	})
	return group.Wait()
}

func (s *server) hasCertificate(context.Context) (bool, error) {
	_, err := s.certificate.GetCertificate(&tls.ClientHelloInfo{})
	return err == nil, nil
}

func (s *server) serve(ctx context.Context) error {
	// Over HTTP/2 the API server would send everything to one replica.
	listener, err := tls.Listen("tcp", s.address, &tls.Config{GetCertificate: s.certificate.GetCertificate, NextProtos: []string{"http/1.1"}})
	if err != nil {
		return err
	}
	s.listening.Store(true)
	defer s.listening.Store(false)
	log.FromContext(ctx).Info("Serving webhooks", "address", s.address)

	group, ctx := errgroup.WithContext(ctx)
	drainer := newDrainer()
	web := &http.Server{
		Handler:           drainer.wrap(withRequestTimeout(s.WebhookMux())),
		BaseContext:       func(net.Listener) context.Context { return context.WithoutCancel(ctx) },
		ConnState:         drainer.track,
		IdleTimeout:       keepAliveTimeout,
		ReadHeaderTimeout: keepAliveTimeout,
	}
	group.Go(func() error {
		if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	group.Go(func() error {
		<-ctx.Done()
		draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTimeout)
		defer cancel()
		if drainer.drain(draining) != nil {
			log.FromContext(ctx).Info("Closing webhook connections that their clients left open", "after", drainTimeout)
		}
		return web.Shutdown(context.WithoutCancel(ctx))
	})
	return group.Wait()
}

func withRequestTimeout(handler http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
		defer cancel()
		handler.ServeHTTP(w, r.WithContext(ctx))
	})
}

// StartedChecker passes once the server has a certificate and listens.
func (s *server) StartedChecker() healthz.Checker {
	return func(*http.Request) error {
		if !s.listening.Load() {
			return errors.New("the webhook server is not listening, as it may have no certificate yet")
		}
		return nil
	}
}
