package podlabeler

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
	"github.com/atom-operator/atom-operator/controllers/podlabeler/plan"
)

// No event says that a controller or a Service has gone, so what they hold back is looked at again.
const (
	heldPollInterval = time.Minute
	// servicePollInterval is shorter since that takes one list, and someone may be moving traffic.
	servicePollInterval = 10 * time.Second
)

var pollIntervals = map[string]time.Duration{
	plv1.ReasonWouldOrphan:     heldPollInterval,
	plv1.ReasonWouldAdopt:      heldPollInterval,
	plv1.ReasonWouldDisconnect: servicePollInterval,
}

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

// purpose is what a plan is made for, which says how fresh its selectors must be.
type purpose int

const (
	// toPatch makes the changes.
	toPatch purpose = iota
	// toCheck finds out whether there is anything to patch.
	toCheck
	// toReport also holds the changes that failed and are due for another try.
	toReport
)

// decision is a plan with everything held that must not be changed now.
type decision struct {
	*plan.Plan
	// retry is how long until a held change is worth another look, or zero.
	retry time.Duration
}

// decide plans for one pod. If the selectors cannot be read it returns both the
// error and a plan with everything held; if they may not be read yet, a tooSoon alone.
func (p *planner) decide(ctx context.Context, pod *podcache.Pod, rules []plan.Rule, purpose purpose) (decision, error) {
	sources, err := p.sources(ctx, pod)
	if err != nil {
		return decision{}, err
	}
	planned := plan.New(pod, rules, sources)
	if len(planned.Changes()) == 0 {
		return decision{Plan: planned}, nil
	}
	selectors, err := p.selectors.concerning(ctx, pod, planned.CouldLeaveService(), purpose)
	if _, wait := errors.AsType[tooSoon](err); wait {
		return decision{}, err
	} else if err != nil {
		planned.Hold(patchFailed(err))
		return decision{Plan: planned}, err
	}
	planned.HoldUnsafeFor(selectors)
	retry := backoff.Soonest(p.history.holdContested(pod, planned), p.history.holdFailed(pod, planned, purpose == toReport))
	// What is left of a safe set of changes may not be safe.
	planned.HoldUnsafeFor(selectors)
	for _, why := range planned.Held() {
		retry = backoff.Soonest(retry, pollIntervals[why.Reason])
	}
	return decision{planned, retry}, nil
}

func patchFailed(err error) plan.Hold {
	return plan.Hold{Reason: plv1.ReasonPatchFailed, Message: conditions.Line(err.Error(), maxSkipMessage)}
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
