package drain

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// constraintsIn returns the part of a spec that limits its nodes and that cannot change on a running pod.
func constraintsIn(spec *corev1.PodSpec) *corev1.PodSpec {
	part := &corev1.PodSpec{
		NodeSelector: spec.NodeSelector, Affinity: spec.Affinity, TopologySpreadConstraints: spec.TopologySpreadConstraints,
		SchedulerName: spec.SchedulerName, RuntimeClassName: spec.RuntimeClassName, ResourceClaims: spec.ResourceClaims,
		Containers: []corev1.Container{{Ports: hostPortsOf(spec)}},
	}
	for _, claim := range claimsOf(spec) {
		part.Volumes = append(part.Volumes, corev1.Volume{Name: claim})
	}
	return part
}

// unmodelledIn names a constraint that is not modelled, if the pod has one. Each only takes nodes away, so a no stands.
func unmodelledIn(spec *corev1.PodSpec, claims map[string]*Claim) string {
	isHard := func(spread corev1.TopologySpreadConstraint) bool {
		return spread.WhenUnsatisfiable == corev1.DoNotSchedule
	}
	switch {
	case spec.Affinity != nil && spec.Affinity.PodAffinity != nil && len(spec.Affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution) > 0:
		return "required pod affinity"
	case slices.ContainsFunc(spec.TopologySpreadConstraints, isHard):
		return "a topology spread constraint with DoNotSchedule"
	case len(spec.ResourceClaims) > 0:
		return "a resource claim"
	case len(spec.SchedulingGates) > 0:
		return "a scheduling gate"
	case spec.SchedulingGroup != nil:
		return "a scheduling group"
	default:
		return unmodelledVolume(spec, claims)
	}
}

// otherRulesFor names what may put a pod where the model sees no room, so that not even a no stands.
func otherRulesFor(pod *corev1.Pod) string {
	switch {
	case cmp.Or(pod.Spec.SchedulerName, corev1.DefaultSchedulerName) != corev1.DefaultSchedulerName:
		return "the scheduler " + pod.Spec.SchedulerName
	case pod.Status.ExtendedResourceClaimStatus != nil:
		return "an extended resource from a DeviceClass"
	default:
		return ""
	}
}
