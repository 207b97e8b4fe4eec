package fit

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
)

// Caveat is something that bears on where a pod goes, and that the count does not model.
type Caveat struct {
	What string
	// MayAdd is true if more pods may fit than were counted. Otherwise the count is an upper bound.
	MayAdd bool
}

func caveats(app App, dynamic []corev1.ResourceName, requests []nrv1.Noderequest, rooms []Room) (all []Caveat) {
	for _, what := range unpredictable(app.Pod) {
		all = append(all, Caveat{What: what, MayAdd: true})
	}
	for _, name := range dynamic {
		all = append(all, Caveat{What: fmt.Sprintf("a DeviceClass for %s, which no node lists", name), MayAdd: true})
	}
	for _, what := range slices.Concat(constraints(app.Pod), assumptions(app.Pod, requests, rooms)) {
		all = append(all, Caveat{What: what})
	}
	return all
}

// unpredictable names what lets a pod displace others, gain tolerations or bypass the scheduler.
func unpredictable(pod *corev1.PodSpec) []string {
	return thosePresent(map[string]bool{
		"priority class " + pod.PriorityClassName:              pod.PriorityClassName != "",
		"runtime class " + ptr.Deref(pod.RuntimeClassName, ""): pod.RuntimeClassName != nil,
		"nodeName " + pod.NodeName:                             pod.NodeName != "",
		"scheduler " + pod.SchedulerName:                       pod.SchedulerName != "" && pod.SchedulerName != corev1.DefaultSchedulerName,
	})
}

// constraints names what can only rule out more nodes.
func constraints(pod *corev1.PodSpec) []string {
	affinity := ptr.Deref(pod.Affinity, corev1.Affinity{})
	return thosePresent(map[string]bool{
		"pod affinity":      affinity.PodAffinity != nil && len(affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution) > 0,
		"pod anti-affinity": affinity.PodAntiAffinity != nil && len(affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution) > 0,
		"topology spread constraints": slices.ContainsFunc(pod.TopologySpreadConstraints, func(spread corev1.TopologySpreadConstraint) bool {
			return spread.WhenUnsatisfiable != corev1.ScheduleAnyway
		}),
		"host ports": slices.ContainsFunc(slices.Concat(pod.InitContainers, pod.Containers), func(container corev1.Container) bool {
			return slices.ContainsFunc(container.Ports, func(port corev1.ContainerPort) bool { return port.HostPort != 0 || pod.HostNetwork })
		}),
		"persistent volumes": slices.ContainsFunc(pod.Volumes, isAttached),
		"resource claims":    len(pod.ResourceClaims) > 0,
		"scheduling gates":   len(pod.SchedulingGates) > 0,
	})
}

// isAttached reports whether the scheduler looks at a volume: for its zone, a node's limit, or another pod that has it.
func isAttached(volume corev1.Volume) bool {
	return volume.PersistentVolumeClaim != nil || volume.Ephemeral != nil || volume.ISCSI != nil || volume.RBD != nil ||
		volume.AWSElasticBlockStore != nil || volume.GCEPersistentDisk != nil || volume.AzureDisk != nil
}

// assumptions names what the count takes on trust about this cluster.
func assumptions(pod *corev1.PodSpec, requests []nrv1.Noderequest, rooms []Room) []string {
	found, asWritten := map[string]bool{}, Demand{Tolerations: pod.Tolerations}
	for i := range requests {
		if len(requests[i].Status.AntiAffinityKeys) > 0 {
			found["the anti-affinity of pods that already run"] = true
		}
		for _, taint := range requests[i].Status.Taints {
			if rooms[i].Ineligible == "" && !asWritten.tolerates(taint) {
				found[fmt.Sprintf("the taint %s, which the pod tolerates only if admission adds that", taint.Key)] = true
			}
		}
	}
	return thosePresent(found)
}

func thosePresent(isPresent map[string]bool) (names []string) {
	for name, present := range isPresent {
		if present {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
