// Package atom runs Atoms: it admits them, converts them, writes their children
// and reports on them. docs/architecture.md has a map of the packages below it.
package atom

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/util/flowcontrol"
	"k8s.io/utils/clock"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"

	"github.com/atom-operator/atom-operator/controllers/atom/fit"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/apply"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/conversion"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/observe"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/report"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/upgrade"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/webhook"
	"github.com/atom-operator/atom-operator/controllers/atom/ownership"
	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
	"github.com/atom-operator/atom-operator/controllers/internal/scope"
)

// +kubebuilder:rbac:groups=apps.atom,resources=atoms,verbs=get;list;watch
// +kubebuilder:rbac:groups=apps.atom,resources=atoms/status,verbs=patch
// +kubebuilder:rbac:groups=apps.atom,resources=atoms/finalizers,verbs=update
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch

// Options are an administrator's limits on Atoms.
type Options struct {
	Scope       scope.Scope
	MaxReplicas int32
	// Clock is nil for the real one.
	Clock clock.PassiveClock
	// Version is the operator's, for clients that ask.
	Version string
	// Upgrade is from SetupUpgrade, or nil.
	Upgrade *Upgrade
}

// Upgrade keeps Atoms from using fields that some of the operator's pods do not know.
type Upgrade = upgrade.Window

// SetupUpgrade returns nil unless pods of an earlier release run in the namespace, or did a moment ago.
func SetupUpgrade(ctx context.Context, mgr ctrl.Manager, namespace string, earlierPods labels.Selector, delay time.Duration) (*Upgrade, error) {
	window, err := upgrade.Open(ctx, mgr.GetAPIReader(), mgr.GetClient(), upgrade.Options{Namespace: namespace, EarlierPods: earlierPods, Delay: delay})
	if window == nil {
		return nil, err
	}
	return window, mgr.Add(window)
}

// CacheOptions narrows the cache to Atoms' children, and to the parts of them
// and of Atoms that the controller reads.
func CacheOptions() (map[client.Object]cache.ByObject, error) {
	return observe.CacheOptions()
}

// SetupController adds the Atom controller to the manager.
func SetupController(ctx context.Context, mgr ctrl.Manager, pods *podcache.Cache, options Options) error {
	observer, err := observe.New(ctx, mgr, pods, options.Scope, options.Upgrade)
	if err != nil {
		return err
	}
	if err := report.ServeMetrics(mgr); err != nil {
		return err
	}
	clock := cmp.Or[clock.PassiveClock](options.Clock, clock.RealClock{})
	return observer.Watch(ctrl.NewControllerManagedBy(mgr).Named("atom")).
		WithOptions(controller.Options{RateLimiter: backoff.NewLimiter(backoff.Errors, clock)}).
		Complete(&reconciler{
			observer: observer,
			applier:  apply.Applier{Client: mgr.GetClient(), APIServer: mgr.GetAPIReader(), Clock: clock},
			reporter: report.NewReporter(mgr.GetClient(), mgr.GetAPIReader(), mgr.GetEventRecorder(ownership.Manager), clock),
			clock:    clock,
			rechecks: flowcontrol.NewTokenBucketRateLimiter(rechecksPerSecond, 1),
		})
}

// SetupWebhooks adds Atom's conversion and admission webhooks to the manager.
func SetupWebhooks(mgr ctrl.Manager, checker *fit.Checker, options Options) error {
	mgr.GetWebhookServer().Register("/convert", http.HandlerFunc(conversion.Serve))
	return webhook.Register(mgr, webhook.Options{
		Scope: options.Scope, MaxReplicas: options.MaxReplicas, Fit: checker, Upgrade: options.Upgrade, Version: options.Version,
	})
}
