package conversion

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// ReadAtom reads an Atom with its v2 fields in their places.
func ReadAtom(ctx context.Context, reader client.Reader, key client.ObjectKey) (*v2.Atom, error) {
	atom := &v2.Atom{}
	if err := reader.Get(ctx, key, atom); err != nil || !metav1.HasAnnotation(atom.ObjectMeta, v2.FieldsAnnotation) {
		return atom, err
	}
	// It is stored as v1 and conversion is off, so its v2 fields are still in the annotation.
	hub := &v1.Atom{}
	if err := atom.ConvertTo(hub); err != nil {
		return nil, err
	}
	return atom, atom.ConvertFrom(hub)
}
