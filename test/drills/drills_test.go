//go:build drills

package drills_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest/komega"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/hack/localcluster"
	"github.com/atom-operator/atom-operator/test/harness"
)

var _ = Describe("With two replicas, everything converges after", func() {
	var leader, standby *replica
	var w *workload

	BeforeEach(func() {
		leader = addReplica(true)
		Eventually(leader.Manager.Elected()).Should(BeClosed())
		standby = addReplica(true)
		w = startWorkload()
	})

	It("the leader is killed", func() {
		leader.remove().network.cut()
		leader.Kill()
		w.awaitEdits()
		w.stop()
		Eventually(standby.Manager.Elected()).Should(BeClosed())
		w.finish()
		expectRest()
	})

	It("a rolling restart, which fails no request", func() {
		for _, old := range []*replica{leader, standby} {
			addReplica(true)
			old.retire()
			w.awaitEdits()
		}
		w.finish()
		expectRest()
		Expect(w.failure()).To(Succeed())
	})

	It("the certificate is replaced, which fails no request", func() {
		served := func() ([]byte, error) { return harness.ServedCertificate(ctx, leader.Operator) }
		old, err := served()
		Expect(err).NotTo(HaveOccurred())
		kubectl(localcluster.OperatorNamespace, "delete", "secret/atom-operator-webhook-server-cert")
		Eventually(served).ShouldNot(Equal(old))
		addReplica(true)
		standby.retire()
		w.finish()
		expectRest()
		Expect(w.failure()).To(Succeed())
	})
})

// Without an election the replica outlives an outage, and must itself catch up.
var _ = Describe("With one replica, everything converges after", func() {
	var only *replica
	var w *workload

	BeforeEach(func() {
		only = addReplica(false)
		w = startWorkload()
	})
	JustAfterEach(func() {
		if !CurrentSpecReport().Failed() {
			w.finish()
			expectRest()
		}
	})

	It("the API server restarts", func() {
		// The clients' own retries can outlast a quick restart.
		Expect(env.Cluster.WithoutAPIServer(func() { Eventually(w.failure).Should(HaveOccurred()) })).To(Succeed())
	})

	It("it is cut off until its watches expire", func() {
		only.network.cut()
		kubectl(w.namespace, "delete", "service", appName(0))
		w.awaitEditsOf(nodeEdits)
		// A new API server has no history to resume a watch from.
		Expect(env.Cluster.RestartAPIServer()).To(Succeed())
		w.awaitEditsOf(nodeEdits)
		// No later edit may mend what it has missed.
		w.stop()
		lists := only.podLists.Load()
		only.network.lead(apiServer)
		Eventually(only.podLists.Load).Should(BeNumerically(">", lists))
	})

	It("the webhook is down, while repairs go on", func() {
		webhookService.cut()
		Eventually(w.failure).Should(harness.FailWith("webhook"))
		kubectl(w.namespace, "delete", "service", appName(0), "--wait=false")
		Eventually(komega.Get(&corev1.Service{ObjectMeta: harness.Named(w.namespace, appName(0))})).Should(Succeed())
		w.awaitEditsOf(nodeEdits)
		setReplicas(replicas)
	})

	It("a busy namespace is deleted", func() {
		doomed := startWorkload()
		kubectl("", "delete", "namespace", doomed.namespace, "--timeout=2m")
		doomed.abandon()
	})

	It("a node is drained", func() {
		node := kubectl(w.namespace, "get", "pods", "-l", v2.NameLabel, "-o=jsonpath={.items[0].spec.nodeName}")
		spared := kubectl(w.namespace, "get", "pods", "-l", v2.NameLabel, "--field-selector=spec.nodeName!="+node, "-o=jsonpath={.items[*].metadata.uid}")
		kubectl("", "drain", node, "--force", "--timeout=2m")
		DeferCleanup(func() { kubectl("", "uncordon", node) })
		Eventually(w.podUIDs).Should(HaveLen(len(w.appPods)))
		w.appPods = w.podUIDs()
		for uid := range strings.FieldsSeq(spared) {
			Expect(w.appPods).To(ContainElement(types.UID(uid)))
		}
	})

	It("a policy refuses a child and a pod's patches for a while", func() {
		refuse := func(resource, name string) (lift func()) {
			return env.Forbid(ctx, "", resource, name, func() error {
				_, err := env.Kubectl(ctx, w.namespace, "annotate", "--dry-run=server", resource+"/"+name, "tried=yes")
				return err
			})
		}
		liftForService, liftForPod := refuse("services", appName(0)), refuse("pods", "bare")
		kubectl(w.namespace, "delete", "service", appName(0), "--wait=false")
		Eventually(harness.Refresh(&v2.Atom{ObjectMeta: harness.Named(w.namespace, appName(0))})).Should(harness.BeStalled(v2.ReasonChildRefused))
		liftForService()

		// A failure is reported only for the labels that the rules still ask for, so the rules must hold still.
		w.awaitEdits()
		w.stop()
		w.running.Wait()
		Expect(w.setRule("rule-last", "refused")()).To(Succeed())
		Eventually(env.Events(ctx, w.namespace)).Should(ContainElement(HavePrefix(plv1.ReasonPatchFailed)))
		liftForPod()
	})

	DescribeTable("a namespace is restored from a backup", func(childrenFirst bool) {
		restored := startWorkload()
		restored.finish()
		owners := backUp(restored.namespace, &v2.AtomList{}, &plv1.PodLabelerList{})
		children := backUp(restored.namespace, &appsv1.DeploymentList{}, &corev1.ServiceList{}, &policyv1.PodDisruptionBudgetList{}, &appsv1.ControllerRevisionList{})
		restored.namespace, restored.nodeMarks = env.NewNamespace(ctx), nil
		delete(restored.rules, clusterRule)

		if !childrenFirst {
			restore(restored.namespace, owners)
		}
		restore(restored.namespace, children)
		Eventually(restored.podUIDs).Should(HaveLen(len(restored.appPods)))
		restored.appPods = restored.podUIDs()
		if childrenFirst {
			restore(restored.namespace, owners)
		}
		restored.verify()
	},
		Entry("children first", true),
		Entry("owners first", false),
	)
})

func backUp(namespace string, lists ...client.ObjectList) (objects []client.Object) {
	GinkgoHelper()
	for _, list := range lists {
		Expect(env.List(ctx, list, client.InNamespace(namespace))).To(Succeed())
		Expect(meta.EachListItem(list, func(item runtime.Object) error {
			object, _ := item.(client.Object)
			objects = append(objects, object)
			return nil
		})).To(Succeed())
	}
	return objects
}

// restore skips what exists, as backup tools do. Creating an object drops its status.
func restore(namespace string, objects []client.Object) {
	GinkgoHelper()
	for _, object := range objects {
		object.SetNamespace(namespace)
		object.SetUID("")
		object.SetResourceVersion("")
		object.SetOwnerReferences(nil)
		object.SetManagedFields(nil)
		if service, ok := object.(*corev1.Service); ok && service.Spec.ClusterIP != corev1.ClusterIPNone {
			service.Spec.ClusterIP, service.Spec.ClusterIPs = "", nil
		}
		Expect(client.IgnoreAlreadyExists(env.Create(ctx, object))).To(Succeed())
	}
}
