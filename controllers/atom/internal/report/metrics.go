package report

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/controllers/internal/monitor"
)

var (
	atomsMetric = monitor.DescribeStates("atom_operator_atoms", "Atoms")

	rollbacksMetric = promauto.With(metrics.Registry).NewCounter(prometheus.CounterOpts{
		Name: "atom_operator_rollbacks_total",
		Help: "Failed rollouts that were undone.",
	})
	repairsMetric = promauto.With(metrics.Registry).NewCounterVec(prometheus.CounterOpts{
		Name: "atom_operator_repairs_total",
		Help: "Children that were put right after someone edited or deleted them, by kind.",
	}, []string{"kind"})
)

// ServeMetrics adds Atom's metrics to the manager.
func ServeMetrics(mgr ctrl.Manager) error {
	// A counter that began at one would hide the first repair from rate().
	for _, kind := range render.Kinds {
		repairsMetric.WithLabelValues(kind.Kind)
	}
	return monitor.Serve(mgr, func(ctx context.Context, series chan<- prometheus.Metric) error {
		var atoms v2.AtomList
		if err := mgr.GetCache().List(ctx, &atoms, client.UnsafeDisableDeepCopy); err != nil {
			return err
		}
		states := monitor.NewStates()
		for i := range atoms.Items {
			states.Add(atoms.Items[i].Status.Conditions)
		}
		states.Send(atomsMetric, series)
		return nil
	}, atomsMetric)
}
