//go:build drills

package drills_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/watch"
	discoveryclient "k8s.io/client-go/kubernetes/typed/discovery/v1"
	"k8s.io/utils/ptr"
)

// watchEndpoints waits until that many Services have an endpoint. It sees every change, so outages lists even the shortest.
func watchEndpoints(namespace string, services int) (outages func() []string) {
	GinkgoHelper()
	watching, stop := context.WithCancel(ctx)
	DeferCleanup(stop)
	changes, err := discoveryclient.NewForConfigOrDie(env.Cluster.Config).EndpointSlices(namespace).Watch(watching, metav1.ListOptions{})
	Expect(err).NotTo(HaveOccurred())

	var mutex sync.Mutex
	var seen []string
	// serving has, for each Service, the slices that can take traffic.
	serving := map[string]sets.Set[string]{}
	go func() {
		for change := range changes.ResultChan() {
			slice, ok := change.Object.(*discoveryv1.EndpointSlice)
			if !ok {
				break
			}
			mutex.Lock()
			switch service := slice.Labels[discoveryv1.LabelServiceName]; {
			case change.Type != watch.Deleted && takesTraffic(slice):
				serving[service] = serving[service].Union(sets.New(slice.Name))
			case serving[service].Has(slice.Name) && serving[service].Delete(slice.Name).Len() == 0:
				seen = append(seen, fmt.Sprint(service, " lost its last endpoint at ", time.Now().Format(time.StampMilli)))
			}
			mutex.Unlock()
		}
		mutex.Lock()
		defer mutex.Unlock()
		seen = append(seen, "the watch has ended")
	}()
	Eventually(func() []string {
		mutex.Lock()
		defer mutex.Unlock()
		return slices.Collect(maps.Keys(serving))
	}).Should(HaveLen(services))
	return func() []string {
		mutex.Lock()
		defer mutex.Unlock()
		return slices.Clone(seen)
	}
}

func takesTraffic(slice *discoveryv1.EndpointSlice) bool {
	return len(slice.Ports) > 0 && slices.ContainsFunc(slice.Endpoints, func(endpoint discoveryv1.Endpoint) bool { return ptr.Deref(endpoint.Conditions.Ready, true) })
}
