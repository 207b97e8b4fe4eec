// Package migration rewrites the objects of a CRD in its storage version, so that
// the older versions can be dropped from status.storedVersions.
package migration

import (
	"cmp"
	"time"

	olmconditions "github.com/operator-framework/operator-lib/conditions"
	"golang.org/x/time/rate"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/utils/clock"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/controller"

	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
)

// Options say what to migrate, and how fast.
type Options struct {
	// CRD names the CustomResourceDefinition.
	CRD string
	// Version is the storage version that this build was made for. With any other,
	// the CRD is another release's, and so is the migration.
	Version string
	// NeedsWebhook is true if rewriting without the conversion webhook would lose fields.
	NeedsWebhook bool

	// Rate is the most objects to rewrite in a second. Zero means no limit.
	Rate    int
	Workers int
	// Delay is how long every API server may take to start encoding a new storage version.
	Delay time.Duration
	// Clock is nil for the real one.
	Clock clock.PassiveClock

	// Upgradeable is OLM's condition of that name, or nil outside OLM v0.
	Upgradeable olmconditions.Condition
}

// CacheOptions narrows the cache of CRDs to the one, without its schemas.
func CacheOptions(crd string) cache.ByObject {
	return cache.ByObject{
		Field: fields.OneTermEqualSelector("metadata.name", crd),
		Transform: func(cached any) (any, error) {
			if crd, ok := cached.(*apiextensionsv1.CustomResourceDefinition); ok {
				crd.Annotations, crd.ManagedFields = nil, nil
				for i := range crd.Spec.Versions {
					crd.Spec.Versions[i].Schema = nil
				}
			}
			return cached, nil
		},
	}
}

// SetupController adds the migrator to a manager whose cache has CacheOptions.
func SetupController(mgr ctrl.Manager, options Options) error {
	limit, pageSize := rate.Inf, maxPageSize
	if options.Rate > 0 {
		limit, pageSize = rate.Limit(options.Rate), min(options.Rate*secondsPerPage, maxPageSize)
	}
	clock := cmp.Or[clock.PassiveClock](options.Clock, clock.RealClock{})
	return ctrl.NewControllerManagedBy(mgr).
		Named("migration").
		For(&apiextensionsv1.CustomResourceDefinition{}).
		WithOptions(controller.Options{MaxConcurrentReconciles: 1, RateLimiter: backoff.NewLimiter(backoff.Errors, clock)}).
		Complete(&migrator{
			Options:  options,
			client:   mgr.GetClient(),
			clock:    clock,
			rewriter: rewriter{mgr.GetAPIReader(), mgr.GetClient(), rate.NewLimiter(limit, 1), options.Workers, int64(pageSize)},
			reporter: reporter{recorder: mgr.GetEventRecorder("atom-operator"), upgradeable: options.Upgradeable},
		})
}
