package migration

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	maxPageSize = 500
	// secondsPerPage sizes pages so that progress is reported about that often.
	secondsPerPage = 2
)

// rewriter makes the API server store objects afresh. It reads only their metadata.
type rewriter struct {
	live     client.Reader
	client   client.Client
	limiter  *rate.Limiter
	workers  int
	pageSize int64
}

type page struct {
	keys      []client.ObjectKey
	next      string
	remaining int
}

type failure struct {
	key client.ObjectKey
	err error
}

func (f failure) Error() string {
	return fmt.Sprintf("cannot rewrite %s: %v", strings.TrimPrefix(f.key.String(), "/"), f.err)
}

func kindOf(crd *apiextensionsv1.CustomResourceDefinition) schema.GroupVersionKind {
	return schema.GroupVersionKind{Group: crd.Spec.Group, Version: storageOf(crd).Name, Kind: crd.Spec.Names.Kind}
}

// list reads one page. client-go's pager cannot stop between pages, or go on after its token has expired.
func (r rewriter) list(ctx context.Context, crd *apiextensionsv1.CustomResourceDefinition, next string) (page, error) {
	var list metav1.PartialObjectMetadataList
	list.SetGroupVersionKind(kindOf(crd))
	err := r.live.List(ctx, &list, client.Limit(r.pageSize), client.Continue(next))

	var refusal apierrors.APIStatus
	if next != "" && apierrors.IsResourceExpired(err) && errors.As(err, &refusal) {
		// The server offers to go on from the same key in today's list, or else the
		// pass goes back to the start. What was made since is already stored right.
		return r.list(ctx, crd, refusal.Status().Continue)
	}
	if err != nil {
		return page{}, fmt.Errorf("listing %s: %w", crd.Name, err)
	}
	listed := page{next: list.Continue, remaining: int(ptr.Deref(list.RemainingItemCount, 0))}
	for i := range list.Items {
		listed.keys = append(listed.keys, client.ObjectKeyFromObject(&list.Items[i]))
	}
	return listed, nil
}

func (r rewriter) rewrite(ctx context.Context, crd *apiextensionsv1.CustomResourceDefinition, keys []client.ObjectKey) []failure {
	outcomes := make([]failure, len(keys))
	var workers errgroup.Group
	workers.SetLimit(r.workers)
	for i, key := range keys {
		workers.Go(func() error {
			outcomes[i] = failure{key, r.rewriteOne(ctx, crd, key)}
			return nil
		})
	}
	_ = workers.Wait()
	return slices.DeleteFunc(outcomes, func(outcome failure) bool { return outcome.err == nil })
}

// rewriteOne sends an empty patch, which cannot conflict with or undo an edit.
// Sent to the status, it also passes by admission and validation of the spec.
func (r rewriter) rewriteOne(ctx context.Context, crd *apiextensionsv1.CustomResourceDefinition, key client.ObjectKey) error {
	if err := r.limiter.Wait(ctx); err != nil {
		return err
	}
	if err := r.checkConversion(ctx, crd, key); err != nil {
		return ignoreDeleted(err, key)
	}
	object := &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
	object.SetGroupVersionKind(kindOf(crd))
	nothing := client.RawPatch(types.MergePatchType, []byte("{}"))
	if subresources := storageOf(crd).Subresources; subresources != nil && subresources.Status != nil {
		return ignoreDeleted(r.client.Status().Patch(ctx, object, nothing), key)
	}
	return ignoreDeleted(r.client.Patch(ctx, object, nothing), key)
}

// checkConversion reads the object in the other versions. A write while that fails would
// erase its managed fields (kubernetes/kubernetes#136919).
func (r rewriter) checkConversion(ctx context.Context, crd *apiextensionsv1.CustomResourceDefinition, key client.ObjectKey) error {
	for _, version := range crd.Spec.Versions {
		if !version.Served || version.Storage {
			continue
		}
		object := &metav1.PartialObjectMetadata{}
		object.SetGroupVersionKind(kindOf(crd).GroupKind().WithVersion(version.Name))
		if err := r.live.Get(ctx, key, object); err != nil {
			return err
		}
	}
	return nil
}

// ignoreDeleted tells an object that is gone from a path that is not served, which is also a 404.
func ignoreDeleted(err error, key client.ObjectKey) error {
	var refusal apierrors.APIStatus
	if apierrors.IsNotFound(err) && !apierrors.IsUnexpectedServerError(err) && errors.As(err, &refusal) {
		if details := refusal.Status().Details; details != nil && details.Name == key.Name {
			return nil
		}
	}
	return err
}
