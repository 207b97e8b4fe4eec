package atom_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/test/harness"
)

const handWritten = `
apiVersion: apps/v1
kind: Deployment
metadata:
	name: web
	labels: {app.kubernetes.io/instance: argo, team: a}
	annotations: {argocd.argoproj.io/tracking-id: web}
spec:
	replicas: 2
	selector: {matchLabels: {app: web}}
	template:
		metadata: {labels: {app: web}}
		spec: {containers: [{name: app, image: "app:1", env: [{name: A, value: "1"}]}]}
---
apiVersion: v1
kind: Service
metadata: {name: web, annotations: {lb: internal}}
spec: {type: NodePort, selector: {app: web}, ports: [{name: http, port: 80}]}`

func awaitHandWritten() {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		g.Expect(startPods()).To(Succeed())
		g.Expect(harness.Refresh(deployment)()).To(HaveField("Status", And(
			HaveField("ObservedGeneration", deployment.Generation), HaveField("UpdatedReplicas", int32(2)),
			HaveField("AvailableReplicas", int32(2)), HaveField("Replicas", int32(2)),
		)))
	}).Should(Succeed())
	Expect(harness.Refresh(service)()).NotTo(BeNil())
}

var _ = Describe("An object with a child's name", func() {
	It("is never touched, and the Atom runs once it goes", func() {
		mustPipe(handWritten, "apply")
		deploymentWrites, serviceWrites := env.Writes(namespace+"/deployments"), env.Writes(namespace+"/services")
		Expect(mustPipe(manifest("v2", withContainer("")+", service: {ports: [{port: 80}]}"), "apply")).
			To(ContainSubstring("Warning: metadata.name: Deployment web already exists"))
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonNameTaken, "Deployment web", v2.AdoptAnnotation))
		Expect(append(deploymentWrites(), serviceWrites()...)).To(BeEmpty())

		kubectl("delete", "deployment/web")
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonNameTaken, "Service web"))
		harness.Edit(atom, func() { atom.Spec.Service = nil })
		awaitReady()
		Expect(serviceWrites()).To(BeEmpty())
	})

	It("is not adopted if it has an owner", func() {
		mustPipe(handWritten, "apply")
		owner := &corev1.ConfigMap{ObjectMeta: harness.Named(namespace, "parent")}
		Expect(env.Create(ctx, owner)).To(Succeed())
		harness.Edit(deployment, func() {
			deployment.OwnerReferences = []metav1.OwnerReference{{APIVersion: "v1", Kind: "ConfigMap", Name: owner.Name, UID: owner.UID}}
		})
		atom.Annotations = map[string]string{v2.AdoptAnnotation: "true"}
		Expect(env.Create(ctx, atom)).To(Succeed())
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonNameTaken, "belongs to ConfigMap parent"))
		Expect(harness.Refresh(service)()).To(HaveField("OwnerReferences", BeEmpty()), "nor is its Service")
	})

	It("cannot be overwritten by an apply that means to create", func() {
		mustPipe(handWritten, "apply")
		const creating = "{apiVersion: v1, kind: Service, metadata: {name: web, resourceVersion: '1'}, spec: {ports: [{name: http, port: 80}]}}"
		Expect(env.Patch(ctx, service, client.RawPatch(types.ApplyPatchType, []byte(creating)), client.FieldOwner("test"), client.ForceOwnership)).
			To(MatchError(apierrors.IsConflict, "conflict"))
	})

	DescribeTable("is adopted on request, without a restart", func(verb ...string) {
		mustPipe(handWritten, verb...)
		kubectl("rollout", "restart", "deployment/web")
		awaitHandWritten()
		running, addresses := podUIDs(), service.Spec.DeepCopy()

		atom.Annotations = map[string]string{v2.AdoptAnnotation: "true"}
		atom.Spec.Deployment.Replicas = nil
		container(&atom.Spec.Deployment).Env = []corev1.EnvVar{{Name: "A", Value: "1"}}
		run()
		Expect(podUIDs()).To(ConsistOf(running))
		Expect(metav1.IsControlledBy(deployment, atom)).To(BeTrue())
		Expect(service.Spec).To(BeComparableTo(*addresses))
		Expect(service.Annotations).To(Equal(map[string]string{"lb": "internal"}))
		Expect(labelsOf(deployment)).To(Equal(map[string]string{"team": "a", v2.NameLabel: "web"}))
		Expect(deployment.Annotations).To(HaveLen(1), "only the revision should be left")
		Expect(deployment.ManagedFields).To(HaveEach(HaveField("Manager",
			BeElementOf("atom-operator", "before-adoption", "kubectl-rollout", "kube-controller-manager"))))
		Eventually(env.Events(ctx, namespace)).Should(ContainElement("Adopted: Adopted Deployment web"))

		harness.Edit(atom, func() { container(&atom.Spec.Deployment).Env = nil })
		awaitReady()
		Expect(container(&deployment.Spec).Env).To(BeEmpty())
	},
		Entry("from client-side apply", "apply"),
		Entry("from server-side apply", "apply", "--server-side"),
		Entry("from a plain create", "create"),
	)

	It("is adopted only for an author who may update and delete it", func() {
		mustPipe(handWritten, "apply")
		env.Grant(ctx, namespace, "dev", "atom-operator-view", "get", "atoms")
		env.Grant(ctx, namespace, "dev", "atom-operator-edit", "create", "atoms")
		mustPipe(manifest("v2", withContainer("")), "apply", "--as=dev")
		adopt := []string{"annotate", "atom/web", v2.AdoptAnnotation + "=true", "--as=dev"}
		_, err := env.Kubectl(ctx, namespace, adopt...)
		Expect(err).To(harness.FailWith(v2.AdoptAnnotation, `"dev" may not update it`))

		By("also when an Atom that already adopts gains a child")
		kubectl(adopt[:3]...)
		awaitReady()
		addService := []string{"patch", "atom/web", "--type=merge", "--as=dev", `-p={"spec":{"service":{"ports":[{"port":80}]}}}`}
		_, err = env.Kubectl(ctx, namespace, addService...)
		Expect(err).To(harness.FailWith("Service web", `"dev" may not update it`))

		env.Grant(ctx, namespace, "dev", "edit", "delete", "services")
		kubectl(addService...)
	})

	It("is adopted anew if an Atom left it behind, and a tool has applied it since", func() {
		atom.Annotations, atom.Spec.DeletionPolicy = map[string]string{v2.AdoptAnnotation: "true"}, v2.DeletionPolicyOrphan
		container(&atom.Spec.Deployment).Env = []corev1.EnvVar{{Name: "A", Value: "1"}}
		again := atom.DeepCopy()
		mustPipe(handWritten, "apply", "--server-side")
		run()
		kubectl("delete", "atom/web")
		mustPipe(handWritten, "apply", "--server-side", "--force-conflicts", "--field-manager=argocd-controller")

		atom = again
		run()
		Expect(deployment.Annotations).NotTo(HaveKey("argocd.argoproj.io/tracking-id"), "the tool would prune it")
		harness.Edit(atom, func() { container(&atom.Spec.Deployment).Env = nil })
		awaitReady()
		Expect(container(&deployment.Spec).Env).To(BeEmpty())
	})

	It("is taken back unasked if it bears the Atom's mark, as after a restore", func() {
		mustPipe(strings.NewReplacer("team: a", v2.NameLabel+": web", "annotations: {lb: internal}", "labels: {"+v2.NameLabel+": web}").Replace(handWritten), "create")
		awaitHandWritten()
		running := podUIDs()
		container(&atom.Spec.Deployment).Env = []corev1.EnvVar{{Name: "A", Value: "1"}}
		run()
		Expect(podUIDs()).To(ConsistOf(running))
		Expect(metav1.IsControlledBy(service, atom)).To(BeTrue())

		harness.Edit(atom, func() { container(&atom.Spec.Deployment).Env = nil })
		awaitReady()
		Expect(container(&deployment.Spec).Env).To(BeEmpty())
	})
})

var _ = Describe("Deleting an Atom", func() {
	DescribeTable("deletes its children", func(cascade string) {
		run()
		kubectl("delete", "atom/web", "--cascade="+cascade, "--timeout=1m")
		Eventually(func() string { return kubectl("get", "deployments,services,pods", "-o=name") }).Should(BeEmpty())
	},
		Entry("in the background", "background"),
		Entry("in the foreground", "foreground"),
	)

	It("leaves them running with --cascade=orphan", func() {
		run()
		running := podUIDs()
		kubectl("delete", "atom/web", "--cascade=orphan", "--timeout=1m")
		Consistently(harness.Refresh(deployment)).Should(HaveField("OwnerReferences", BeEmpty()))
		Expect(harness.Refresh(service)()).To(HaveField("OwnerReferences", BeEmpty()))
		Expect(podUIDs()).To(ConsistOf(running))
	})

	It("does not hold up a new one of the same name and node port", func() {
		spec := manifest("v2", withContainer("")+", service: {type: NodePort, ports: [{port: 80, nodePort: 30002}]}")
		mustPipe(spec, "apply")
		awaitReady()
		mustPipe(spec, "replace", "--force")
		awaitReady()
		Expect(metav1.IsControlledBy(service, atom)).To(BeTrue())
	})
})
