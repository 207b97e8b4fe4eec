package drain

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	volumehelper "k8s.io/component-helpers/storage/volume"
)

// attachments stands for a node's limit on attached volumes. Every volume counts against the strictest driver's, so it can only withhold a yes.
const attachments corev1.ResourceName = "volume attachments"

func claimsOf(spec *corev1.PodSpec) (names []string) {
	for _, volume := range spec.Volumes {
		if volume.PersistentVolumeClaim != nil {
			names = append(names, volume.PersistentVolumeClaim.ClaimName)
		}
	}
	return names
}

func attachmentsOf(spec *corev1.PodSpec) int64 {
	return int64(count(spec.Volumes, func(volume corev1.Volume) bool {
		return volume.PersistentVolumeClaim != nil || volume.Ephemeral != nil || isInlineDisk(volume)
	}))
}

func attachmentLimit(drivers []storagev1.CSINodeDriver) int64 {
	limit := int64(plenty)
	for _, driver := range drivers {
		if driver.Allocatable != nil && driver.Allocatable.Count != nil {
			limit = min(limit, int64(*driver.Allocatable.Count))
		}
	}
	return limit
}

func isInlineDisk(volume corev1.Volume) bool {
	return volume.AWSElasticBlockStore != nil || volume.GCEPersistentDisk != nil || volume.AzureDisk != nil || volume.Cinder != nil ||
		volume.ISCSI != nil || volume.RBD != nil || volume.VsphereVolume != nil || volume.PortworxVolume != nil
}

func unmodelledVolume(spec *corev1.PodSpec, claims map[string]*Claim) string {
	for _, volume := range spec.Volumes {
		if volume.Ephemeral != nil || isInlineDisk(volume) {
			return "the ephemeral or inline volume " + volume.Name
		}
	}
	for _, name := range claimsOf(spec) {
		switch claim := claims[name]; {
		case claim == nil || claim.Volume.UID == "" || claim.DeletionTimestamp != nil:
			return "the unbound or deleted claim " + name
		case claim.Volume.Spec.NodeAffinity == nil && hasZoneLabel(&claim.Volume):
			return "the zone label of the volume " + claim.Volume.Name
		}
	}
	return ""
}

func hasZoneLabel(volume *corev1.PersistentVolume) bool {
	keys := []string{corev1.LabelTopologyZone, corev1.LabelTopologyRegion, corev1.LabelFailureDomainBetaZone, corev1.LabelFailureDomainBetaRegion}
	return slices.ContainsFunc(keys, func(key string) bool { return volume.Labels[key] != "" })
}

// unreachableVolume returns one whose node affinity excludes the node, or nil.
func (m *mover) unreachableVolume(node *corev1.Node) *corev1.PersistentVolume {
	for _, volume := range m.volumes {
		if volumehelper.CheckNodeAffinity(volume, node.Labels) != nil {
			return volume
		}
	}
	return nil
}

func (m *mover) lacksDriver(drivers []storagev1.CSINodeDriver) bool {
	return slices.ContainsFunc(m.volumes, func(volume *corev1.PersistentVolume) bool {
		return volume.Spec.CSI != nil && !slices.ContainsFunc(drivers, func(driver storagev1.CSINodeDriver) bool { return driver.Name == volume.Spec.CSI.Driver })
	})
}

// claimUsers counts, for each claim, the pods that need it once the drain is over.
type claimUsers map[types.NamespacedName]int

func (c claimUsers) add(pod *corev1.Pod) {
	for _, name := range sets.List(sets.New(claimsOf(&pod.Spec)...)) {
		c[types.NamespacedName{Namespace: pod.Namespace, Name: name}]++
	}
}

// sharedVolume returns one that a single node can attach, and that another pod needs too, or nil.
func (m *mover) sharedVolume(users claimUsers) *corev1.PersistentVolume {
	claims := claimsOf(&m.pod.Spec)
	for i, volume := range m.volumes {
		modes := volume.Spec.AccessModes
		isShared := users[types.NamespacedName{Namespace: m.pod.Namespace, Name: claims[i]}] > 1
		if isShared && !slices.Contains(modes, corev1.ReadWriteMany) && !slices.Contains(modes, corev1.ReadOnlyMany) {
			return volume
		}
	}
	return nil
}
