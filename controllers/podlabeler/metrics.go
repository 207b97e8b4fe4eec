package podlabeler

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/monitor"
	"github.com/atom-operator/atom-operator/controllers/podlabeler/plan"
)

var (
	rulesMetric        = monitor.DescribeStates("atom_operator_podlabelers", "PodLabelers")
	clusterRulesMetric = monitor.DescribeStates("atom_operator_clusterpodlabelers", "ClusterPodLabelers")
	conflictsMetric    = prometheus.NewDesc("atom_operator_podlabeler_conflicts", "PodLabelers and ClusterPodLabelers that lose a key to another rule.", nil, nil)
)

func (p *planner) serveMetrics(mgr ctrl.Manager) error {
	return monitor.Serve(mgr, func(ctx context.Context, series chan<- prometheus.Metric) error {
		all, err := p.labelersIn(ctx, metav1.NamespaceAll)
		if err != nil {
			return err
		}
		states, clusterStates, conflicts := monitor.NewStates(), monitor.NewStates(), 0.0
		count := func(states monitor.States, rule *plv1.PodLabeler) {
			states.Add(rule.Status.Conditions)
			if !rule.Spec.DryRun && meta.IsStatusConditionTrue(rule.Status.Conditions, plv1.ConflictCondition) {
				conflicts++
			}
		}
		for i := range all.namespaced {
			count(states, &all.namespaced[i])
		}
		for i := range all.cluster {
			count(clusterStates, plan.AsPodLabeler(&all.cluster[i]))
		}
		states.Send(rulesMetric, series)
		clusterStates.Send(clusterRulesMetric, series)
		series <- prometheus.MustNewConstMetric(conflictsMetric, prometheus.GaugeValue, conflicts)
		return nil
	}, rulesMetric, clusterRulesMetric, conflictsMetric)
}
