package drain

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// losses finds what kubectl drain refuses to delete without a flag, and data that it leaves behind without a word.
func losses(evictions []*eviction, options Options) (findings []Finding) {
	const unguarded = "kubectl drain does not stop for this. Copy what the replacement needs."
	for _, e := range evictions {
		if isFinished(e.Pod) {
			continue
		}
		if e.isBare() {
			findings = append(findings, loss(TopicBarePod, options.Force, "--force", "No controller would replace it.").about(e.Pod))
		}
		for _, volume := range e.Spec.Volumes {
			switch hostPath := e.hostPathOf(volume); {
			case volume.EmptyDir != nil:
				findings = append(findings,
					loss(TopicLocalData, options.DeleteEmptyDirData, "--delete-emptydir-data", "The emptyDir "+volume.Name+" is deleted with the pod.").about(e.Pod))
			case volume.Ephemeral != nil:
				findings = append(findings, finding(Yes, TopicLocalData, unguarded, "The ephemeral volume %s is deleted with the pod.", volume.Name).about(e.Pod))
			case hostPath != nil && writesTo(e.Pod, volume.Name):
				findings = append(findings, finding(Yes, TopicLocalData, unguarded, "The hostPath %s stays on the node.", hostPath.Path).about(e.Pod))
			}
		}
	}
	return findings
}

// hostPathOf also looks behind a claim, unless the volume's node affinity keeps the pod with its data.
func (e *eviction) hostPathOf(volume corev1.Volume) *corev1.HostPathVolumeSource {
	if source := volume.PersistentVolumeClaim; source != nil {
		if bound := &e.namespace.Claims[source.ClaimName].Volume.Spec; bound.NodeAffinity == nil {
			return bound.HostPath
		}
	}
	return volume.HostPath
}

func loss(topic Topic, isAccepted bool, flag, message string) Finding {
	if isAccepted {
		return Finding{Verdict: Yes, Topic: topic, Message: message, Advice: "Give kubectl drain " + flag + " too."}
	}
	return Finding{Verdict: No, Topic: topic, Message: message, Advice: "Save what you need, then accept the loss with " + flag + "."}
}

func writesTo(pod *corev1.Pod, volume string) bool {
	return slices.ContainsFunc(slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers), func(container corev1.Container) bool {
		return slices.ContainsFunc(container.VolumeMounts, func(mount corev1.VolumeMount) bool { return mount.Name == volume && !mount.ReadOnly })
	})
}
