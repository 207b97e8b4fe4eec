package atom_test

import (
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers"
	"github.com/atom-operator/atom-operator/test/harness"
)

var _ = Describe("An author who may edit Atoms and nothing else", func() {
	var author client.Client
	edit := func(change func(*v2.Atom)) error {
		edited := atom.DeepCopy()
		change(edited)
		return author.Patch(ctx, edited, client.MergeFrom(atom))
	}
	addAdmin := func(atom *v2.Atom) { atom.Spec.ExtraServices = []v2.ExtraService{nodePortService("admin", 0)} }
	copiedService := func() *corev1.Service {
		copied := &corev1.Service{ObjectMeta: harness.Named(namespace, "web-admin"), Spec: nodePortService("", 0).Spec}
		copied.Labels = map[string]string{v2.NameLabel: "web"}
		return copied
	}
	createAfterAtom := func(service *corev1.Service) {
		GinkgoHelper()
		Eventually(func() (bool, error) {
			probe := service.DeepCopy()
			err := env.Create(ctx, probe, client.DryRunAll)
			return probe.CreationTimestamp.After(atom.CreationTimestamp.Time), err
		}).Should(BeTrue(), "timestamps count whole seconds")
		Expect(env.Create(ctx, service)).To(Succeed())
	}

	BeforeEach(func() {
		config := rest.CopyConfig(env.Cluster.Config)
		config.Impersonate.UserName = "dev"
		var err error
		author, err = client.New(config, client.Options{Scheme: env.Scheme(), Mapper: env.RESTMapper()})
		Expect(err).NotTo(HaveOccurred())
		env.Grant(ctx, namespace, "dev", "atom-operator-edit", "create", "atoms")
	})

	It("cannot change the Ingress by way of other fields, and needs no right for the rest", func() {
		atom.Spec.Route = &v2.Route{}
		atom.Spec.Service.Ports = append(atom.Spec.Service.Ports, corev1.ServicePort{Name: "admin", Port: 9000})
		run()
		Expect(edit(func(atom *v2.Atom) { slices.Reverse(atom.Spec.Service.Ports) })).To(And(beForbidden, harness.FailWith("port.number of Ingress web")))
		Expect(edit(func(atom *v2.Atom) { atom.Labels = map[string]string{"public": "true"} })).To(harness.FailWith("metadata.labels[public] of Ingress web"))

		Expect(edit(func(atom *v2.Atom) {
			container(&atom.Spec.Deployment).Image, atom.Spec.DeletionPolicy = "app:2", v2.DeletionPolicyOrphan
			atom.Labels, atom.Spec.Route.Path = map[string]string{"app.kubernetes.io/instance": "a"}, "/"
			atom.Spec.Service.Ports[1].Port = 9001
		})).To(Succeed())
	})

	It("cannot take a Service that merely has the Atom's label", func() {
		copied := copiedService()
		Expect(env.Create(ctx, copied)).To(Succeed())
		run()
		Expect(edit(addAdmin)).To(And(beForbidden, harness.FailWith("spec.extraServices[0].name", "Service web-admin", `"dev" may not update it`)))

		By("which one who may update and delete it can")
		harness.Edit(atom, func() { addAdmin(atom) })
		awaitReady()
		Expect(harness.Refresh(copied)()).To(Satisfy(func(s *corev1.Service) bool { return metav1.IsControlledBy(s, atom) }))
	})

	It("cannot take one that appears later, by any edit", func() {
		addAdmin(atom)
		atom.Annotations = map[string]string{v2.PausedAnnotation: "true"}
		Expect(author.Create(ctx, atom)).To(Succeed())
		Eventually(harness.Refresh(atom)).Should(HaveField("Status.ObservedGeneration", atom.Generation))
		copied := copiedService()
		createAfterAtom(copied)

		Expect(edit(func(atom *v2.Atom) { atom.Annotations = nil })).To(Succeed())
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonNameTaken, "Service web-admin"))
		// Unlike other edits of the spec, this is admitted with no look at the children.
		kubectl("scale", "atom/web", "--replicas=1")
		Eventually(harness.Refresh(atom)).Should(HaveField("Status.ObservedGeneration", BeEquivalentTo(2)))
		Expect(harness.Refresh(copied)()).To(HaveField("OwnerReferences", BeEmpty()))
		Expect(edit(func(atom *v2.Atom) { atom.Annotations = map[string]string{v2.AdoptAnnotation: "true"} })).To(beForbidden)
	})

	It("takes back one that is restored after the Atom, before the operator has come to it", func() {
		env.RunOperatorForSpec(ctx, func(o *controllers.Options) { o.Controllers = []string{controllers.NoderequestController} })
		addAdmin(atom)
		Expect(author.Create(ctx, atom)).To(Succeed())
		createAfterAtom(copiedService())
		env.RunOperator(ctx)
		awaitReady()
	})

	It("takes back what an earlier Atom left, with no warning", func() {
		addAdmin(atom)
		atom.Spec.DeletionPolicy = v2.DeletionPolicyOrphan
		run()
		Expect(env.Delete(ctx, atom)).To(Succeed())
		atom = &v2.Atom{ObjectMeta: harness.Named(namespace, "web"), Spec: atom.Spec}
		Expect(warningsOfCreate()).To(BeEmpty())
		Expect(author.Create(ctx, atom)).To(Succeed())
		awaitReady()
	})

	It("cannot walk past the replica limit on a rollout's surge", func() {
		atom.Spec.Deployment.Replicas = nil
		run()
		kubectl("scale", "deployment/web", "--replicas=10")
		harness.Edit(atom, func() { container(&atom.Spec.Deployment).Image = badImage })
		Eventually(harness.Refresh(atom)).Should(HaveField("Status.Workflow.Replicas", BeNumerically(">", 10)))
		Expect(edit(func(atom *v2.Atom) { atom.Spec.Deployment.Replicas = new(int32(11)) })).To(harness.FailWith("replicas too many error"))
		Expect(env.Kubectl(ctx, namespace, "scale", "atom/web", "--replicas=11")).Error().To(harness.FailWith("replicas too many error"))
	})
})
