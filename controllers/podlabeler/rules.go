package podlabeler

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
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

// ruleSet is what a namespace's pods are planned with.
type ruleSet struct {
	// valid are in order of precedence, with the dry runs frozen.
	valid []plan.Rule
	// changed is when they, or a source of labels, last did.
	changed time.Time
	// spansNamespaces is true if there is a ClusterPodLabeler, and the operator works in the whole cluster.
	spansNamespaces bool
}

func (p *planner) rulesOf(all labelers, namespace string) ruleSet {
	rules := ruleSet{changed: p.selectors.lastInvalidated(namespace), spansNamespaces: len(all.cluster) > 0 && len(p.Scope.Namespaces) == 0}
	add := func(rule plan.Rule, err error) {
		if err == nil && rule.DeletionTimestamp == nil {
			rule.Frozen = rule.Spec.DryRun
			rules.valid = append(rules.valid, rule)
		}
	}
	for i := range all.namespaced {
		add(plan.Compile(&all.namespaced[i]))
	}
	for i := range all.cluster {
		add(p.compileCluster(&all.cluster[i]))
	}
	slices.SortFunc(rules.valid, plan.ComparePrecedence)
	return rules
}

// rulesFor keeps what ClusterPodLabelers have written if they cannot be read, since they may well exist.
func (p *planner) rulesFor(pod *podcache.Pod, rules ruleSet) []plan.Rule {
	if p.ClusterRules {
		return rules.valid
	}
	return append(plan.FrozenClusterRules(pod), rules.valid...)
}

const rememberedRules = 1024

type compilation struct {
	version  string
	rule     plan.Rule
	mistakes error
}

// compileCluster remembers its work, which every pod in the cluster would otherwise repeat.
func (p *planner) compileCluster(labeler *plv1.ClusterPodLabeler) (plan.Rule, error) {
	found, _ := p.compiled.Get(labeler.UID)
	last, _ := found.(compilation)
	if last.version != labeler.ResourceVersion {
		last.version = labeler.ResourceVersion
		last.rule, last.mistakes = plan.CompileCluster(labeler, p.reservedNamespaces())
		p.compiled.Add(labeler.UID, last)
	}
	return last.rule, last.mistakes
}

// reservedNamespaces are those that a ClusterPodLabeler leaves out unless it names them.
func (o Options) reservedNamespaces() []string {
	return slices.Compact([]string{metav1.NamespaceSystem, cmp.Or(o.Namespace, metav1.NamespaceSystem)})
}
