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

	canaryStepMetric   = describeCanary("atom_operator_canary_step", "The step that a canary is at, counted from 1.")
	canaryWeightMetric = describeCanary("atom_operator_canary_weight_ratio", "The share of the requests, or of the ready pods, that a canary has.")

	canariesMetric = promauto.With(metrics.Registry).NewCounterVec(prometheus.CounterOpts{
		Name: "atom_operator_canaries_total",
		Help: "Canaries that have ended, by result (promoted or aborted).",
	}, []string{"result"})
	beforeFailuresMetric = promauto.With(metrics.Registry).NewCounter(prometheus.CounterOpts{
		Name: "atom_operator_before_failures_total",
		Help: "Revisions whose spec.rollout.before failed.",
	})
	rollbacksMetric = promauto.With(metrics.Registry).NewCounter(prometheus.CounterOpts{
		Name: "atom_operator_rollbacks_total",
		Help: "Failed rollouts that were undone.",
	})
	repairsMetric = promauto.With(metrics.Registry).NewCounterVec(prometheus.CounterOpts{
		Name: "atom_operator_repairs_total",
		Help: "Children that were put right after someone edited or deleted them, by kind.",
	}, []string{"kind"})
)

const promoted, aborted = "promoted", "aborted"

// describeCanary avoids the label "namespace", which Prometheus gives the operator's own.
func describeCanary(name, help string) *prometheus.Desc {
	return prometheus.NewDesc(name, help, []string{"atom_namespace", "atom"}, nil)
}

// maxCanaries bounds the series.
const maxCanaries = 500

func sendCanaries(atoms []v2.Atom, series chan<- prometheus.Metric) {
	var sent int
	for i := range atoms {
		if atom, shown := &atoms[i], atoms[i].Status.Rollout; shown != nil && shown.Step > 0 && shown.Phase != v2.RolloutFailed && sent < maxCanaries {
			series <- prometheus.MustNewConstMetric(canaryStepMetric, prometheus.GaugeValue, float64(shown.Step), atom.Namespace, atom.Name)
			series <- prometheus.MustNewConstMetric(canaryWeightMetric, prometheus.GaugeValue, float64(shown.Weight)/100, atom.Namespace, atom.Name)
			sent++
		}
	}
}

// ServeMetrics adds Atom's metrics to the manager.
func ServeMetrics(mgr ctrl.Manager) error {
	// A counter that began at one would hide the first repair from rate().
	for _, kind := range render.Kinds {
		repairsMetric.WithLabelValues(kind.Kind)
	}
	canariesMetric.WithLabelValues(promoted)
	canariesMetric.WithLabelValues(aborted)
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
		sendCanaries(atoms.Items, series)
		return nil
	}, atomsMetric, canaryStepMetric, canaryWeightMetric)
}
