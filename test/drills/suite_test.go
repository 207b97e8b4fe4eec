//go:build drills

// Package drills_test breaks things while all the kinds are being edited, and
// checks that everything then converges. -ginkgo.seed repeats a run's edits.
package drills_test

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"k8s.io/client-go/rest"

	"github.com/atom-operator/atom-operator/controllers"
	"github.com/atom-operator/atom-operator/hack/localcluster"
	"github.com/atom-operator/atom-operator/test/harness"
)

func TestDrills(t *testing.T) { harness.RunSuite(t, "Fault drills") }

const nodeCount = 3

var (
	ctx = context.Background()
	env *harness.Env

	apiServer      string
	webhookService *relay
	replicas       []*replica
)

var _ = BeforeSuite(func() {
	// Informers and retries back off for up to a minute.
	SetDefaultEventuallyTimeout(2 * time.Minute)
	SetDefaultEventuallyPollingInterval(100 * time.Millisecond)
	env = harness.StartWith(ctx, localcluster.Options{SimulatedNodes: nodeCount}, "config/default", true)
	address, err := url.Parse(env.OperatorConfig.Host)
	Expect(err).NotTo(HaveOccurred())
	apiServer, webhookService = address.Host, newRelay(env.WebhookPort)
})

type replica struct {
	*harness.Operator
	network *relay
	// podLists counts how often it has begun to read every pod.
	podLists atomic.Int32
}

// addReplica starts one, and puts it in the webhook's Service.
func addReplica(elect bool) *replica {
	GinkgoHelper()
	r, shared := &replica{network: newRelay(0, apiServer)}, env.OperatorConfig
	defer func() { env.OperatorConfig = shared }()
	env.OperatorConfig = rest.CopyConfig(shared)
	env.OperatorConfig.Host = "https://" + r.network.address
	env.OperatorConfig.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return promhttp.RoundTripperFunc(func(request *http.Request) (*http.Response, error) {
			if query := request.URL.Query(); request.URL.Path == "/api/v1/pods" && (query.Has("limit") || query.Has("sendInitialEvents")) {
				r.podLists.Add(1)
			}
			return next.RoundTrip(request)
		})
	})
	r.Operator = env.StartReplica(ctx, func(o *controllers.Options) { o.WebhookPort, o.LeaderElect = harness.FreePort(), elect })
	setReplicas(append(replicas, r))
	DeferCleanup(func() {
		if slices.Contains(replicas, r) {
			r.remove().Stop()
		}
	})
	return r
}

// remove takes the replica out of the Service.
func (r *replica) remove() *replica {
	setReplicas(slices.DeleteFunc(replicas, func(other *replica) bool { return other == r }))
	return r
}

// retire stops the replica as the kubelet would. In place of the pod's preStop pause, a handshake
// shows that it has accepted every connection that the Service sent it.
func (r *replica) retire() {
	GinkgoHelper()
	Expect(harness.ServedCertificate(ctx, r.remove().Operator)).NotTo(BeEmpty())
	r.Stop()
}

func setReplicas(running []*replica) {
	replicas = running
	var targets []string
	for _, r := range running {
		targets = append(targets, loopback(r.Options.WebhookPort))
	}
	webhookService.lead(targets...)
}

func kubectl(namespace string, args ...string) string {
	GinkgoHelper()
	output, err := env.Kubectl(ctx, namespace, args...)
	Expect(err).NotTo(HaveOccurred())
	return output
}
