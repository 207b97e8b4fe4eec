package drain_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest/komega"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/test/harness"
)

// recorded runs the verb through a proxy, and also returns its requests, each as "METHOD path?query".
func recorded(args ...string) (result, []string) {
	GinkgoHelper()
	return proxied(func(*http.Request) {}, args...)
}

// proxied is recorded, with something to do before each request.
func proxied(before func(*http.Request), args ...string) (result, []string) {
	GinkgoHelper()
	target, err := url.Parse(env.Cluster.Config.Host)
	Expect(err).NotTo(HaveOccurred())
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.Transport, err = rest.TransportFor(env.Cluster.Config)
	Expect(err).NotTo(HaveOccurred())
	var (
		mutex    sync.Mutex
		requests []string
	)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mutex.Lock()
		requests = append(requests, r.Method+" "+r.URL.RequestURI())
		mutex.Unlock()
		before(r)
		proxy.ServeHTTP(w, r)
	}))
	ran := drainCheck(append(args, "--server="+server.URL)...)
	server.Close()
	return ran, requests
}

func kubectl(manifest string, args ...string) {
	GinkgoHelper()
	Expect(env.Pipe(ctx, namespace, manifest, args...)).Error().NotTo(HaveOccurred())
}

// troubled has one of everything that the verb reads.
var troubled = gathered("4", "4", "4",
	app{Replicas: 2, CPU: "1", Budget: "minAvailable: 2"}, app{Kind: "StatefulSet", Replicas: 1, CPU: "1", VolumeIn: onFirstNode},
	app{Kind: "Pod", CPU: "1", Spec: scratch}, app{Replicas: 1, CPU: "1", Spec: spread("DoNotSchedule") + ", nodeSelector: {topology.kubernetes.io/zone: local-1a}"},
	app{Kind: "DaemonSet", CPU: "100m", Spec: toleratesAll + ", nodeSelector: {role: worker}"})

var _ = Describe("drain-check", func() {
	DescribeTable("answers bad input with one line", func(commandLine, want string) {
		Expect(drainCheck(strings.Fields(commandLine)...)).To(And(
			HaveField("Code", 2), HaveField("Stdout", ""), HaveField("Stderr", And(MatchRegexp(`^error: .*\n$`), ContainSubstring(want)))))
	},
		Entry(nil, "", "either the names of nodes or --selector"),
		Entry(nil, "simulated-1 -l a=b", "either the names of nodes or --selector"),
		Entry(nil, "simulated-1 nope", `no node "nope"`),
		Entry(nil, "-l a=b", "no node has the labels a=b"),
		Entry(nil, "-l a=(", "--selector"),
		Entry(nil, "simulated-1 -o wide", "json or yaml"),
		Entry(nil, "simulated-1 --as nobody", "forbidden"),
	)

	It("takes nodes by label, or by name with or without the kind", func() {
		both := HaveField("Nodes", []string{"simulated-1", "simulated-4"})
		Expect(drainCheck("-o=json", "-l=topology.kubernetes.io/zone=local-1a").report()).To(both)
		Expect(drainCheck("-o=json", "node/simulated-4", "simulated-1", "simulated-1").report()).To(both)
		Expect(drainCheck("-o=yaml", "simulated-1").Stdout).To(MatchYAML("{verdict: 'Yes', nodes: [simulated-1], evictions: 0, unreadNodes: 0, findings: []}"))
	})

	It("says what stands in the way, and sends nothing but GET", func() {
		arrange(troubled)
		ran, requests := recorded("simulated-1")
		GinkgoWriter.Println(ran.Stdout)
		Expect(ran).To(And(HaveField("Code", no), HaveField("Stderr", ""), HaveField("Stdout", MatchRegexp(
			`(?s)^No: a drain of simulated-1 .*Bare pods that would be lost:\n  %s/app-\w+-2\n.*Budgets that would block:\n  %[1]s/app-\w+-0\n`+
				`.*emptyDir scratch.*nowhere to go:\n  %[1]s/app-\w+-1-0\n.*out of reach of the volume.*Move its data.*may have nowhere to go.*DoNotSchedule`, namespace))))
		Expect(requests).To(HaveEach(HavePrefix("GET ")))
	})

	It("needs no more than the role in its manual", func() {
		manual, err := os.ReadFile("../../docs/drain-check.md")
		Expect(err).NotTo(HaveOccurred())
		kubectl(string(regexp.MustCompile("(?s)```yaml\n(.*?kind: ClusterRole.*?)```").FindSubmatch(manual)[1]), "apply")
		kubectl("", "create", "clusterrolebinding", "drain-check", "--clusterrole=drain-check", "--user=reader")
		arrange(troubled)
		Eventually(drainCheck).WithArguments("simulated-1", "--as=reader").Should(Equal(drainCheck("simulated-1")))
	})

	It("goes on without a node that is deleted while it reads", func() {
		arrange(gathered("4", "4", "4", app{Replicas: 1, CPU: "1"}))
		node := &corev1.Node{ObjectMeta: harness.Named("", "leaving")}
		Expect(env.Create(ctx, node)).To(Succeed())
		ran, _ := proxied(func(r *http.Request) {
			defer GinkgoRecover()
			if r.URL.Path == "/api/v1/nodes/leaving" {
				Expect(env.Delete(ctx, node)).To(Succeed())
			}
		}, "simulated-1", "-o=json")
		Expect(ran.report()).To(And(HaveField("Verdict", "Yes"), HaveField("UnreadNodes", 0)))
	})

	It("is decisive for an Atom", func() {
		arrange(gathered("4", "4", "4"))
		kubectl("", "apply", "-f=../../config/samples/apps_v2_atom_production.yaml")
		DeferCleanup(kubectl, "", "delete", "atoms", "--all")
		kubectl("", "wait", "atoms", "--all", "--for=condition=Ready", "--timeout=60s")
		node := awaitQuiet().pods[0].Spec.NodeName
		Expect(drainCheck(node)).To(And(HaveField("Code", yes), HaveField("Stdout", MatchRegexp(`^Yes: a drain of %s would finish, evicting [1-9] pods?\.\n$`, node))))
	})

	It("lists the pods of few nodes in a large cluster, and does not trust a stale Noderequest for a yes", func() {
		const small = 140
		arrange(gathered("0", "0", "2", app{Replicas: 1, CPU: "2"}))
		DeferCleanup(func() {
			Expect(env.DeleteAllOf(ctx, &corev1.Node{}, client.HasLabels{"small"})).To(Succeed())
		})
		for i := range small {
			// The name sorts before those of the roomy nodes.
			node := &corev1.Node{ObjectMeta: harness.Named("", fmt.Sprint("little-", i)), Status: corev1.NodeStatus{Allocatable: harness.Resources("cpu", "1", "pods", "9")}}
			node.Labels, node.Annotations = map[string]string{"small": ""}, map[string]string{"kwok.x-k8s.io/node": "fake"}
			Expect(env.Create(ctx, node)).To(Succeed())
		}
		Eventually(komega.ObjectList(&nrv1.NoderequestList{})).Should(HaveField("Items", And(
			HaveLen(small+nodeCount+1), HaveEach(And(HaveField("Status.State", nrv1.StateReady), HaveField("Status.Taints", BeEmpty()))))))

		ran, requests := recorded("simulated-1", "-o=json")
		Expect(ran.report()).To(And(HaveField("Verdict", "Yes"), HaveField("UnreadNodes", BeNumerically(">", 120))))
		lists := slices.DeleteFunc(requests, func(request string) bool { return !strings.Contains(request, "/pods") })
		Expect(lists).To(And(HaveLen(20), HaveEach(ContainSubstring("fieldSelector=spec.nodeName"))))
		Expect(lists[1:]).To(HaveEach(ContainSubstring("resourceVersion=0")))

		env.StopOperator()
		DeferCleanup(func() { env.RunOperator(ctx) })
		app{Kind: "Pod", Node: 3, CPU: "1"}.create("newcomer")
		awaitQuiet()
		Expect(drainCheck("simulated-1")).To(And(HaveField("Code", no), HaveField("Stdout", ContainSubstring("taken from Noderequests"))))
	})
})
