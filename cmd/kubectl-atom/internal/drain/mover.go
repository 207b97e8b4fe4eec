package drain

import (
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	resourcehelper "k8s.io/component-helpers/resource"
)

// mover is a pod that will look for a node: a replacement, or one that is pending already.
type mover struct {
	tenant
	// pod is the one that is replaced, or the pending one.
	pod *corev1.Pod
	// least and most bound its requests. What a pod has beyond its template may come from admission, which would add it again, or from an edit.
	least, most amounts
	// sureTolerations are those of the pod's that it has for certain.
	sureTolerations []corev1.Toleration
	// template has its defaults, and is the pod's own spec if that is pending.
	template *corev1.PodSpec
	volumes  []*corev1.PersistentVolume
	// unmodelled names a constraint that may keep it from any node.
	unmodelled string
}

func pendingMover(pod *corev1.Pod) *mover {
	m := &mover{tenant: tenantOf(pod), pod: pod, template: &pod.Spec, least: requestsOf(&pod.Spec), most: requestsOf(&pod.Spec), sureTolerations: pod.Spec.Tolerations}
	m.most[attachments], m.unmodelled = attachmentsOf(&pod.Spec), unmodelledIn(&pod.Spec, nil)
	return m
}

// replacementOf starts from the pod, which shows what admission adds to the template.
func replacementOf(e *eviction, template *corev1.PodTemplateSpec) *mover {
	m, fresh := pendingMover(e.Pod), withDefaults(&template.Spec, e.namespace.LimitRanges.Items)
	m.template, m.labels = fresh, append(m.labels, labelsAtBirth(e.Pod, template))
	if e.Generation != 1 || hidesEdits(e.controller) {
		// Tolerations can be added to a running pod, or taken out of its template.
		m.sureTolerations = fresh.Tolerations
	}

	asMade := requestsOf(fresh)
	for name, amount := range m.least {
		m.least[name] = min(amount, asMade[name])
	}
	for _, requests := range []amounts{asMade, requestsOf(grownTo(&e.Spec, fresh))} {
		for name, amount := range requests {
			m.most[name] = max(m.most[name], amount)
		}
	}

	spec := e.Spec
	spec.SchedulingGates = fresh.SchedulingGates
	m.unmodelled = unmodelledIn(&spec, e.namespace.Claims)
	for _, name := range claimsOf(&e.Spec) {
		m.volumes = append(m.volumes, &e.namespace.Claims[name].Volume)
	}
	return m
}

// labelsAtBirth are those that the controller gives a pod. Others may be added late, or never.
func labelsAtBirth(pod *corev1.Pod, template *corev1.PodTemplateSpec) labels.Set {
	set := labels.Merge(template.Labels, nil)
	for _, key := range []string{appsv1.StatefulSetPodNameLabel, appsv1.PodIndexLabel, appsv1.StatefulSetRevisionLabel} {
		if value, isSet := pod.Labels[key]; isSet {
			set[key] = value
		}
	}
	return set
}

func requestsOf(spec *corev1.PodSpec) amounts { return heldBy(&corev1.Pod{Spec: *spec}) }

// heldBy counts as the scheduler does, for which a pod that is being resized holds the larger amount.
func heldBy(pod *corev1.Pod) amounts {
	held := amountsOf(resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{UseStatusResources: true, InPlacePodLevelResourcesVerticalScalingEnabled: true}))
	held[corev1.ResourcePods] = 1
	return held
}

// withDefaults fills in resources as the API server does: a request from its limit, and then both from the LimitRanges.
func withDefaults(template *corev1.PodSpec, ranges []corev1.LimitRange) *corev1.PodSpec {
	spec := template.DeepCopy()
	for _, container := range containersOf(spec) {
		resources := &container.Resources
		resources.Requests = filledIn(resources.Requests, resources.Limits)
		for _, limitRange := range ranges {
			for _, limit := range limitRange.Spec.Limits {
				if limit.Type == corev1.LimitTypeContainer {
					resources.Requests, resources.Limits = filledIn(resources.Requests, limit.DefaultRequest), filledIn(resources.Limits, limit.Default)
				}
			}
		}
	}
	return spec
}

func filledIn(list, defaults corev1.ResourceList) corev1.ResourceList {
	filled := corev1.ResourceList{}
	maps.Copy(filled, defaults)
	maps.Copy(filled, list)
	return filled
}

// grownTo returns a pod's spec, injected containers included, with no container smaller than in the template.
func grownTo(pod, template *corev1.PodSpec) *corev1.PodSpec {
	spec, originals := pod.DeepCopy(), containersOf(template)
	for _, container := range containersOf(spec) {
		i := slices.IndexFunc(originals, func(original *corev1.Container) bool { return original.Name == container.Name })
		if i < 0 {
			continue
		}
		container.Resources.Requests = filledIn(container.Resources.Requests, nil)
		for name, quantity := range originals[i].Resources.Requests {
			if quantity.Cmp(container.Resources.Requests[name]) > 0 {
				container.Resources.Requests[name] = quantity
			}
		}
	}
	return spec
}

func containersOf(spec *corev1.PodSpec) (all []*corev1.Container) {
	for _, containers := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
		for i := range containers {
			all = append(all, &containers[i])
		}
	}
	return all
}
