package podlabeler

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
	"github.com/atom-operator/atom-operator/controllers/podlabeler/plan"
)

// planner gathers what a plan needs. Both controllers plan through it, so the
// status describes what is really done.
type planner struct {
	Options
	// readsNodes and readsNamespaces are false under namespaced Roles.
	readsNodes, readsNamespaces bool

	clock     clock.PassiveClock
	cache     client.Reader
	pods      *podcache.Cache
	selectors *selectorReader
	history   *history
}

// labelers returns a namespace's PodLabelers, which must not be changed.
func (p *planner) labelers(ctx context.Context, namespace string) ([]plv1.PodLabeler, error) {
	var list plv1.PodLabelerList
	if err := p.cache.List(ctx, &list, client.InNamespace(namespace), client.UnsafeDisableDeepCopy); err != nil {
		return nil, fmt.Errorf("listing PodLabelers: %w", err)
	}
	return list.Items, nil
}

func (p *planner) hasRules(ctx context.Context, namespace string) bool {
	labelers, err := p.labelers(ctx, namespace)
	return err != nil || len(labelers) > 0
}

// rulesOf returns the valid rules, oldest first. Of the dry runs, only the one
// on trial, if any, is in force.
func rulesOf(labelers []plv1.PodLabeler, onTrial string) []plan.Rule {
	var rules []plan.Rule
	for i := range labelers {
		labeler := &labelers[i]
		if rule, err := plan.Compile(labeler); err == nil && labeler.DeletionTimestamp == nil {
			rule.Frozen = labeler.Spec.DryRun && labeler.Name != onTrial
			rules = append(rules, rule)
		}
	}
	slices.SortFunc(rules, plan.CompareAge)
	return rules
}

// plan decides about one pod, and holds back what would orphan it. If it cannot
// tell what would, it returns both the error and a plan with everything held.
func (p *planner) plan(ctx context.Context, pod *podcache.Pod, rules []plan.Rule, purpose purpose) (*plan.Plan, error) {
	sources, err := p.sources(ctx, pod)
	if err != nil {
		return nil, err
	}
	planned := plan.New(pod, rules, sources)
	if len(planned.Changes()) == 0 {
		return planned, nil
	}
	controllers, err := p.selectors.controllersOf(ctx, pod, purpose)
	if err != nil {
		planned.Hold(plan.Hold{Reason: plv1.ReasonPatchFailed, Message: conditions.Line(err.Error(), maxSkipMessage)})
		return planned, err
	}
	planned.HoldUnsafe(controllers)
	return planned, nil
}

func (p *planner) sources(ctx context.Context, pod *podcache.Pod) (plan.Sources, error) {
	var node corev1.Node
	var namespace corev1.Namespace
	if p.readsNodes && pod.Node != "" {
		if err := p.cache.Get(ctx, client.ObjectKey{Name: pod.Node}, &node, client.UnsafeDisableDeepCopy); client.IgnoreNotFound(err) != nil {
			return plan.Sources{}, err
		}
	}
	if p.readsNamespaces {
		if err := p.cache.Get(ctx, client.ObjectKey{Name: pod.Namespace}, &namespace, client.UnsafeDisableDeepCopy); client.IgnoreNotFound(err) != nil {
			return plan.Sources{}, err
		}
	}
	sources := plan.Sources{Node: map[string]string{}, Namespace: namespace.Labels}
	for _, key := range p.AllowedNodeLabels {
		if value, found := node.Labels[key]; found {
			sources.Node[key] = value
		}
	}
	return sources, nil
}

// unavailableSource says what the rule asks to copy and cannot, or is empty.
func (p *planner) unavailableSource(ctx context.Context, labeler *plv1.PodLabeler) string {
	spec := &labeler.Spec
	const remedy = "; grant it list and watch on them, and restart it"
	switch errs := plan.ValidateNodeKeys(spec, p.AllowedNodeLabels); {
	case len(errs) > 0:
		return errs[0].Error()
	case len(spec.FromNodeLabels) > 0 && !p.readsNodes:
		return "spec.fromNodeLabels: the operator may not read nodes" + remedy
	case len(spec.FromNamespaceLabels) > 0 && !p.readsNamespaces:
		return "spec.fromNamespaceLabels: the operator may not read namespaces" + remedy
	}
	// Nodes differ, but a key that the one namespace lacks is more likely a typo.
	sources, err := p.sources(ctx, &podcache.Pod{Namespace: labeler.Namespace})
	for i, key := range spec.FromNamespaceLabels {
		if _, found := sources.Namespace[key]; !found && err == nil {
			return fmt.Sprintf("spec.fromNamespaceLabels[%d]: the namespace has no label %q", i, key)
		}
	}
	return ""
}
