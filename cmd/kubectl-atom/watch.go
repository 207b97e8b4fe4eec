package main

import (
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// watchUntil calls isDone with the objects that the options select, at first and after changes, until it says so or fails.
// It outlasts closed watches and an API server that is away for a while. The objects must not be changed.
func watchUntil[T client.Object](ctx context.Context, kube *cluster, kind T, list client.ObjectList, isDone func([]T) (bool, error), options ...client.ListOption) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	informer := cache.NewSharedInformer(&cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, _ metav1.ListOptions) (runtime.Object, error) {
			// The informer's own options would accept a list from before the change that the user has just made.
			err := kube.List(ctx, list, options...)
			return list.DeepCopyObject(), err
		},
		WatchFuncWithContext: func(ctx context.Context, raw metav1.ListOptions) (watch.Interface, error) {
			return kube.Watch(ctx, list, append(slices.Clone(options), &client.ListOptions{Raw: &raw})...)
		},
	}, kind, 0)
	changed := make(chan struct{}, 1)
	notify := func(any) {
		select {
		case changed <- struct{}{}:
		default:
		}
	}
	// Neither fails before the informer runs.
	_, _ = informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: notify, DeleteFunc: notify, UpdateFunc: func(_, object any) { notify(object) }})
	_ = informer.SetWatchErrorHandler(func(_ *cache.Reflector, err error) {
		if apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err) {
			cancel(err)
		}
	})
	go informer.RunWithContext(ctx)
	for cache.WaitForCacheSync(ctx.Done(), informer.HasSynced) && ctx.Err() == nil {
		var objects []T
		for _, stored := range informer.GetStore().List() {
			if object, ok := stored.(T); ok {
				objects = append(objects, object)
			}
		}
		if done, err := isDone(objects); done || err != nil {
			return err
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
	return context.Cause(ctx)
}
