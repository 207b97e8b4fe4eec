package podlabeler

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/podlabeler/plan"
)

// labelers are the objects that may bear on a namespace. They are the cache's own, and must not be changed.
type labelers struct {
	namespaced []plv1.PodLabeler
	cluster    []plv1.ClusterPodLabeler
}

func (l labelers) isEmpty() bool { return len(l.namespaced)+len(l.cluster) == 0 }

func (p *planner) labelersIn(ctx context.Context, namespace string) (labelers, error) {
	var namespaced plv1.PodLabelerList
	var cluster plv1.ClusterPodLabelerList
	err := p.cache.List(ctx, &namespaced, client.InNamespace(namespace), client.UnsafeDisableDeepCopy)
	if err == nil && p.ClusterRules {
		err = p.cache.List(ctx, &cluster, client.UnsafeDisableDeepCopy)
	}
	if err != nil {
		return labelers{}, fmt.Errorf("listing the rules: %w", err)
	}
	return labelers{namespaced.Items, cluster.Items}, nil
}

// rulesOf returns the valid rules in order of precedence, with the dry runs frozen.
func (p *planner) rulesOf(all labelers) (rules []plan.Rule) {
	add := func(rule plan.Rule, err error) {
		if err == nil && rule.DeletionTimestamp == nil {
			rule.Frozen = rule.Spec.DryRun
			rules = append(rules, rule)
		}
	}
	for i := range all.namespaced {
		add(plan.Compile(&all.namespaced[i]))
	}
	for i := range all.cluster {
		add(plan.CompileCluster(&all.cluster[i], p.reservedNamespaces()))
	}
	slices.SortFunc(rules, plan.ComparePrecedence)
	return rules
}

// reservedNamespaces are those that a ClusterPodLabeler leaves out unless it names them.
func (o Options) reservedNamespaces() []string {
	return slices.Compact([]string{metav1.NamespaceSystem, cmp.Or(o.Namespace, metav1.NamespaceSystem)})
}
