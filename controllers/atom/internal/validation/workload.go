package validation

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

func validateWorkload(atom *v2.Atom) (errs field.ErrorList) {
	spec := &atom.Spec
	switch {
	case spec.StatefulSet != nil:
		return validateStatefulSet(spec)
	case len(spec.CronJobs) == 0 && !spec.HasDeployment():
		path := specPath.Child("deployment", "template", "spec", "containers")
		errs = append(errs, field.Required(path, "an Atom needs a deployment, a statefulSet or cronJobs"))
	case !spec.HasDeployment():
		needsPods := func(name string, isSet bool) {
			if isSet {
				errs = append(errs, field.Forbidden(specPath.Child(name), "needs spec.deployment or spec.statefulSet"))
			}
		}
		needsPods("autoscaling", spec.Autoscaling != nil)
		needsPods("disruptionBudget", spec.DisruptionBudget != nil)
		needsPods("monitor", spec.Monitor != nil)
	}
	if spec.HeadlessService != nil {
		errs = append(errs, field.Forbidden(specPath.Child("headlessService"), "needs spec.statefulSet; a Deployment's Service can have clusterIP: None"))
	}
	return errs
}

func validateStatefulSet(spec *v2.AtomSpec) (errs field.ErrorList) {
	path, set := specPath.Child("statefulSet"), spec.StatefulSet
	if spec.HasDeployment() {
		errs = append(errs, field.Forbidden(specPath.Child("deployment"), "may hold nothing but replicas beside spec.statefulSet; an Atom runs one or the other"))
	}
	if len(set.Template.Spec.Containers) == 0 {
		errs = append(errs, field.Required(path.Child("template", "spec", "containers"), ""))
	}
	if seconds := set.ProgressDeadlineSeconds; seconds != nil && *seconds <= max(0, set.MinReadySeconds) {
		errs = append(errs, field.Invalid(path.Child("progressDeadlineSeconds"), *seconds, "must be greater than minReadySeconds"))
	}
	if asked := spec.HeadlessService; asked != nil && asked.Name != "" && set.ServiceName != "" && asked.Name != set.ServiceName {
		errs = append(errs, field.Invalid(specPath.Child("headlessService", "name"), asked.Name, "must be the same as spec.statefulSet.serviceName"))
	}
	return errs
}

// SameWorkload refuses the edits that would replace the workload. On creation, old is the zero Atom.
func SameWorkload(atom, old *v2.Atom) field.ErrorList {
	is, was := workload.RefOf(atom), workload.RefOf(old)
	if old.UID == "" || is == was || was.Kind == nil || ValidChildren(old) == nil {
		return nil
	}
	path, change := workload.InSpec(old).SpecPath(), "kind"
	if is.Kind == was.Kind {
		path, change = path+"Metadata.name", "name"
	}
	return field.ErrorList{field.Forbidden(field.NewPath(path), fmt.Sprintf(
		"the Atom runs %s, and the %s of its workload cannot change; make a new Atom, and delete this one once that serves", was, change))}
}

func statefulSetWarnings(spec *v2.AtomSpec) (warnings []string) {
	set := spec.StatefulSet
	if set == nil {
		return nil
	}
	if scaled := spec.Deployment.Replicas; scaled != nil && set.Replicas != nil && *scaled != *set.Replicas && spec.Autoscaling == nil {
		warnings = append(warnings, fmt.Sprintf("spec.statefulSet.replicas: is %d, but the Atom was scaled to %d, as spec.deployment.replicas shows", *set.Replicas, *scaled))
	}
	if policy := set.PersistentVolumeClaimRetentionPolicy; policy != nil && policy.WhenDeleted == appsv1.DeletePersistentVolumeClaimRetentionPolicyType {
		warnings = append(warnings, "spec.statefulSet.persistentVolumeClaimRetentionPolicy.whenDeleted: the pods' claims, and their data, are deleted with the StatefulSet")
	}
	if spec.Rollout != nil && spec.Rollout.Before != nil && len(set.VolumeClaimTemplates) > 0 {
		warnings = append(warnings, withoutOwnVolume("spec.rollout.before", set))
	}
	if i := slices.IndexFunc(spec.CronJobs, render.IsShortForm); i >= 0 && len(set.VolumeClaimTemplates) > 0 {
		warnings = append(warnings, withoutOwnVolume(fmt.Sprintf("spec.cronJobs[%d]", i), set))
	}
	return warnings
}

func withoutOwnVolume(path string, set *v2.StatefulSetSpec) string {
	return fmt.Sprintf("%s: runs without the volume %s, of which each of the StatefulSet's pods has its own", path, set.VolumeClaimTemplates[0].Name)
}
