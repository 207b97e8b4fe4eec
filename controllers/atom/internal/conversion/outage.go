package conversion

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
)

// To track a write in v2, the API server converts the Atom for each manager that used v1. If it
// cannot, it erases all managed fields and goes on (kubernetes/kubernetes#136919).

// HasV1Manager reports whether an Atom is at that risk.
func HasV1Manager(atom metav1.Object) bool {
	return slices.ContainsFunc(atom.GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool { return entry.APIVersion == v1.GroupVersion.String() })
}

// CheckBeforeWrite fails if a write to the Atom's status, which no webhook sees, would now erase its managed fields.
func CheckBeforeWrite(ctx context.Context, apiServer client.Reader, atom client.Object) error {
	if !HasV1Manager(atom) {
		return nil
	}
	asV1 := &metav1.PartialObjectMetadata{}
	asV1.SetGroupVersionKind(v1.GroupVersion.WithKind("Atom"))
	if err := apiServer.Get(ctx, client.ObjectKeyFromObject(atom), asV1); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("waiting for conversion, to keep the managed fields: %w", err)
	}
	return nil
}

// changesOnlyManagers tells a client's reset of the managed fields from their loss in some other write.
func changesOnlyManagers(atom, old []byte) (bool, error) {
	var forms [2]struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Spec     json.RawMessage   `json:"spec"`
	}
	for i, raw := range [][]byte{atom, old} {
		if err := json.Unmarshal(raw, &forms[i]); err != nil {
			return false, err
		}
		forms[i].Metadata.ManagedFields = nil
	}
	return reflect.DeepEqual(forms[0], forms[1]), nil
}
