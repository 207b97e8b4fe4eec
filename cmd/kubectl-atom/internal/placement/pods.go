package placement

import (
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// pods are those that an object runs at once, with the fields that say so.
type pods struct {
	spec                   *corev1.PodSpec
	replicas               *int32
	specPath, replicasPath *field.Path
	claims                 []corev1.PersistentVolumeClaim
}

func podsOf(object client.Object) pods {
	spec := field.NewPath("spec")
	switch object := object.(type) {
	case *appsv1.Deployment:
		return replicated(spec, &object.Spec.Template, object.Spec.Replicas)
	case *appsv1.StatefulSet:
		return replicated(spec, &object.Spec.Template, object.Spec.Replicas, object.Spec.VolumeClaimTemplates...)
	case *appsv1.ReplicaSet:
		return replicated(spec, &object.Spec.Template, object.Spec.Replicas)
	case *corev1.ReplicationController:
		return replicated(spec, new(ptr.Deref(object.Spec.Template, corev1.PodTemplateSpec{})), object.Spec.Replicas)
	case *batchv1.Job:
		return podsOfJob(&object.Spec, spec)
	case *batchv1.CronJob:
		return podsOfJob(&object.Spec.JobTemplate.Spec, spec.Child("jobTemplate", "spec"))
	case *corev1.Pod:
		return pods{spec: &object.Spec, specPath: spec}
	default:
		return pods{}
	}
}

func podsOfAtom(atom *v2.Atom) pods {
	if set := atom.Spec.StatefulSet; set != nil {
		return replicated(field.NewPath("spec", "statefulSet"), &set.Template, set.Replicas, set.VolumeClaimTemplates...)
	}
	return replicated(field.NewPath("spec", "deployment"), &atom.Spec.Deployment.Template, atom.Spec.Deployment.Replicas)
}

func replicated(path *field.Path, template *corev1.PodTemplateSpec, replicas *int32, claims ...corev1.PersistentVolumeClaim) pods {
	return pods{&template.Spec, replicas, path.Child("template", "spec"), path.Child("replicas"), claims}
}

func podsOfJob(job *batchv1.JobSpec, path *field.Path) pods {
	atOnce, atOncePath := ptr.Deref(job.Parallelism, 1), path.Child("parallelism")
	if job.Completions != nil && *job.Completions < atOnce {
		atOnce, atOncePath = *job.Completions, path.Child("completions")
	}
	return pods{spec: &job.Template.Spec, replicas: &atOnce, specPath: path.Child("template", "spec"), replicasPath: atOncePath}
}

// validate finds the mistakes that would pass for a pod that fits anywhere.
func (p pods) validate() field.ErrorList {
	errs := apivalidation.ValidateNonnegativeField(int64(ptr.Deref(p.replicas, 0)), p.replicasPath)
	if len(p.spec.Containers) == 0 {
		errs = append(errs, field.Required(p.specPath.Child("containers"), ""))
	}
	errs = append(errs, negativeAmounts(p.spec.InitContainers, p.specPath.Child("initContainers"))...)
	errs = append(errs, negativeAmounts(p.spec.Containers, p.specPath.Child("containers"))...)
	if affinity := ptr.Deref(p.spec.Affinity, corev1.Affinity{}).NodeAffinity; affinity != nil && affinity.RequiredDuringSchedulingIgnoredDuringExecution != nil {
		if _, err := nodeaffinity.NewNodeSelector(affinity.RequiredDuringSchedulingIgnoredDuringExecution); err != nil {
			errs = append(errs, field.Invalid(p.specPath.Child("affinity", "nodeAffinity"), field.OmitValueType{}, err.Error()))
		}
	}
	return errs
}

func negativeAmounts(containers []corev1.Container, path *field.Path) (errs field.ErrorList) {
	check := func(amounts corev1.ResourceList, path *field.Path) {
		for _, name := range slices.Sorted(maps.Keys(amounts)) {
			if amount := amounts[name]; amount.Sign() < 0 {
				errs = append(errs, field.Invalid(path.Key(string(name)), amount.String(), apivalidation.IsNegativeErrorMsg))
			}
		}
	}
	for i, container := range containers {
		check(container.Resources.Requests, path.Index(i).Child("resources", "requests"))
		check(container.Resources.Limits, path.Index(i).Child("resources", "limits"))
	}
	return errs
}
