package validation

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/validation/field"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
)

func validateCronJobs(atom *v2.Atom) (errs field.ErrorList) {
	app := workload.InSpec(atom)
	for i, job := range atom.Spec.CronJobs {
		isNamed := func(container corev1.Container) bool { return container.Name == job.Container }
		switch path := specPath.Child("cronJobs").Index(i); {
		case job.Spec != nil && !equality.Semantic.DeepEqual(job, v2.CronJob{ChildMetadata: job.ChildMetadata, Spec: job.Spec}):
			errs = append(errs, field.Forbidden(path.Child("spec"), "may have only a name, labels and annotations beside it; put the schedule and the rest into it"))
		case job.Spec != nil:
		case app == nil:
			errs = append(errs, field.Required(path.Child("spec"), "the Atom has no pod template to run a command in"))
		case job.Schedule == "":
			errs = append(errs, field.Required(path.Child("schedule"), "give a schedule and a command, or a whole spec"))
		case len(job.Command)+len(job.Args) == 0:
			errs = append(errs, field.Required(path.Child("command"), "the app's own command would never end"))
		case job.Container != "" && !slices.ContainsFunc(app.Template().Spec.Containers, isNamed):
			errs = append(errs, field.NotFound(path.Child("container"), job.Container))
		}
	}
	return errs
}
