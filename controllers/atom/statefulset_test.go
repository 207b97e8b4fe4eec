package atom_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/test/harness"
)

func withStatefulSet(image, fields string) string {
	return fmt.Sprintf("statefulSet: {template: {spec: {containers: [{name: app, image: %q, ports: [{containerPort: 5432}]}]}}, %s}", image, fields)
}

var _ = Describe("An Atom with a StatefulSet", func() {
	const claims = "volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 0.5Gi}}}}]"
	replicas := func() (string, error) { return get("statefulset/web", "{.spec.replicas}")() }
	images := func() (string, error) { return get("pods", "{..containers[0].image}")() }

	It("runs it with its headless Service, autoscaler and budget, repairs it, and is quiet", func() {
		runSpec(withStatefulSet("app:1", claims) + ", headlessService: {}, disruptionBudget: {}, autoscaling: {minReplicas: 2, maxReplicas: 3}")
		Expect(kubectl("get", "at/web")).To(MatchRegexp(`web +2/2 +app:1 +ClusterIP +5432/TCP +Ready`))
		Expect(get("statefulset/web", "{.spec.serviceName}")()).To(Equal("web-headless"))
		Expect(get("service/web-headless", "{.spec.clusterIP} {.spec.ports[*].port}")()).To(Equal("None 5432"))
		Expect(get("hpa/web", "{.spec.scaleTargetRef.kind}")()).To(Equal("StatefulSet"))
		Eventually(get("pdb/web", "{.status.currentHealthy}")).Should(Equal("2"))
		expectQuiet()

		kubectl("set", "image", "statefulset/web", "app=app:2")
		Eventually(get("statefulset/web", "{..containers[0].image}")).Should(Equal("app:1"))
		Expect(trySpec(withStatefulSet("app:1", ""))).To(harness.FailWith("spec.statefulSet: Forbidden"))
		Expect(trySpec(withContainer(""))).To(harness.FailWith("spec.statefulSet", "the kind of its workload cannot change"))
	})

	It("adopts one with no restart", func() {
		const spec = "replicas: 2, serviceName: db, selector: {matchLabels: {app: db}}, " + claims +
			", template: {metadata: {labels: {app: db}}, spec: {containers: [{name: app, image: app}]}}"
		mustPipe("{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db}, spec: {"+spec+"}}", "apply")
		Eventually(func() (string, error) {
			_ = startPods()
			return get("statefulset/db", "{.status.availableReplicas}")()
		}).Should(Equal("2"))
		before := podUIDs()
		Expect(adoptWith("statefulSetMetadata: {name: db}, statefulSet: {" + spec + "}")).NotTo(ContainSubstring("Warning"))
		Expect(get("statefulset/db", "{.metadata.generation} {.metadata.ownerReferences[0].name}")()).To(Equal("1 web"))
		Expect(podUIDs()).To(ConsistOf(before))
	})

	It("is scaled through either version, until its manifest is applied again", func() {
		apply := func(fields string) {
			mustPipe(manifest("v2", withStatefulSet("app:1", fields)), "apply", "--server-side")
		}
		apply("replicas: 2")
		awaitReady()
		Expect(kubectl("get", "atom/web", "--subresource=scale", "-o=jsonpath={.spec.replicas} {.status.replicas}")).To(Equal("2 2"))
		kubectl("scale", "atom/web", "--current-replicas=2", "--replicas=3")
		kubectl("label", "atom/web", "a=b")
		Eventually(get("statefulset/web", "{.metadata.labels.a} {.spec.replicas}")).Should(Equal("b 3"))
		kubectl("scale", "atoms.v1.apps.atom/web", "--replicas=0")
		Eventually(replicas).Should(Equal("0"))
		Expect(env.Kubectl(ctx, namespace, "scale", "atom/web", "--replicas=11")).Error().To(harness.FailWith("spec.statefulSet.replicas", "too many"))

		apply("replicas: 2")
		Eventually(replicas).Should(Equal("2"))
		harness.Edit(atom, func() { atom.Spec.StatefulSet.Replicas = new(int32(1)) })
		Eventually(replicas).Should(Equal("1"))
		harness.Edit(atom, func() { atom.Spec.StatefulSet.Replicas = nil })
		awaitReady()
		Expect(get("atom/web", "{.spec.deployment}")()).To(BeEmpty())
		Expect(replicas()).To(Equal("1"))
	})

	DescribeTable("goes by statefulSet.replicas in a manifest that was exported with the mirror", func(apply string) {
		for _, written := range []string{"1", "3", "3"} {
			mustPipe(manifest("v2", "deployment: {replicas: 2}, "+withStatefulSet("app:1", "replicas: "+written)), "apply", apply)
			Expect(get("atom/web", "{.spec.deployment.replicas}")()).To(Equal(written))
		}
		kubectl("scale", "atom/web", "--replicas=4")
		Expect(kubectl("label", "atom/web", "a=b")).To(ContainSubstring("spec.statefulSet.replicas: is 3, but the Atom was scaled to 4"))
		Expect(trySpec("deployment: {paused: true}, " + withStatefulSet("app:1", ""))).To(harness.FailWith("nothing but replicas"))
	},
		Entry("client-side", "--server-side=false"),
		Entry("server-side", "--server-side"),
	)

	It("can be read and labelled by a v1 client, which cannot damage it", func() {
		runSpec(withStatefulSet("app:1", "replicas: 2"))
		spec, generation := atom.Spec.DeepCopy(), atom.Generation
		old := &v1.Atom{ObjectMeta: harness.Named(namespace, "web")}
		Expect(harness.Refresh(old)()).To(HaveField("Status.Summary.Ready", "2/2"))
		harness.Edit(old, func() { old.Labels = map[string]string{"a": "b"} })
		harness.Edit(old, func() { old.Annotations = nil })
		kubectl("label", "atoms.v1.apps.atom/web", "c=d")
		mustPipe("{apiVersion: apps.atom/v1, kind: Atom, metadata: {name: web, labels: {e: f}}}", "apply", "--server-side", "--field-manager=old")
		Expect(harness.Refresh(atom)()).To(And(HaveField("Spec", BeComparableTo(*spec)), HaveField("Labels", HaveLen(3)), HaveField("Generation", generation)))

		Expect(pipe(manifest("v1", withContainer("")), "apply", "--server-side", "--field-manager=old")).Error().To(harness.FailWith("one or the other"))
		Expect(env.Kubectl(ctx, namespace, "annotate", "--overwrite", "atoms.v1.apps.atom/web", v2.FieldsAnnotation+"={}")).Error().
			To(harness.FailWith("cannot change"))
	})

	DescribeTable("goes back from a failed template, and replaces the pod that is stuck on it", func(fields string) {
		runSpec(fields + ", upgradeable: true, " + withStatefulSet("app:1", "replicas: 2"))
		first := pods()[0].UID
		resume := env.StopClock()
		harness.Edit(atom, func() {
			atom.Spec.StatefulSet.Template.Spec.Containers[0].Image, atom.Spec.StatefulSet.ProgressDeadlineSeconds = badImage, new(int32(1))
		})
		Eventually(images).Should(Equal("app:1 " + badImage))
		failed := `{"status":{"containerStatuses":[{"name":"app","image":"app:bad","state":{"waiting":{"reason":"ImagePullBackOff"}}}]}}`
		Expect(env.Status().Patch(ctx, &pods()[1], client.RawPatch(types.MergePatchType, []byte(failed)))).To(Succeed())
		Eventually(harness.Refresh(atom)).Should(harness.HaveCondition("Reconciling", metav1.ConditionTrue, v2.ReasonImagePullBackOff, "web-1"))

		resume()
		Eventually(images).Should(Equal("app:1 app:1"))
		Eventually(func(g Gomega) {
			g.Expect(startPods()).To(Succeed())
			g.Expect(harness.Refresh(atom)()).To(And(harness.BeStalled(v2.ReasonRolledBack, "ImagePullBackOff"), HaveField("Status.Summary.Ready", "2/2")))
			g.Expect(atom.Status.Workflow.AvailableReplicas).To(BeEquivalentTo(2))
		}).Should(Succeed())
		Expect(pods()[0].UID).To(Equal(first))
		Eventually(env.Events(ctx, namespace)).Should(ContainElement(HavePrefix("ReplacedPod: Deleted pod web-1")))
		expectQuiet()
	},
		Entry("whose children it owns", "deletionPolicy: Delete"),
		Entry("whose ownerless revision the StatefulSet must not adopt", "deletionPolicy: Orphan"),
	)

	It("stalls at its deadline, and gets over a bad template that is mended by hand", func() {
		runSpec(withStatefulSet("app:1", "replicas: 2"))
		mustPipe(manifest("v2", withStatefulSet(badImage, "replicas: 2, progressDeadlineSeconds: 1")), "apply")
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonDeadlineExceeded))
		runSpec(withStatefulSet("app:2", "replicas: 2"))
		Expect(images()).To(Equal("app:2 app:2"))
	})

	It("says why its pods are refused", func() {
		kubectl("label", "namespace", namespace, "pod-security.kubernetes.io/enforce=restricted")
		mustPipe(manifest("v2", withStatefulSet("app:1", "")), "apply")
		Eventually(func() (*v2.Atom, error) { poke(); return harness.Refresh(atom)() }).
			Should(harness.HaveCondition("Reconciling", metav1.ConditionTrue, v2.ReasonPodsRefused, "violates PodSecurity"))
	})

	It("reloads", func() {
		kubectl("create", "configmap", "settings", "--from-literal=COLOUR=blue")
		runSpec(fmt.Sprintf("reloadOnChange: true, statefulSet: {"+readsSettings+"}", "app:1"))
		before := podUIDs()
		kubectl("patch", "configmap/settings", `-p={"data":{"COLOUR":"green"}}`)
		Eventually(podUIDs).Should(And(HaveLen(1), Not(Equal(before))))
	})

	DescribeTable("refuses a mistake by its path", func(fields, path string) {
		Expect(trySpec(withStatefulSet("app:1", fields))).To(harness.FailWith("spec.statefulSet." + path))
	},
		Entry("a misspelt field", "updateStrategy: {rollingUpdate: {partion: 1}}", "updateStrategy.rollingUpdate.partion: Forbidden: unknown field"),
		Entry("a wrong type", "replicas: two", "replicas: Invalid value: must be of type int32, not string"),
		Entry("a bad quantity", "volumeClaimTemplates: [{spec: {resources: {requests: {storage: 1GB}}}}]", "volumeClaimTemplates[0].spec.resources.requests[storage]"),
		Entry("what only the API server knows", "podManagementPolicy: Eager", "podManagementPolicy"),
	)
})
