package validation

import (
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/diff"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// ClaimChanges refuses all but growth. The spec of a claim that the Atom has yet to take over can still be mended.
func ClaimChanges(atom *v2.Atom, old []v2.VolumeClaim, live child.Objects) (errs field.ErrorList) {
	for i, claim := range atom.Spec.VolumeClaims {
		j := slices.IndexFunc(old, func(other v2.VolumeClaim) bool { return other.Name == claim.Name })
		relation := child.RelationOf(atom, live[child.Ref{Kind: render.KindNamed(render.ClaimKind), Name: claim.Name}])
		if j < 0 || relation != child.Owned && relation != child.Absent || equality.Semantic.DeepEqual(claim.Spec, old[j].Spec) {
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

// validateClaimsStay refuses a claim that the StatefulSet would take for one of its own, and have deleted.
func validateClaimsStay(atom *v2.Atom) (errs field.ErrorList) {
	set := atom.Spec.StatefulSet
	if set == nil || set.PersistentVolumeClaimRetentionPolicy == nil {
		return nil
	}
	const deletes = appsv1.DeletePersistentVolumeClaimRetentionPolicyType
	policy := set.PersistentVolumeClaimRetentionPolicy
	for i, claim := range atom.Spec.VolumeClaims {
		isTemplates := slices.ContainsFunc(set.VolumeClaimTemplates, func(template corev1.PersistentVolumeClaim) bool {
			ordinal, found := strings.CutPrefix(claim.Name, template.Name+"-"+workload.RefOf(atom).Name+"-")
			return found && strings.Trim(ordinal, "0123456789") == ""
		})
		if isTemplates && (policy.WhenDeleted == deletes || policy.WhenScaled == deletes) {
			errs = append(errs, field.Invalid(specPath.Child("volumeClaims").Index(i).Child("name"), claim.Name,
				"spec.statefulSet.persistentVolumeClaimRetentionPolicy would have a claim of this name deleted"))
		}
	}
	return errs
}

// ClaimWarnings points out a claim that more pods would mount than can.
func ClaimWarnings(atom *v2.Atom) (warnings []string) {
	for _, i := range render.UnsharedClaims(atom, &workload.InSpec(atom).Template().Spec) {
		mode, why := atom.Spec.VolumeClaims[i].Spec.AccessModes[0], whySeveralPods(atom)
		if mode == corev1.ReadWriteOncePod && slices.ContainsFunc(atom.Spec.CronJobs, render.IsShortForm) {
			why = "a CronJob in the short form mounts it beside the app"
		}
		if why != "" {
			warnings = append(warnings, fmt.Sprintf("spec.volumeClaims[%d].spec.accessModes: a %s volume cannot be shared freely, and %s", i, mode, why))
		}
	}
	return warnings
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
