package atom_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/envtest/komega"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/test/harness"
)

var _ = Describe("With the deletion policy Orphan", func() {
	const childKinds = "deployments,services,pdb,controllerrevisions"
	childUIDs := func() []string {
		return strings.Fields(kubectl("get", childKinds+",pods", "-o=jsonpath={.items[*].metadata.uid}"))
	}
	setPolicy := func(policy v2.DeletionPolicy) {
		GinkgoHelper()
		harness.Edit(atom, func() { atom.Spec.DeletionPolicy = policy })
		awaitReady()
	}

	DescribeTable("the app outlives its Atom, and a new one takes it back", func(cascade string) {
		atom.Spec.Upgradeable, atom.Spec.DisruptionBudget = true, &v2.DisruptionBudget{}
		run()
		setPolicy(v2.DeletionPolicyOrphan)
		Expect(kubectl("get", childKinds, "-o=jsonpath={..ownerReferences}")).To(BeEmpty())
		before := childUIDs()

		kubectl("delete", "atom/web", "--cascade="+cascade, "--timeout=1m")
		Consistently(childUIDs).Should(ConsistOf(before))
		atom = &v2.Atom{ObjectMeta: harness.Named(namespace, "web"), Spec: atom.Spec}
		run()
		Expect(childUIDs()).To(ConsistOf(before))

		setPolicy(v2.DeletionPolicyDelete)
		Expect(metav1.IsControlledBy(service, atom)).To(BeTrue())
		Expect(service.Labels).NotTo(HaveKey(v2.OwnerLabel))
		Expect(childUIDs()).To(ConsistOf(before))
	},
		Entry("in the background", "background"),
		Entry("in the foreground", "foreground"),
	)

	It("a new Atom is told of the children that it does not ask for, and leaves them", func() {
		atom.Spec.DeletionPolicy, atom.Spec.Upgradeable, atom.Spec.Route = v2.DeletionPolicyOrphan, true, &v2.Route{}
		run()
		Expect(env.Delete(ctx, atom)).To(Succeed())
		atom = &v2.Atom{ObjectMeta: harness.Named(namespace, "web"), Spec: atom.Spec}
		atom.Spec.Route = nil
		Expect(warningsOfCreate()).To(ConsistOf(ContainSubstring("Ingress web is left from an earlier Atom")))
		run()
		kubectl("get", "ingress/web")
	})

	It("children are repaired and pruned, and copies of them are left alone", func() {
		atom.Spec.DeletionPolicy = v2.DeletionPolicyOrphan
		run()
		copied := &corev1.Service{ObjectMeta: harness.Named(namespace, "copy"), Spec: corev1.ServiceSpec{ClusterIP: corev1.ClusterIPNone}}
		copied.Labels = service.Labels
		Expect(env.Create(ctx, copied)).To(Succeed())

		harness.Edit(service, func() { service.Labels = nil })
		Eventually(harness.Refresh(service)).Should(HaveField("Labels", HaveKey(v2.OwnerLabel)))
		harness.Edit(atom, func() { atom.Spec.Service = nil })
		awaitReady()
		Expect(komega.Get(service)()).To(harness.BeGone())
		Expect(komega.Get(copied)()).To(Succeed())
	})

	It("an Atom whose name is too long for a label still follows its children", func() {
		atom.Name = strings.Repeat("long", 20)
		deployment.Name, atom.Spec.Service, atom.Spec.DeletionPolicy = atom.Name, nil, v2.DeletionPolicyOrphan
		run()
		Expect(env.Delete(ctx, deployment)).To(Succeed())
		Eventually(komega.Get(deployment)).Should(Succeed())
	})

	It("a misspelt policy is refused", func() {
		atom.Spec.DeletionPolicy = "orphan"
		Expect(env.Create(ctx, atom)).To(harness.FailWith("spec.deletionPolicy", `"Delete", "Orphan"`))
	})
})
