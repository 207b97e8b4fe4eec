// Package manifest reads and writes files of Kubernetes objects.
package manifest

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"
	kjson "sigs.k8s.io/json"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/api/strictjson"
)

// Document is one object of the input.
type Document struct {
	metav1.PartialObjectMetadata
	JSON json.RawMessage
	// Origin says where it is, such as "app.yaml: document 3".
	Origin string
	// text is the YAML as it was written, with its comments. It is nil for JSON, and for an item of a List.
	text []byte
}

// String names the object as kubectl's arguments do.
func (d *Document) String() string { return d.Kind + "/" + d.Name + d.GenerateName }

// NameOf does the same for an object that has its kind set.
func NameOf(object client.Object) string {
	return object.GetObjectKind().GroupVersionKind().Kind + "/" + object.GetName()
}

// Wrap makes an error say which document it is about.
func (d *Document) Wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s (%s): %w", d.Origin, d, err)
}

// IsAtom reports whether the document is meant for one, in any version. A misspelt one must not pass for some other kind.
func (d *Document) IsAtom() bool {
	return d.GroupVersionKind().Group == v2.GroupVersion.Group || d.Kind == "Atom" && !strings.Contains(d.GroupVersionKind().Group, ".")
}

// Atom decodes one of either version.
func (d *Document) Atom() (*v2.Atom, error) {
	atom := &v2.Atom{}
	if d.Kind != "Atom" {
		return nil, d.Wrap(field.NotSupported(field.NewPath("kind"), d.Kind, []string{"Atom"}))
	}
	switch d.APIVersion {
	case v2.GroupVersion.String():
		return atom, d.Wrap(Decode(d.JSON, atom))
	case v1.GroupVersion.String():
		hub, path := &v1.Atom{}, field.NewPath("metadata", "annotations").Key(v2.FieldsAnnotation)
		if err := Decode(d.JSON, hub); err != nil {
			return nil, d.Wrap(err)
		}
		if fields, isSet := hub.Annotations[v2.FieldsAnnotation]; isSet {
			if err := v2.ValidateFieldsAnnotation(fields); err != nil {
				return nil, d.Wrap(field.Invalid(path, field.OmitValueType{}, err.Error()))
			}
		}
		return atom, d.Wrap(atom.ConvertFrom(hub))
	default:
		return nil, d.Wrap(field.NotSupported(field.NewPath("apiVersion"), d.APIVersion, []string{v1.GroupVersion.String(), v2.GroupVersion.String()}))
	}
}

// Decode refuses an unknown field or a value of the wrong type, with a *field.Error.
func Decode(raw []byte, into client.Object) error {
	if err := First(strictjson.CheckType(raw, reflect.TypeOf(into), nil)); err != nil {
		return err
	}
	return json.Unmarshal(raw, into)
}

// DecodeKnown skips unknown fields, and otherwise is Decode.
func DecodeKnown[T any](raw []byte, into *T) error {
	if err := First(strictjson.Check[T](raw, nil).Filter(field.NewErrorTypeMatcher(field.ErrorTypeForbidden))); err != nil {
		return err
	}
	return kjson.UnmarshalCaseSensitivePreserveInts(raw, into)
}

// First returns the first of the errors, which says how many more there are, or nil.
func First(errs field.ErrorList) error {
	switch len(errs) {
	case 0:
		return nil
	case 1:
		return errs[0]
	default:
		return fmt.Errorf("%w (and %d more)", errs[0], len(errs)-1)
	}
}
