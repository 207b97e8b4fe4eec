package podcache

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metainternalversion "k8s.io/apimachinery/pkg/apis/meta/internalversion"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/pager"
)

// pageSize bounds how many whole pods are in memory at once.
const pageSize = 100

// slimListWatch lists and watches pods, and hands on only their slim form.
func slimListWatch(pods corev1client.PodInterface) *toolscache.ListWatch {
	return &toolscache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, _ metav1.ListOptions) (runtime.Object, error) {
			return listInPages(ctx, pods)
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			events, err := pods.Watch(ctx, options)
			if err != nil {
				return nil, err
			}
			return newSlimWatch(events), nil
		},
	}
}

// listInPages ignores the resource version that an informer asks for, because
// with one the API server ignores the limit and sends every pod at once.
func listInPages(ctx context.Context, pods corev1client.PodInterface) (runtime.Object, error) {
	pages := pager.ListPager{PageSize: pageSize, PageFn: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		whole, err := pods.List(ctx, options)
		if err != nil {
			return nil, err
		}
		slim := &metainternalversion.List{ListMeta: whole.ListMeta}
		for i := range whole.Items {
			slim.Items = append(slim.Items, Slim(&whole.Items[i]))
		}
		return slim, nil
	}}
	list, _, err := pages.List(ctx, metav1.ListOptions{})
	return list, err
}

// newSlimWatch is watch.Filter without its goroutine leak, which strikes when a
// watch is stopped with an event in flight.
func newSlimWatch(whole watch.Interface) watch.Interface {
	events := make(chan watch.Event)
	slim := watch.NewProxyWatcher(events)
	go func() {
		defer close(events)
		defer whole.Stop()
		for {
			select {
			case <-slim.StopChan():
				return
			case event, open := <-whole.ResultChan():
				if !open {
					return
				}
				// A bookmark stays whole: its annotations mark the end of a streaming list.
				if pod, ok := event.Object.(*corev1.Pod); ok && event.Type != watch.Bookmark {
					event.Object = Slim(pod)
				}
				select {
				case <-slim.StopChan():
					return
				case events <- event:
				}
			}
		}
	}()
	return slim
}
