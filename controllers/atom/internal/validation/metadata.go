package validation

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

var (
	annotationsPath = field.NewPath("metadata", "annotations")
	specPath        = field.NewPath("spec")
)

// switches and requests are the annotations that users set on an Atom.
var (
	switches = []string{v2.AdoptAnnotation, v2.PausedAnnotation}
	requests = []string{v2.RetryAnnotation, v2.PromoteAnnotation, v2.AbortAnnotation}
)

// maxV1Annotations keeps 8 KiB free for status fields that v1 lacks, which
// reach the annotation without passing admission.
const maxV1Annotations = apivalidation.TotalAnnotationSizeLimitB - 8<<10

// Each claim and CronJob adds to that status.
const claimStatusSize, cronJobStatusSize = 768, 256

// Annotations are those of an Atom in an admission request.
type Annotations struct {
	// Sent are those of the form that was sent, and V1 those of the v1 form.
	Sent, V1 map[string]string
	SentAsV1 bool
}

// OurKeys returns those of the annotations that are the operator's, but for requests. Those change no
// child that admission could judge, and an abort must get through whatever is wrong with the rest.
func OurKeys(all map[string]string) map[string]string {
	ours := maps.Clone(all)
	maps.DeleteFunc(ours, func(key, _ string) bool {
		return !strings.HasPrefix(key, v2.KeyPrefix) || slices.Contains(requests, key)
	})
	return ours
}

// AnnotationSize protects the v1 form, which the API server would refuse
// to serve, alone or in any list, if its annotations were too large.
func AnnotationSize(spec *v2.AtomSpec, atom, old Annotations) field.ErrorList {
	size, limit := sizeOf(atom.V1), maxV1Annotations-claimStatusSize*len(spec.VolumeClaims)-cronJobStatusSize*len(spec.CronJobs)
	if size <= limit || size <= sizeOf(old.V1) {
		return nil
	}
	path := annotationsPath
	if len(spec.ConfigMaps) > 0 {
		path = specPath.Child("configMaps")
	}
	return field.ErrorList{field.Forbidden(path, fmt.Sprintf(
		"the Atom's annotations and the fields that v1 keeps in %s take %d bytes, and the limit is %d; "+
			"server-side apply needs no last-applied copy, and large config belongs in a ConfigMap outside the Atom",
		v2.FieldsAnnotation, size, limit))}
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

// ChildMetadata checks the labels that an Atom gives its children.
func ChildMetadata(atom *v2.Atom) (errs field.ErrorList) {
	for _, written := range metadataIn(&atom.Spec) {
		errs = append(errs, validateOwnKeys(written.path, written.ChildMetadata)...)
	}
	return errs
}

func validateOwnKeys(path *field.Path, metadata *v2.ChildMetadata) (errs field.ErrorList) {
	if _, set := metadata.Labels[v2.NameLabel]; set {
		errs = append(errs, field.Forbidden(path.Child("labels").Key(v2.NameLabel), "the operator sets this label"))
	}
	return errs
}
