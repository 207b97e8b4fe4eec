package validation

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/diff"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
)

func validateClaimChanges(claims, old []v2.VolumeClaim) (errs field.ErrorList) {
	for i, claim := range claims {
		j := slices.IndexFunc(old, func(other v2.VolumeClaim) bool { return other.Name == claim.Name })
		if j < 0 || equality.Semantic.DeepEqual(claim.Spec, old[j].Spec) {
			continue
		}
		path := specPath.Child("volumeClaims").Index(i)
		before, after := &corev1.PersistentVolumeClaim{Spec: old[j].Spec}, &corev1.PersistentVolumeClaim{Spec: claim.Spec}
		// What was decoded from JSON can be encoded again.
		changes, _ := diff.Between(before, after)
		had, wanted := before.Spec.Resources.Requests.Storage(), after.Spec.Resources.Requests.Storage()
		for _, change := range changes {
			if change.Path != "spec.resources.requests.storage" {
				errs = append(errs, field.Forbidden(path.Child(change.Path), "a claim can only grow; for anything else, add one of another name"))
			} else if wanted.Cmp(*had) < 0 {
				errs = append(errs, field.Forbidden(path.Child(change.Path), "a claim cannot shrink from "+had.String()))
			}
		}
	}
	return errs
}

// ClaimWarnings points out a claim that more pods would mount than can.
func ClaimWarnings(atom *v2.Atom) (warnings []string) {
	pod := &workload.InSpec(atom).Template().Spec
	for i, claim := range atom.Spec.VolumeClaims {
		isMounted := slices.ContainsFunc(pod.Volumes, func(volume corev1.Volume) bool {
			return volume.PersistentVolumeClaim != nil && volume.PersistentVolumeClaim.ClaimName == claim.Name
		})
		modes := claim.Spec.AccessModes
		isShared := slices.Contains(modes, corev1.ReadWriteMany) || slices.Contains(modes, corev1.ReadOnlyMany)
		if why := whySeveralPods(atom); isMounted && len(modes) > 0 && !isShared && why != "" {
			warnings = append(warnings, fmt.Sprintf("spec.volumeClaims[%d].spec.accessModes: a %s volume cannot be shared between nodes, and %s", i, modes[0], why))
		}
	}
	return warnings
}

func retentionWarnings(set *v2.StatefulSetSpec) []string {
	if set == nil || set.PersistentVolumeClaimRetentionPolicy == nil ||
		set.PersistentVolumeClaimRetentionPolicy.WhenDeleted != appsv1.DeletePersistentVolumeClaimRetentionPolicyType {
		return nil
	}
	return []string{"spec.statefulSet.persistentVolumeClaimRetentionPolicy.whenDeleted: the pods' claims, and their data, are deleted with the StatefulSet"}
}

func whySeveralPods(atom *v2.Atom) string {
	spec := &atom.Spec
	strategy := spec.Deployment.Strategy
	surge := ptr.Deref(strategy.RollingUpdate, appsv1.RollingUpdateDeployment{}).MaxSurge
	extra, err := intstr.GetScaledValueFromIntOrPercent(surge, 1, true)
	switch {
	case FewestReplicas(atom) > 1 || spec.Autoscaling != nil && spec.Autoscaling.MaxReplicas > 1:
		return "the app may have several replicas"
	case spec.StatefulSet == nil && strategy.Type != appsv1.RecreateDeploymentStrategyType && (err != nil || extra > 0):
		return "a rollout's surge starts the new pod before the old has gone; use the strategy Recreate, or maxSurge: 0"
	default:
		return ""
	}
}
