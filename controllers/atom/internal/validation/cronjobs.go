package validation

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

func validateCronJobs(atom *v2.Atom) (errs field.ErrorList) {
	app := workload.InSpec(atom)
	for i, job := range atom.Spec.CronJobs {
		switch path := specPath.Child("cronJobs").Index(i); {
		case job.Spec != nil && !equality.Semantic.DeepEqual(job, v2.CronJob{ChildMetadata: job.ChildMetadata, Spec: job.Spec}):
			errs = append(errs, field.Forbidden(path.Child("spec"), "may have only a name, labels and annotations beside it; put the schedule and the rest into it"))
		case job.Spec != nil:
		case app == nil:
			errs = append(errs, field.Required(path.Child("spec"), "the Atom has no pod template to run a command in"))
		case job.Schedule == "":
			errs = append(errs, field.Required(path.Child("schedule"), "give a schedule and a command, or a whole spec"))
		default:
			errs = append(errs, validateCommand(path, app, job.Container, job.Command, job.Args)...)
		}
	}
	return errs
}

// validateCommand checks one that is to run in the app's pod template.
func validateCommand(path *field.Path, app workload.Workload, container string, command, args []string) field.ErrorList {
	switch {
	case len(command)+len(args) == 0:
		return field.ErrorList{field.Required(path.Child("command"), "the app's own command would never end")}
	case container != "" && !slices.ContainsFunc(app.Template().Spec.Containers, func(c corev1.Container) bool { return c.Name == container }):
		return field.ErrorList{field.NotFound(path.Child("container"), container)}
	default:
		return nil
	}
}

// validatePodLabels keeps a run's pod out of the Atom's Services, and out of its workload's selector, which is the budget's too.
func validatePodLabels(atom *v2.Atom, children []render.Child) (errs field.ErrorList) {
	check := func(path *field.Path, pod labels.Set) {
		for _, c := range children {
			if len(pod) > 0 && selects(c.Object, pod) {
				errs = append(errs, field.Invalid(path.Child("podLabels"), field.OmitValueType{}, c.String()+" would select the pods"))
			}
		}
	}
	for i, job := range atom.Spec.CronJobs {
		check(specPath.Child("cronJobs").Index(i), job.PodLabels)
	}
	for _, hook := range hooksOf(atom) {
		check(hook.path, hook.PodLabels)
	}
	return errs
}

func selects(object client.Object, pod labels.Set) bool {
	if service, ok := object.(*corev1.Service); ok {
		return len(service.Spec.Selector) > 0 && labels.SelectorFromSet(service.Spec.Selector).Matches(pod)
	}
	app := workload.Of(object)
	return app != nil && workload.Matcher(app.Selector()).Matches(pod)
}
