package podcache

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strconv"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
)

// podServer serves count pods, as a streaming list or else only in pages. The
// local control plane can do just one of the two, depending on its etcd.
func podServer(t *testing.T, count int, streaming bool) *httptest.Server {
	t.Helper()
	pod := func(i int) corev1.Pod {
		return corev1.Pod{
			TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"},
			ObjectMeta: metav1.ObjectMeta{Namespace: "a", Name: strconv.Itoa(i), ResourceVersion: "7"},
		}
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		g, query, out := NewWithT(t), r.URL.Query(), json.NewEncoder(w)
		w.Header().Set("Content-Type", runtime.ContentTypeJSON)
		send := func(eventType watch.EventType, pod corev1.Pod) {
			g.Expect(out.Encode(metav1.WatchEvent{Type: string(eventType), Object: runtime.RawExtension{Object: &pod}})).To(Succeed())
		}
		switch {
		case query.Has("sendInitialEvents") && !streaming:
			http.Error(w, "no streaming lists", http.StatusUnprocessableEntity)
		case query.Has("watch"):
			if streaming {
				for i := range count {
					send(watch.Added, pod(i))
				}
				end := pod(0)
				end.Annotations = map[string]string{metav1.InitialEventsAnnotationKey: "true"}
				send(watch.Bookmark, end)
			}
			send(watch.Deleted, pod(0))
			g.Expect(http.NewResponseController(w).Flush()).To(Succeed())
			<-r.Context().Done()
		default:
			g.Expect(streaming).To(BeFalse(), "the streaming list was given up")
			g.Expect(query.Get("resourceVersion")).To(BeEmpty(), "the API server would ignore the limit")
			g.Expect(query.Get("limit")).To(Equal(strconv.Itoa(pageSize)))
			first, _ := strconv.Atoi(query.Get("continue"))
			page := corev1.PodList{ListMeta: metav1.ListMeta{ResourceVersion: "7"}}
			for i := first; i < min(first+pageSize, count); i++ {
				page.Items = append(page.Items, pod(i))
			}
			if first+pageSize < count {
				page.Continue = strconv.Itoa(first + pageSize)
			}
			g.Expect(out.Encode(page)).To(Succeed())
		}
	}))
	t.Cleanup(server.Close)
	return server
}

func TestCacheFillsWithoutHoldingTheWholeList(t *testing.T) {
	for name, streaming := range map[string]bool{"streaming": true, "in pages": false} {
		t.Run(name, func(t *testing.T) {
			const count = 2*pageSize + 1
			g := NewWithT(t)
			core, err := corev1client.NewForConfig(&rest.Config{Host: podServer(t, count, streaming).URL})
			g.Expect(err).NotTo(HaveOccurred())
			cache := New(core, nil)
			go func() { _ = cache.Start(t.Context()) }()

			g.Eventually(cache.informers[0].HasSynced, time.Minute).Should(BeTrue())
			g.Eventually(func() *Pod { return cache.Get(types.NamespacedName{Namespace: "a", Name: "0"}) }, time.Minute).Should(BeNil())
			g.Expect(cache.InNamespace("a")).To(HaveLen(count - 1))
		})
	}
}
