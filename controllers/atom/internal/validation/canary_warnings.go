package validation

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/canary"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// canaryWarnings points out what would lose requests, or give a canary another share than its steps say.
func canaryWarnings(atom *v2.Atom) (warnings []string) {
	asked := rollout.SpecOf(atom).Canary
	if asked == nil {
		return nil
	}
	twins, pod := canary.Of(atom, child.Render(atom, nil), nil), &atom.Spec.Deployment.Template.Spec
	containers := withSidecars(pod)
	hasProbe := len(pod.ReadinessGates) > 0 || slices.ContainsFunc(containers, func(c corev1.Container) bool { return c.ReadinessProbe != nil })
	hasDelay := slices.ContainsFunc(containers, func(c corev1.Container) bool { return c.Lifecycle != nil && c.Lifecycle.PreStop != nil })
	isByPods := !twins.IsWeighted()
	for _, warning := range []struct {
		applies bool
		text    string
	}{
		{!hasProbe, "no container has a readinessProbe, so the canary's pods count as ready before they can serve"},
		{!hasDelay, "no container has a preStop delay, so a pod stops before its requests do; add lifecycle: {preStop: {sleep: {seconds: 5}}}"},
		{asked.Check != nil && twins.Address == "", "no Service leads to a port of the pods, so the check's CANARY_ADDRESS is empty"},
		{atom.Spec.Deployment.Strategy.Type == appsv1.RecreateDeploymentStrategyType,
			"two revisions run side by side although the strategy is Recreate, and the app is still down while the stable pods are replaced"},
		{len(render.UnsharedClaims(atom, pod)) > 0, "the canary's pods mount a volume that only one node can"},
		{isByPods && scalesByMemory(atom.Spec.Autoscaling), "without an HTTPRoute the autoscaler counts the canary's memory too, and may add pods for it"},
		{!isByPods && atom.Spec.Autoscaling != nil && slices.ContainsFunc(asked.Steps, func(step v2.CanaryStep) bool { return step.Weight > 50 }),
			"at a weight over 50 the autoscaler may shrink the stable Deployment, which gets all requests back at the end; keep such a step short"},
	} {
		if warning.applies {
			warnings = append(warnings, fmt.Sprintf("%s: %s", canaryPath, warning.text))
		}
	}
	if i := slices.IndexFunc(asked.Steps, func(step v2.CanaryStep) bool { return step.Weight == 0 || step.Weight > canary.MaxPodShare }); i >= 0 && isByPods {
		warnings = append(warnings, fmt.Sprintf("%s: without an HTTPRoute a canary has at least one pod, and at most %d%% of the pods",
			canaryPath.Child("steps").Index(i).Child("weight"), canary.MaxPodShare))
	}
	return warnings
}

func scalesByMemory(scaling *v2.Autoscaling) bool {
	return scaling != nil && slices.ContainsFunc(render.Metrics(scaling), func(metric autoscalingv2.MetricSpec) bool {
		return metric.Resource != nil && metric.Resource.Name == corev1.ResourceMemory ||
			metric.ContainerResource != nil && metric.ContainerResource.Name == corev1.ResourceMemory
	})
}

// RequestWarnings points out a new promotion or abort that names no present step. On creation, old is the zero Atom.
func RequestWarnings(atom, old *v2.Atom) (warnings []string) {
	id := ptr.Deref(old.Status.Rollout, v2.RolloutStatus{}).StepID
	for _, key := range []string{v2.PromoteAnnotation, v2.AbortAnnotation} {
		switch value := atom.Annotations[key]; {
		case value == "" || value == old.Annotations[key] || old.UID == "":
		case id == "":
			warnings = append(warnings, fmt.Sprintf("%s: does nothing, since no canary is at a step", annotationsPath.Key(key)))
		case value != id && (key != v2.PromoteAnnotation || value != id+v2.PromoteFullSuffix):
			warnings = append(warnings, fmt.Sprintf("%s: does nothing unless it is status.rollout.stepID, which is now %q", annotationsPath.Key(key), id))
		}
	}
	return warnings
}
