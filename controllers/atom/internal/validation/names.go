package validation

import (
	"fmt"

	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/validation/field"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// metadataField is one that holds a child's name, labels and annotations.
type metadataField struct {
	*v2.ChildMetadata
	path     *field.Path
	isListed bool
}

// metadataIn leaves out the extra Services, whose names have rules of their own.
func metadataIn(spec *v2.AtomSpec) (all []metadataField) {
	add := func(name string, metadata *v2.ChildMetadata) {
		if metadata != nil {
			all = append(all, metadataField{metadata, specPath.Child(name), false})
		}
	}
	addList := func(name string, length int, item func(int) *v2.ChildMetadata) {
		for i := range length {
			all = append(all, metadataField{item(i), specPath.Child(name).Index(i), true})
		}
	}
	add("deploymentMetadata", spec.DeploymentMetadata)
	add("statefulSetMetadata", spec.StatefulSetMetadata)
	add("serviceMetadata", spec.ServiceMetadata)
	if spec.HeadlessService != nil {
		add("headlessService", &spec.HeadlessService.ChildMetadata)
	}
	if spec.ServiceAccount != nil {
		add("serviceAccount", &spec.ServiceAccount.ChildMetadata)
	}
	if spec.Autoscaling != nil {
		add("autoscaling", &spec.Autoscaling.ChildMetadata)
	}
	if spec.DisruptionBudget != nil {
		add("disruptionBudget", spec.DisruptionBudget.ChildMetadata)
	}
	if spec.Monitor != nil {
		add("monitor", &spec.Monitor.ChildMetadata)
	}
	if spec.Route != nil {
		add("route", &v2.ChildMetadata{Name: spec.Route.Name, Labels: spec.Route.Labels})
	}
	addList("ingresses", len(spec.Ingresses), func(i int) *v2.ChildMetadata { return &spec.Ingresses[i].ChildMetadata })
	addList("httpRoutes", len(spec.HTTPRoutes), func(i int) *v2.ChildMetadata { return &spec.HTTPRoutes[i].ChildMetadata })
	addList("configMaps", len(spec.ConfigMaps), func(i int) *v2.ChildMetadata { return &spec.ConfigMaps[i].ChildMetadata })
	addList("volumeClaims", len(spec.VolumeClaims), func(i int) *v2.ChildMetadata { return &spec.VolumeClaims[i].ChildMetadata })
	addList("cronJobs", len(spec.CronJobs), func(i int) *v2.ChildMetadata { return &spec.CronJobs[i].ChildMetadata })
	return all
}

// validateNames refuses those that could not even be looked up. What else a kind asks of its names is left to the API server.
func validateNames(spec *v2.AtomSpec) (errs field.ErrorList) {
	check := func(path *field.Path, name string) {
		if mistakes := content.IsDNS1123Subdomain(name); name != "" && len(mistakes) > 0 {
			errs = append(errs, field.Invalid(path, name, mistakes[0]))
		}
	}
	for _, written := range metadataIn(spec) {
		if check(written.path.Child("name"), written.Name); written.isListed && written.Name == "" {
			errs = append(errs, field.Required(written.path.Child("name"), ""))
		}
	}
	if spec.ServiceAccount != nil && spec.ServiceAccount.Name == "default" {
		errs = append(errs, field.Invalid(specPath.Child("serviceAccount", "name"), "default", "is the whole namespace's account, and would be deleted with the Atom"))
	}
	if spec.StatefulSet != nil && spec.HeadlessService != nil {
		check(specPath.Child("statefulSet", "serviceName"), spec.StatefulSet.ServiceName)
	}
	return errs
}

func validateDistinct(children []render.Child) (errs field.ErrorList) {
	seen := map[child.Ref]render.Child{}
	for _, c := range children {
		if first, isTaken := seen[child.RefOf(c)]; isTaken && !child.IsHistory(c.Object) {
			errs = append(errs, field.Invalid(field.NewPath(c.AtomPath("metadata.name")), c.Object.GetName(), fmt.Sprintf("%s asks for %s too", first.SpecPath, c)))
		}
		seen[child.RefOf(c)] = c
	}
	return errs
}

// WorkloadName leaves room for the hyphen and the hash of up to ten characters that Kubernetes adds to it. A longer
// Deployment's pods would not lead back to their Atom, and a longer StatefulSet's would be refused.
func WorkloadName(c render.Child) field.ErrorList {
	const suffix = 1 + 10
	limit, why := content.DNS1123SubdomainMaxLength-suffix, "the ReplicaSets are named after it"
	if c.Kind.Kind == render.StatefulSetKind {
		limit, why = content.LabelValueMaxLength-suffix, "the pods get a label that starts with it"
	}
	if len(c.Object.GetName()) <= limit {
		return nil
	}
	return field.ErrorList{field.Invalid(field.NewPath(c.AtomPath("metadata.name")), field.OmitValueType{},
		fmt.Sprintf("must be no more than %d characters (%s)", limit, why))}
}
