package inspect

import (
	"cmp"
	"slices"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/validation"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/internal/fielderrors"
)

// Validate returns what admission would refuse in a new Atom, as far as that shows with no cluster.
func Validate(atom *v2.Atom) field.ErrorList {
	meta := atom.ObjectMeta
	meta.Namespace = cmp.Or(meta.Namespace, metav1.NamespaceDefault)
	if errs := slices.Concat(
		validation.Limits(atom, &v2.Atom{}), apivalidation.ValidateObjectMeta(&meta, true, apivalidation.NameIsDNSSubdomain, field.NewPath("metadata")),
	); len(errs) > 0 {
		return fielderrors.Cap(errs)
	}
	hub, children := &v1.Atom{}, child.Render(atom, nil)
	if err := atom.ConvertTo(hub); err != nil {
		return field.ErrorList{field.InternalError(field.NewPath("spec"), err)}
	}
	annotations, none := validation.Annotations{Sent: atom.Annotations, V1: hub.Annotations}, validation.Annotations{}
	errs := slices.Concat(
		validation.AnnotationSize(&atom.Spec, annotations, none), validation.ChangedAnnotations(annotations, none),
		validation.ChildMetadata(atom), validation.Spec(atom, children),
	)
	for _, c := range children {
		if len(errs) == 0 && child.RefOf(c) == workload.RefOf(atom) {
			errs = validation.WorkloadName(c)
		}
		if len(errs) == 0 {
			errs = validation.EmptySelectors(validation.ServiceSelectors([]child.Child{{Child: c}}))
		}
	}
	return fielderrors.Cap(errs)
}
