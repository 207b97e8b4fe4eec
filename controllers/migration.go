package controllers

import (
	"context"

	olmv2 "github.com/operator-framework/api/pkg/operators/v2"
	olmconditions "github.com/operator-framework/operator-lib/conditions"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/migration"
)

// +kubebuilder:rbac:groups=apiextensions.k8s.io,resources=customresourcedefinitions,resourceNames=atoms.apps.atom,verbs=list;watch
// +kubebuilder:rbac:groups=apiextensions.k8s.io,resources=customresourcedefinitions/status,resourceNames=atoms.apps.atom,verbs=patch

func setupMigration(ctx context.Context, mgr ctrl.Manager, options Options) error {
	migrating := migration.Options{
		CRD:          atomCRD,
		Version:      v2.GroupVersion.Version,
		NeedsWebhook: true,
		Rate:         options.MigrationRate,
		Workers:      options.MaxConcurrentReconciles,
		Delay:        options.MigrationDelay,
		Clock:        options.Clock,
	}
	if options.OLM {
		live, err := client.New(mgr.GetConfig(), client.Options{HTTPClient: mgr.GetHTTPClient(), Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper()})
		if err != nil {
			return err
		}
		migrating.Upgradeable, err = olmconditions.InClusterFactory{Client: live}.NewCondition(olmv2.ConditionType(olmv2.Upgradeable))
		if err != nil {
			log.FromContext(ctx).Info("Not under OLM v0, so a migration holds up no upgrade", "reason", err.Error())
		}
	}
	return migration.SetupController(mgr, migrating)
}
