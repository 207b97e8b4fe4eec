// Package controllers assembles the operator from its options.
package controllers

import (
	"context"
	"fmt"
	"time"

	olmv2 "github.com/operator-framework/api/pkg/operators/v2"
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	ctrlconfig "sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/metrics/filters"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/controllers/atom"
	"github.com/atom-operator/atom-operator/controllers/atom/fit"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
	"github.com/atom-operator/atom-operator/controllers/internal/races"
	"github.com/atom-operator/atom-operator/controllers/noderequest"
	"github.com/atom-operator/atom-operator/controllers/podlabeler"
	"github.com/atom-operator/atom-operator/controllers/serving"
)

// +kubebuilder:rbac:groups=authentication.k8s.io,resources=tokenreviews,verbs=create

const atomCRD = "atoms.apps.atom"

// Setup returns a manager with the operator's controllers and webhooks, ready to start.
func Setup(ctx context.Context, config *rest.Config, options Options) (ctrl.Manager, error) {
	// Only a deployed operator has a namespace. One that is run by hand should fail at once.
	if options.Namespace != "" {
		if err := awaitCRDs(ctx, config); err != nil {
			return nil, err
		}
	}
	managerOptions, err := managerOptions(ctx, config, options)
	if err != nil {
		return nil, err
	}
	mgr, err := ctrl.NewManager(config, managerOptions)
	if meta.IsNoMatchError(err) {
		return nil, fmt.Errorf("the CRDs are not installed; `make install` installs them: %w", err)
	}
	if err != nil {
		return nil, err
	}
	if err := mgr.AddHealthzCheck("alive", healthz.Ping); err != nil {
		return nil, err
	}
	pods, err := addPodCache(mgr, options)
	if err != nil {
		return nil, fmt.Errorf("setting up the pod cache: %w", err)
	}
	rules, err := podLabelerOptions(ctx, mgr, options)
	if err != nil {
		return nil, err
	}
	atoms, err := atomOptions(ctx, mgr, options)
	if err != nil {
		return nil, err
	}
	if err := setupControllers(ctx, mgr, pods, options, atoms, rules); err != nil {
		return nil, err
	}
	return mgr, setupWebhooks(ctx, mgr, pods, options, atoms, rules)
}

// NewScheme returns a scheme with every kind that the operator uses.
func NewScheme() (*runtime.Scheme, error) {
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(
		admissionregistrationv1.AddToScheme, apiextensionsv1.AddToScheme, render.AddToScheme, authorizationv1.AddToScheme,
		authenticationv1.AddToScheme, batchv1.AddToScheme, corev1.AddToScheme, storagev1.AddToScheme,
		v1.AddToScheme, v2.AddToScheme, nrv1.AddToScheme, plv1.AddToScheme, olmv2.AddToScheme,
	)
	return scheme, builder.AddToScheme(scheme)
}

func managerOptions(ctx context.Context, config *rest.Config, options Options) (ctrl.Options, error) {
	scheme, err := NewScheme()
	if err != nil {
		return ctrl.Options{}, err
	}
	result := ctrl.Options{
		Scheme:                        scheme,
		Logger:                        races.Quiet(log.FromContext(ctx)),
		HealthProbeBindAddress:        options.HealthProbeBindAddress,
		PprofBindAddress:              options.PprofBindAddress,
		Metrics:                       metricsserver.Options{BindAddress: options.MetricsBindAddress, SecureServing: options.MetricsSecure},
		LeaderElection:                options.LeaderElect,
		LeaderElectionID:              "atom-operator-leader",
		LeaderElectionNamespace:       options.Namespace,
		LeaderElectionReleaseOnCancel: true,
		Controller: ctrlconfig.Controller{
			MaxConcurrentReconciles: options.MaxConcurrentReconciles,
			ReconciliationTimeout:   2 * time.Minute,
			// Exiting would take away the webhook that a slow list may be waiting for.
			CacheSyncTimeout: time.Hour,
			// The check is per process, so it would allow only one call of Setup.
			SkipNameValidation: new(true),
		},
	}
	if options.MetricsSecure {
		result.Metrics.FilterProvider = filters.WithAuthenticationAndAuthorization
	}
	if result.Cache, err = cacheOptions(options); err != nil {
		return ctrl.Options{}, err
	}
	if options.EnableWebhooks {
		result.WebhookServer, err = serving.NewServer(ctx, config, scheme, serving.Options{
			Host: options.WebhookHost, Port: options.WebhookPort, CertDir: options.WebhookCertDir,
			Namespace: options.Namespace, OLM: options.OLM, CRD: atomCRD, Clock: options.Clock,
		})
	}
	return result, err
}

func setupControllers(ctx context.Context, mgr ctrl.Manager, pods *podcache.Cache, options Options, atoms atom.Options, rules podlabeler.Options) (err error) {
	for _, name := range options.Controllers {
		switch name {
		case AtomController:
			err = atom.SetupController(ctx, mgr, pods, atoms)
		case NoderequestController:
			err = noderequest.SetupController(mgr, pods)
		case PodLabelerController:
			err = podlabeler.SetupController(ctx, mgr, pods, rules)
		}
		if err != nil {
			return fmt.Errorf("setting up the %s controller: %w", name, err)
		}
	}
	return nil
}

func atomOptions(ctx context.Context, mgr ctrl.Manager, options Options) (atom.Options, error) {
	result := atom.Options{
		Scope:       options.scopeOf(AtomController),
		MaxReplicas: int32(options.MaxReplicas), //nolint:gosec // Validate bounds it.
		Clock:       options.Clock,
		Version:     options.Version,
	}
	earlierPods, err := labels.Parse(options.EarlierPods)
	if err == nil && !earlierPods.Empty() {
		result.Upgrade, err = atom.SetupUpgrade(ctx, mgr, options.Namespace, earlierPods, options.MigrationDelay)
	}
	return result, err
}

func setupWebhooks(ctx context.Context, mgr ctrl.Manager, pods *podcache.Cache, options Options, atoms atom.Options, rules podlabeler.Options) (err error) {
	if !options.EnableWebhooks {
		log.FromContext(ctx).Info("Webhooks are off: nothing is checked at admission, neither the replica limit nor an author's rights, " +
			"Atoms are not converted or migrated, and a write through v1 loses the fields that only v2 has")
		return mgr.AddReadyzCheck("alive", healthz.Ping)
	}
	podlabeler.SetupWebhook(mgr, rules)
	var checker *fit.Checker
	if options.runs(NoderequestController) {
		if checker, err = fit.NewChecker(ctx, mgr.GetCache(), pods); err != nil {
			return err
		}
	}
	if err := atom.SetupWebhooks(mgr, checker, atoms); err != nil {
		return fmt.Errorf("setting up Atom's webhooks: %w", err)
	}
	if err := setupMigration(ctx, mgr, options); err != nil {
		return fmt.Errorf("setting up the migrator: %w", err)
	}
	// Not the caches: filling them may need this replica to be ready and converting.
	return mgr.AddReadyzCheck("webhooks", mgr.GetWebhookServer().StartedChecker())
}
