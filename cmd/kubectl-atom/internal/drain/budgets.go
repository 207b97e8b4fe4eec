package drain

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"
)

// coverage is a budget and the evicted pods that it selects.
type coverage struct {
	*Budget
	evictions []*eviction
	// ready and unready are those of the evictions about which the eviction API asks the budget.
	ready, unready []*eviction
}

// BudgetsToRead returns those whose pods are needed.
func BudgetsToRead(cluster *Cluster) (budgets []*Budget) {
	for budget, c := range coverages(evictionsIn(cluster)) {
		if c.needsPods() {
			budgets = append(budgets, budget)
		}
	}
	return budgets
}

// needsPods is false if the status settles it, by allowing the only eviction. After one, the controller counts afresh.
func (c *coverage) needsPods() bool {
	return len(c.ready)+len(c.unready) > int(min(c.Status.DisruptionsAllowed, 1))
}

func (e *eviction) budgets() []*Budget {
	return slices.DeleteFunc(slices.Clone(e.namespace.Budgets), func(b *Budget) bool { return !selectorOf(b.Spec.Selector).Matches(labels.Set(e.Labels)) })
}

func (e *eviction) ignoresBudgets() bool {
	return isFinished(e.Pod) || isTerminating(e.Pod) || e.Status.Phase == corev1.PodPending
}

func coverages(evictions []*eviction) map[*Budget]*coverage {
	all := map[*Budget]*coverage{}
	for _, e := range evictions {
		budgets := e.budgets()
		for _, budget := range budgets {
			if all[budget] == nil {
				all[budget] = &coverage{Budget: budget}
			}
			c := all[budget]
			switch c.evictions = append(c.evictions, e); {
			case e.ignoresBudgets() || len(budgets) > 1:
			case isHealthy(e.Pod):
				c.ready = append(c.ready, e)
			case ptr.Deref(budget.Spec.UnhealthyPodEvictionPolicy, "") != policyv1.AlwaysAllow:
				c.unready = append(c.unready, e)
			}
		}
	}
	return all
}

func judgeBudgets(evictions []*eviction, isStranded func(*corev1.Pod) bool) (findings []Finding) {
	for _, e := range evictions {
		if !e.ignoresBudgets() {
			findings = append(findings, overlaps(e)...)
		}
	}
	for budget, c := range coverages(evictions) {
		asked := slices.Concat(c.ready, c.unready)
		if len(asked) == 0 {
			continue
		}
		if problem := c.judge(isStranded); problem != nil {
			problem.Budget = nameOf(budget)
			for _, e := range asked {
				findings = append(findings, problem.about(e.Pod))
			}
		}
	}
	return findings
}

func overlaps(e *eviction) (findings []Finding) {
	var names []string
	for _, budget := range e.budgets() {
		names = append(names, nameOf(budget))
	}
	if len(names) < 2 {
		return nil
	}
	for _, name := range names {
		f := finding(No, TopicBudget, "Narrow their selectors, or delete all but one.",
			"A pod under more than one budget can never be evicted: %s.", strings.Join(names, ", ")).about(e.Pod)
		f.Budget = name
		findings = append(findings, f)
	}
	return findings
}

func (c *coverage) judge(isStranded func(*corev1.Pod) bool) *Finding {
	relax := "Relax the budget."
	if c.Spec.MinAvailable != nil {
		relax = "Add a replica, or relax the budget."
	}
	problem := func(verdict Verdict, advice, format string, args ...any) *Finding {
		return new(finding(verdict, TopicBudget, advice, format, args...))
	}
	healthy, desired := c.leastHealthy(), c.Status.DesiredHealthy
	allowed := meta.FindStatusCondition(c.Status.Conditions, policyv1.DisruptionAllowedCondition)
	switch best := c.mostHealthy(isStranded); {
	case allowed != nil && allowed.Reason == policyv1.SyncFailedReason:
		verdict := No
		if len(c.ready) < len(c.evictions) {
			// The pod that it fails on may be one that can go.
			verdict = CannotTell
		}
		return problem(verdict, "Use a whole number for minAvailable, or narrow the selector.", "It allows nothing, since its pods cannot be counted: %s.", allowed.Message)
	case c.Status.ObservedGeneration < c.Generation:
		return problem(CannotTell, askAgain, "Its status is not up to date.")
	case c.Status.ExpectedPods == 0 && len(c.ready) == len(c.evictions):
		return problem(No, "Use a whole number for minAvailable, or delete the budget.", "It expects no pods, and so allows no eviction.")
	case c.Status.ExpectedPods > 0 && c.letsAllGo(healthy, c.lost(maybe), true) && !c.mayDeadlock(healthy):
		return nil
	case !c.letsAllGo(best, 0, false):
		return problem(No, c.adviceOnHealth(best, relax), "It needs %d healthy and has %d, and waiting would not help.", desired, healthy)
	case !c.letsAllGo(best, c.lost(never), false):
		return problem(No, "See to it that they do, or relax the budget and accept their loss.",
			"It needs %d healthy and has %d, and %d of the evicted would not come back.", desired, healthy, c.lost(never))
	case c.letsAllGo(healthy, 0, false):
		return problem(CannotTell, relax, "It needs %d healthy and has %d, so it depends on which of the evicted come back, and when.", desired, healthy)
	default:
		return problem(CannotTell, "Ask again when they are.", "It needs %d healthy and has %d, so it waits for pods that are not Ready yet.", desired, healthy)
	}
}

func (c *coverage) adviceOnHealth(best int32, otherwise string) string {
	switch {
	case len(c.ready) == 0:
		return "Mend its pods, or set unhealthyPodEvictionPolicy: AlwaysAllow."
	case best < c.Status.ExpectedPods && c.Status.ExpectedPods > c.Status.DesiredHealthy:
		return "Mend its pods that are not Ready, or relax the budget."
	default:
		return otherwise
	}
}

// lost counts the ready pods whose place in the budget is at most so likely to be filled again.
func (c *coverage) lost(atMost likelihood) int32 {
	selector := selectorOf(c.Spec.Selector)
	return count(c.ready, func(e *eviction) bool {
		if e.replacement == nil {
			return e.returns <= atMost
		}
		return min(e.returns, e.replacement.isSelectedBy(selector)) <= atMost
	})
}

// mayDeadlock reports whether every healthy pod may go first, and then wait in an ordered StatefulSet for an unready one that can no longer go.
func (c *coverage) mayDeadlock(healthy int32) bool {
	waiting := count(c.ready, func(e *eviction) bool {
		return isOrdered(e.controller) && slices.ContainsFunc(c.unready, func(other *eviction) bool { return other.controller == e.controller })
	})
	return waiting > 0 && c.Status.DesiredHealthy == 0 && healthy <= waiting+c.lost(maybe)
}

// letsAllGo reports whether the last eviction is allowed, if the pods that are lost go first, or else last.
func (c *coverage) letsAllGo(healthy, lost int32, lostGoFirst bool) bool {
	beforeReady, beforeUnready := max(lost-1, 0), int32(0)
	if lostGoFirst {
		beforeUnready = lost
		if int(lost) < len(c.ready) {
			beforeReady = lost
		}
	}
	return (len(c.ready) == 0 || healthy-beforeReady > c.Status.DesiredHealthy) && (len(c.unready) == 0 || c.letsUnreadyGo(healthy-beforeUnready))
}

// letsUnreadyGo follows the policy IfHealthyBudget. Even a budget that needs no healthy pod lets none go while it has none.
func (c *coverage) letsUnreadyGo(healthy int32) bool {
	return healthy >= max(c.Status.DesiredHealthy, 1)
}
