package serving

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/certwatcher"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/atom-operator/atom-operator/controllers/serving/internal/rotation"
)

type certificateSource interface {
	manager.Runnable
	GetCertificate(*tls.ClientHelloInfo) (*tls.Certificate, error)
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
