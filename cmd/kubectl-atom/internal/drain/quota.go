package drain

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	resourcehelper "k8s.io/component-helpers/resource"
)

// overQuota doubts the replacements that need an evicted pod's share of a quota: another pod may take that, or the quota be over its limit.
func overQuota(evictions []*eviction) (findings []Finding) {
	byNamespace := map[*Namespace][]*eviction{}
	for _, e := range evictions {
		if e.replacement != nil {
			byNamespace[e.namespace] = append(byNamespace[e.namespace], e)
		}
	}
	for namespace, replaced := range byNamespace {
		for _, quota := range namespace.Quotas.Items {
			for _, key := range slices.Sorted(maps.Keys(quota.Status.Hard)) {
				findings = append(findings, overLimit(&quota, key, replaced)...)
			}
		}
	}
	return findings
}

func overLimit(quota *corev1.ResourceQuota, key corev1.ResourceName, evictions []*eviction) (findings []Finding) {
	c := chargeOf(key)
	hard, used := amountOf(c.resource, quota.Status.Hard[key]), amountOf(c.resource, quota.Status.Used[key])
	if isScoped := len(quota.Spec.Scopes) > 0 || quota.Spec.ScopeSelector != nil; isScoped && used == 0 {
		// None of the pods is in its scope.
		return nil
	}
	var growth int64
	for _, e := range evictions {
		growth += max(0, c.of(e.replacement.template)-c.of(&e.Spec))
	}
	for _, e := range evictions {
		var problem *Finding
		switch needs := growth + c.of(&e.Spec); {
		case c.isUnsetIn(e.replacement.template):
			problem = doubt("Set it in the template, or give the namespace a LimitRange.", "The ResourceQuota %s refuses pods that do not set %s.", quota.Name, key)
		case needs > 0 && used+needs > hard:
			problem = doubt("Raise the quota for the drain.", "The ResourceQuota %s has no %s to spare for the replacement.", quota.Name, key)
		default:
			continue
		}
		e.returns, findings = min(e.returns, maybe), append(findings, problem.about(e.Pod))
	}
	return findings
}

// charge is what a key of a quota counts.
type charge struct {
	resource corev1.ResourceName
	isLimit  bool
}

func chargeOf(key corev1.ResourceName) charge {
	name, isLimit := strings.CutPrefix(string(key), "limits.")
	return charge{corev1.ResourceName(strings.TrimPrefix(strings.TrimPrefix(name, corev1.DefaultResourceRequestsPrefix), "count/")), isLimit}
}

func (c charge) of(spec *corev1.PodSpec) int64 {
	if c.isLimit {
		return amountsOf(resourcehelper.PodLimits(&corev1.Pod{Spec: *spec}, resourcehelper.PodResourcesOptions{}))[c.resource]
	}
	return requestsOf(spec)[c.resource]
}

// isUnsetIn reports whether a container lacks CPU or memory, which a quota that counts them demands.
func (c charge) isUnsetIn(spec *corev1.PodSpec) bool {
	if c.resource != corev1.ResourceCPU && c.resource != corev1.ResourceMemory || spec.Resources != nil {
		return false
	}
	return slices.ContainsFunc(containersOf(spec), func(container *corev1.Container) bool {
		_, isSet := container.Resources.Requests[c.resource]
		if c.isLimit {
			_, isSet = container.Resources.Limits[c.resource]
		}
		return !isSet
	})
}
