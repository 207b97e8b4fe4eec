package child

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Read returns nil if there is no such object.
func Read(ctx context.Context, reader client.Reader, namespace string, ref Ref) (client.Object, error) {
	object := ref.Kind.New()
	switch err := reader.Get(ctx, client.ObjectKey{Namespace: namespace, Name: ref.Name}, object); {
	case apierrors.IsNotFound(err) || meta.IsNoMatchError(err):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("reading %s: %w", ref, err)
	}
	return object, nil
}

// Read adds those of the objects that exist.
func (o Objects) Read(ctx context.Context, reader client.Reader, namespace string, refs ...Ref) error {
	for _, ref := range refs {
		if o[ref] != nil {
			continue
		}
		object, err := Read(ctx, reader, namespace, ref)
		if err != nil {
			return err
		}
		if object != nil {
			o[ref] = object
		}
	}
	return nil
}
