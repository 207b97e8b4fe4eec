package render

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// +kubebuilder:rbac:groups="",resources=persistentvolumeclaims,verbs=get;list;watch;create;patch

// ClaimKind names the kind of spec.volumeClaims.
const ClaimKind = "PersistentVolumeClaim"

var claimKind = &Kind{
	GroupVersionKind: corev1.SchemeGroupVersion.WithKind(ClaimKind),
	Resource:         "persistentvolumeclaims",
	AddToScheme:      corev1.AddToScheme,
	New:              func() client.Object { return &corev1.PersistentVolumeClaim{} },
	NewList:          func() client.ObjectList { return &corev1.PersistentVolumeClaimList{} },
	IsData:           true,
	render:           claims,
}

func claims(atom *v2.Atom, with inputs) (children []Child) {
	for i, asked := range atom.Spec.VolumeClaims {
		claim := &corev1.PersistentVolumeClaim{ObjectMeta: objectMeta(atom, &asked.ChildMetadata), Spec: *asked.Spec.DeepCopy()}
		if present, ok := with.live(ClaimKind, claim.Name).(*corev1.PersistentVolumeClaim); ok {
			// Growth by another's hand cannot be undone.
			wanted, has := claim.Spec.Resources.Requests, present.Spec.Resources.Requests.Storage()
			if wanted != nil && has.Cmp(*wanted.Storage()) > 0 {
				wanted[corev1.ResourceStorage] = *has
			}
		}
		children = append(children, listed(claim, "volumeClaims", i))
	}
	return children
}

// UnsharedClaims returns the indexes of the Atom's claims that a pod mounts, and that only one node can.
func UnsharedClaims(atom *v2.Atom, pod *corev1.PodSpec) (indexes []int) {
	for i, claim := range atom.Spec.VolumeClaims {
		isMounted := slices.ContainsFunc(pod.Volumes, func(volume corev1.Volume) bool {
			return volume.PersistentVolumeClaim != nil && volume.PersistentVolumeClaim.ClaimName == claim.Name
		})
		if modes := claim.Spec.AccessModes; isMounted && len(modes) > 0 && !slices.Contains(modes, corev1.ReadWriteMany) && !slices.Contains(modes, corev1.ReadOnlyMany) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}
