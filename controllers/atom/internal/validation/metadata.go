package validation

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

var (
	annotationsPath = field.NewPath("metadata", "annotations")
	specPath        = field.NewPath("spec")
)

// switches are the annotations that users set on an Atom.
var switches = []string{v2.AdoptAnnotation, v2.PausedAnnotation}

// maxV1Annotations keeps 8 KiB free for status fields that v1 lacks, which
// reach the annotation without passing admission.
const maxV1Annotations = apivalidation.TotalAnnotationSizeLimitB - 8<<10

// Annotations are those of an Atom in an admission request.
type Annotations struct {
	// Sent are those of the form that was sent, and V1 those of the v1 form.
	Sent, V1 map[string]string
	SentAsV1 bool
}

// OurKeys returns those of the annotations that are the operator's.
func OurKeys(all map[string]string) map[string]string {
	ours := maps.Clone(all)
	maps.DeleteFunc(ours, func(key, _ string) bool { return !strings.HasPrefix(key, v2.KeyPrefix) })
	return ours
}

// AnnotationSize protects the v1 form, which the API server would refuse
// to serve, alone or in any list, if its annotations were too large.
func AnnotationSize(atom, old Annotations) field.ErrorList {
	size := sizeOf(atom.V1)
	if size <= maxV1Annotations || size <= sizeOf(old.V1) {
		return nil
	}
	return field.ErrorList{field.Forbidden(annotationsPath, fmt.Sprintf(
		"together with the fields that v1 keeps in %s they take %d bytes, and the limit is %d; server-side apply needs no last-applied copy",
		v2.FieldsAnnotation, size, maxV1Annotations))}
}

func sizeOf(annotations map[string]string) (size int) {
	for key, value := range annotations {
		size += len(key) + len(value)
	}
	return size
}

// ChangedAnnotations checks the operator's annotations that a request sets or changes.
func ChangedAnnotations(atom, old Annotations) (errs field.ErrorList) {
	changed := func(key string) (string, bool) {
		value, present := atom.Sent[key]
		previous, wasPresent := old.Sent[key]
		return value, present && (!wasPresent || value != previous)
	}
	for _, key := range switches {
		if value, ok := changed(key); ok && value != "true" && value != "false" {
			errs = append(errs, field.NotSupported(annotationsPath.Key(key), value, []string{"true", "false"}))
		}
	}
	value, ok := changed(v2.FieldsAnnotation)
	path := annotationsPath.Key(v2.FieldsAnnotation)
	if ok && !atom.SentAsV1 {
		errs = append(errs, field.Forbidden(path, "belongs to v1; in v2, set the fields themselves"))
	} else if ok {
		if err := v2.ValidateFieldsAnnotation(value); err != nil {
			errs = append(errs, field.Invalid(path, field.OmitValueType{}, err.Error()))
		}
	}
	return errs
}

// maxName leaves room for the hyphen and the hash of up to ten characters in a ReplicaSet's name.
// Kubernetes would cut a longer name short, and the pods would then not lead back to their Atom.
const maxName = content.DNS1123SubdomainMaxLength - 1 - 10

// Name checks that of a new Atom. Those of its Services are left to the API server.
func Name(name string) field.ErrorList {
	if len(name) <= maxName {
		return nil
	}
	return field.ErrorList{field.Invalid(field.NewPath("metadata", "name"), field.OmitValueType{},
		fmt.Sprintf("must be no more than %d characters (the ReplicaSets are named after the Atom)", maxName))}
}

// ChildMetadata checks the labels that an Atom gives its children.
func ChildMetadata(atom *v2.Atom) field.ErrorList {
	return slices.Concat(
		validateOwnKeys(specPath.Child("deploymentMetadata"), atom.Spec.DeploymentMetadata),
		validateOwnKeys(specPath.Child("serviceMetadata"), atom.Spec.ServiceMetadata),
	)
}

func validateOwnKeys(path *field.Path, metadata *v2.ChildMetadata) (errs field.ErrorList) {
	if metadata == nil {
		return nil
	}
	if _, set := metadata.Labels[v2.NameLabel]; set {
		errs = append(errs, field.Forbidden(path.Child("labels").Key(v2.NameLabel), "the operator sets this label"))
	}
	return errs
}
