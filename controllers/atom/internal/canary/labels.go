package canary

import (
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// identityKeys are given up first. Other labels more often ask for something, such as a sidecar or a cloud identity.
var identityKeys = []string{v2.NameLabel, "app.kubernetes.io/instance", "app", "app.kubernetes.io/name"}

// podLabels takes one label away for each selector that is not to match the canary's pods. That is the stable Deployment's, which
// is its autoscaler's too, and under a weighted route every Service's. Without one the Services must go on matching, and come first.
func podLabels(stable *appsv1.Deployment, services []labels.Selector, isWeighted bool) labels.Set {
	pod := labels.Set(maps.Clone(stable.Spec.Template.Labels))
	shunned, wanted := []labels.Selector{workload.Matcher(stable.Spec.Selector)}, services
	if isWeighted {
		shunned, wanted = append(shunned, services...), nil
	}
	for _, selector := range shunned {
		for _, key := range slices.Concat(identityKeys, slices.Sorted(maps.Keys(pod))) {
			fewer := maps.Clone(pod)
			delete(fewer, key)
			isLost := func(s labels.Selector) bool { return s.Matches(pod) && !s.Matches(fewer) }
			if isLost(selector) && !slices.ContainsFunc(wanted, isLost) {
				pod = fewer
			}
		}
	}
	return pod
}

// selectorsOf returns those of the Services. A live one can differ while it follows earlier pods.
func selectorsOf(desired []render.Child, live child.Objects, withLive bool) (selectors []labels.Selector) {
	var present []labels.Selector
	for _, c := range desired {
		if service, ok := c.Object.(*corev1.Service); ok {
			selectors = append(selectors, podSelector(service))
		}
		if service, ok := live[child.RefOf(c)].(*corev1.Service); ok && withLive {
			present = append(present, podSelector(service))
		}
	}
	return append(selectors, present...)
}

func podSelector(service *corev1.Service) labels.Selector {
	if len(service.Spec.Selector) == 0 || service.Spec.Type == corev1.ServiceTypeExternalName {
		return labels.Nothing()
	}
	return labels.SelectorFromValidatedSet(service.Spec.Selector)
}

// Shun keeps a live canary that is to get no more requests out of the desired Services.
// A Service that would newly select its pods keeps its selector meanwhile, if that still finds the stable ones.
func Shun(desired []render.Child, live child.Objects, canaryPod, stablePod labels.Set) {
	for _, c := range desired {
		service, ok := c.Object.(*corev1.Service)
		present, isLive := live[child.RefOf(c)].(*corev1.Service)
		if ok && isLive && podSelector(service).Matches(canaryPod) && !podSelector(present).Matches(canaryPod) && podSelector(present).Matches(stablePod) {
			service.Spec.Selector = present.Spec.Selector
		}
	}
}
