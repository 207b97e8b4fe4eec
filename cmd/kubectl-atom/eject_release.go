package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/clean"
	"github.com/atom-operator/atom-operator/controllers/atom/ownership"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// release deletes the Atom first, or the operator would put its marks back.
func (o *ejectOptions) release(ctx context.Context, kube client.Client) error {
	if err := kube.Delete(ctx, o.atom, client.PropagationPolicy(metav1.DeletePropagationOrphan), client.Preconditions{UID: &o.atom.UID}); err != nil {
		return err
	}
	var failure error
	for _, child := range o.children {
		kind := render.KindNamed(child.GetObjectKind().GroupVersionKind().Kind)
		err := retry.RetryOnConflict(conflictBackoff, func() error { return o.unmark(ctx, kube, kind, child.GetName()) })
		// With the Atom gone there is no second run, so one failure stops no other.
		if client.IgnoreNotFound(err) != nil {
			failure = errors.Join(failure, fmt.Errorf("%s %s cannot be freed of the operator's labels: %w", kind.Kind, child.GetName(), err))
		}
	}
	return failure
}

// unmark leaves an object as if kubectl had applied it server-side, after which neither kind of apply meets a conflict.
func (o *ejectOptions) unmark(ctx context.Context, kube client.Client, kind *render.Kind, name string) error {
	var live metav1.PartialObjectMetadata
	live.SetGroupVersionKind(kind.GroupVersionKind)
	if err := kube.Get(ctx, o.cluster.key(name), &live); err != nil {
		return err
	}
	ledger, err := ownership.Read(live.ManagedFields, kind.GroupVersion().String())
	if err != nil {
		return err
	}
	ledger.HandOver("kubectl")
	plain := live.DeepCopy()
	if plain.ManagedFields, err = ledger.Entries(); err != nil {
		return err
	}
	clean.Unmark(plain)
	plain.OwnerReferences = slices.DeleteFunc(plain.OwnerReferences, func(owner metav1.OwnerReference) bool { return owner.UID == o.atom.UID })
	return kube.Patch(ctx, plain, client.MergeFromWithOptions(&live, client.MergeFromWithOptimisticLock{}))
}

// deleteRecords may fail, since the built-in role "edit" cannot delete a ControllerRevision.
func (o *ejectOptions) deleteRecords(ctx context.Context) {
	for _, record := range o.records {
		goesWithWorkload := record.GetLabels()[v2.HistoryLabel] != ""
		if err := o.cluster.Delete(ctx, record); client.IgnoreNotFound(err) != nil && !goesWithWorkload {
			o.remarkf("One of the operator's records stays, and does no harm: %v", err)
		}
	}
}

func (o *ejectOptions) awaitDeletion(ctx context.Context) {
	err := wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, 10*time.Second, true, func(ctx context.Context) (bool, error) {
		var left v2.Atom
		err := o.cluster.Get(ctx, o.cluster.key(o.atom.Name), &left)
		return apierrors.IsNotFound(err) || err == nil && left.UID != o.atom.UID, client.IgnoreNotFound(err)
	})
	if err != nil {
		o.remarkf("The Atom is still being deleted, which cannot finish while the operator's webhooks are down. The app no longer depends on it")
	}
}
