package child

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/ownership"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// Apply writes a child, with its digest, by server-side apply and returns the result.
// It fails with a conflict if the object is no longer the one that was observed.
func Apply(ctx context.Context, writer client.Writer, c Child) (client.Object, error) {
	if c.Relation == Absent {
		return c.applyOver(ctx, writer, nil, client.ForceOwnership)
	}
	live, err := c.prepare(ctx, writer)
	if err != nil {
		return nil, err
	}
	applied, err := c.applyOver(ctx, writer, live, client.ForceOwnership)
	if !apierrors.IsInvalid(err) {
		return applied, err
	}

	// Either the Atom is invalid, or it is only so when merged with others' fields.
	if _, err := dryRunReplace(ctx, writer, c.Kind, c.withDigest(c.Object)); err != nil {
		return nil, err
	}
	for _, reach := range []ownership.Reach{ownership.OurItems, ownership.AllItems} {
		causes := statusCauses(err)
		live, err = c.patchMetadata(ctx, writer, live, func(_ client.Object, ledger *ownership.Ledger) {
			for _, cause := range causes {
				ledger.TakeAround(cause.Field, reach)
			}
		})
		if err != nil {
			return nil, err
		}
		if applied, err = c.applyOver(ctx, writer, live, client.ForceOwnership); !apierrors.IsInvalid(err) {
			break
		}
	}
	return applied, err
}

// prepare arranges an existing child's managed fields so that an apply removes the right things.
func (c Child) prepare(ctx context.Context, writer client.Writer) (client.Object, error) {
	var editors []string
	if c.Relation == Owned && c.State == Drifted {
		// Unforced, an apply names those who have changed our fields.
		_, err := c.applyOver(ctx, writer, c.Live, client.DryRunAll)
		if err != nil && !apierrors.IsConflict(err) && !IsRefusal(err) {
			return nil, err
		}
		editors = conflictingManagers(err)
	}
	return c.patchMetadata(ctx, writer, c.Live, func(object client.Object, ledger *ownership.Ledger) {
		if c.ReplacesApplier {
			isTracking := func(key, _ string) bool { return render.IsTrackingKey(key) }
			maps.DeleteFunc(object.GetLabels(), isTracking)
			maps.DeleteFunc(object.GetAnnotations(), isTracking)
			ledger.Succeed()
		}
		if c.Relation == Owned && HasForeignAnnotation(object, v2.RollbackAnnotation) {
			delete(object.GetAnnotations(), v2.RollbackAnnotation)
		}
		ledger.TakeEditsOf(editors)
		ledger.Unshare()
	})
}

func conflictingManagers(err error) (managers []string) {
	for _, cause := range statusCauses(err) {
		var manager string
		if _, err := fmt.Sscanf(cause.Message, "conflict with %q", &manager); err == nil {
			managers = append(managers, manager)
		}
	}
	return managers
}

// staleVersion makes an apply create-only: the API server ignores the resource
// version when it creates, and no existing child has this one.
const staleVersion = "1"

func (c Child) applyOver(ctx context.Context, writer client.Writer, live client.Object, option client.PatchOption) (client.Object, error) {
	object := c.withDigest(c.Object)
	object.SetResourceVersion(staleVersion)
	if live != nil {
		object.SetUID(live.GetUID())
		object.SetResourceVersion(live.GetResourceVersion())
	}
	body, err := json.Marshal(object)
	if err != nil {
		return nil, err
	}
	applied := emptyLike(c.Kind, object)
	err = writer.Patch(ctx, applied, client.RawPatch(types.ApplyPatchType, body), client.FieldOwner(ownership.Manager), option)
	return applied, err
}

// withDigest returns a copy of a form of the desired object, labelled with its digest.
func (c Child) withDigest(object client.Object) client.Object {
	object = Clone(object)
	object.SetLabels(labels.Merge(object.GetLabels(), labels.Set{v2.DigestLabel: c.Digest}))
	return object
}

// patchMetadata stores the changes, if any, that edit makes to the child's metadata
// and managed fields, and returns the child as it then is.
func (c Child) patchMetadata(ctx context.Context, writer client.Writer, live client.Object, edit func(client.Object, *ownership.Ledger)) (client.Object, error) {
	ledger, err := ownership.Read(live.GetManagedFields(), c.Kind.GroupVersion().String())
	if err != nil {
		return nil, err
	}
	hasReplicas, err := setsReplicas(c.Object)
	if err != nil {
		return nil, err
	}
	edited := Clone(live)
	edit(edited, ledger)
	if !hasReplicas {
		ledger.ReleaseReplicas()
	}
	if ledger.Changed() {
		entries, err := ledger.Entries()
		if err != nil {
			return nil, err
		}
		edited.SetManagedFields(entries)
	}
	if equality.Semantic.DeepEqual(live, edited) {
		return live, nil
	}
	return edited, writer.Patch(ctx, edited, client.MergeFromWithOptions(live, client.MergeFromWithOptimisticLock{}))
}

// setsReplicas reports whether an object of any kind has spec.replicas.
func setsReplicas(object client.Object) (bool, error) {
	var scalable struct {
		Spec struct {
			Replicas *int32 `json:"replicas"`
		} `json:"spec"`
	}
	body, err := json.Marshal(object)
	if err == nil {
		err = json.Unmarshal(body, &scalable)
	}
	return scalable.Spec.Replicas != nil, err
}

// emptyLike returns an object with only the name of another, to decode a response into.
func emptyLike(kind *render.Kind, object client.Object) client.Object {
	empty := kind.New()
	empty.SetNamespace(object.GetNamespace())
	empty.SetName(object.GetName())
	return empty
}
