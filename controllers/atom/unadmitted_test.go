package atom_test

import (
	"fmt"
	"sort"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers"
	"github.com/atom-operator/atom-operator/test/harness"
)

var _ = Describe("Without admission", Ordered, func() {
	// The one suite shares its cluster, so these specs exempt their namespaces.
	const exempt = "test.example.com/no-admission"

	BeforeAll(func() {
		selector := &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{Key: exempt, Operator: metav1.LabelSelectorOpDoesNotExist}}}
		configuration := &admissionregistrationv1.ValidatingWebhookConfiguration{ObjectMeta: harness.Named("", "atom-operator-validating-webhook-configuration")}
		harness.Edit(configuration, func() {
			for i := range configuration.Webhooks {
				configuration.Webhooks[i].NamespaceSelector = selector
			}
		})
	})

	BeforeEach(func() {
		kubectl("label", "namespace", namespace, exempt+"=true")
		Eventually(func() (string, error) { return pipe(manifest("v2", withReplicas(99)), "create", "--dry-run=server") }).ShouldNot(BeEmpty())
	})

	It("a bad Atom is Stalled with the server's message, backs off, and holds up no other", func() {
		bad := atom.DeepCopy()
		bad.Name, bad.Spec.Service, container(&bad.Spec.Deployment).Name = "bad", nil, "Not_Valid"
		env.StopClock()
		attempts := env.Writes(namespace + "/deployments/bad")
		Expect(env.Create(ctx, bad)).To(Succeed())
		Eventually(harness.Refresh(bad)).Should(harness.BeStalled(v2.ReasonChildRefused, "spec.deployment.template.spec.containers[0].name", "Not_Valid"))
		run()
		Consistently(func() int { return len(attempts()) }).Should(BeNumerically("<", 6))
	})

	It("a bad edit leaves the app, and what others added to it, as they were", func() {
		run()
		kubectl("set", "env", "deployment/web", "INJECTED=1")
		harness.Edit(atom, func() { container(&atom.Spec.Deployment).Env = []corev1.EnvVar{{Name: "A=B"}} })
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonChildRefused, "env[0].name"))
		harness.Edit(atom, func() { container(&atom.Spec.Deployment).Env = nil })
		awaitReady()
		Expect(container(&deployment.Spec).Env).To(ConsistOf(HaveField("Name", "INJECTED")))
	})

	It("an Atom whose node port is taken runs once the port is free", func() {
		kubectl("create", "service", "nodeport", "holder", "--tcp=80", "--node-port=30005")
		atom.Spec.Service.Ports[0].NodePort = 30005
		Expect(env.Create(ctx, atom)).To(Succeed())
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonChildRefused, "already allocated"))
		kubectl("delete", "service/holder")
		awaitReady()
	})

	It("an Atom that leaves no room for its status gets a brief one", func() {
		run()
		env.RunOperatorForSpec(ctx, func(o *controllers.Options) { o.Controllers = []string{controllers.NoderequestController} })
		grow := func(size int) error {
			patch := fmt.Appendf(nil, `{"spec":{"deployment":{"template":{"spec":{"hostname":%q}}}}}`, strings.Repeat("a", size))
			return env.Patch(ctx, atom, client.RawPatch(types.MergePatchType, patch))
		}
		// The last write to succeed is the largest that can, to within a step.
		const etcdLimit, step = 3 << 19, 100
		sort.Search(100, func(i int) bool { return grow(etcdLimit-(100-i)*step) != nil })
		DeferCleanup(func() { kubectl("delete", "atom/web") })

		env.RunOperator(ctx)
		Eventually(harness.Refresh(atom)).Should(And(HaveField("Status.ObservedGeneration", atom.Generation), HaveField("Status.Children", BeEmpty())))
		Expect(atom.Status.Summary.Status).NotTo(Equal("Ready"))
		Eventually(env.Events(ctx, namespace)).Should(ContainElement(HavePrefix("TooLarge")))
	})

	It("a malformed StatefulSet breaks no list, loses nothing, and leaves the app as it was", func() {
		runSpec(withStatefulSet("app:1", ""))
		const mistakes = `{"replicas":"two","volumeClaimTemplates":[{"spec":{"resources":{"requests":{"storage":"1e999999999"}}}}]}`
		kubectl("patch", "atom/web", "--type=merge", `-p={"spec":{"statefulSet":`+mistakes+`}}`)
		env.RunOperator(ctx)
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonInvalidSpec, "spec.statefulSet.replicas", "requests[storage]"))
		kubectl("label", "atoms.v1.apps.atom", "--all", "a=b")
		harness.Edit(atom, func() { atom.Labels["c"] = "d" })
		Expect(get("atom/web", "{.spec.statefulSet.replicas} {..containers[0].image}")()).To(Equal("two app:1"))
		Expect(get("statefulset/web", "{.metadata.generation}")()).To(Equal("1"))
	})

	It("a malformed annotation fails no conversion", func() {
		mustPipe(withFieldsAnnotation("v1", `{"spec":{"upgradeable":"yes","huge":1e999}}`), "create")
		awaitReady()
		Expect(atom.Annotations).To(BeEmpty())
	})

	It("fields that were left in the annotation of a v2 Atom count, and can be moved back", func() {
		mustPipe(withFieldsAnnotation("v2", `{"spec":{"deploymentMetadata":{"labels":{"a":"b"}}}}`), "create")
		awaitReady()
		Expect(deployment.Labels).To(HaveKeyWithValue("a", "b"))
		kubectl("patch", "atoms.v1.apps.atom", "web", "--subresource=status", "--type=merge", "-p={}")
		Expect(harness.Refresh(atom)()).To(And(HaveField("Annotations", BeEmpty()), HaveField("Spec.DeploymentMetadata.Labels", HaveKey("a"))))
	})

	It("the schema refuses whatever the cache could not decode", func() {
		undecodable := map[string]string{
			withContainer("") + ", service: {ports: [{port: 80, targetPort: 99999999999}]}":                           "targetPort",
			withContainer("ports: [{containerPort: 99999999999}]"):                                                    "containerPort",
			withContainer("securityContext: {runAsUser: 1e+30}"):                                                      "runAsUser",
			"deployment: {template: {metadata: {creationTimestamp: '2020-01-01t00:00:00z'}, spec: {containers: []}}}": "creationTimestamp",
		}
		for _, quantity := range []string{"'1e1.5'", "'1e999999999'", "''", "true", "{}", "{a: 1}", "[]", "[1]", "1GB"} {
			undecodable[withContainer("resources: {limits: {cpu: "+quantity+"}}")] = "resources.limits.cpu"
		}
		for spec, field := range undecodable {
			_, err := pipe(manifest("v1", spec), "create")
			Expect(err).To(harness.FailWith(field), spec)
		}
	})
})
