package atom_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest/komega"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/test/harness"
)

func tryCreate() error { return env.Create(ctx, atom.DeepCopy(), client.DryRunAll) }

// tryEdit dry-runs an edit of the stored Atom.
func tryEdit(edit func(*v2.Atom)) error {
	edited := atom.DeepCopy()
	edit(edited)
	return env.Patch(ctx, edited, client.MergeFrom(atom), client.DryRunAll)
}

func nodePortService(name string, nodePort int32) v2.ExtraService {
	return v2.ExtraService{Name: name, Spec: corev1.ServiceSpec{Type: corev1.ServiceTypeNodePort, Ports: []corev1.ServicePort{{Port: 80, NodePort: nodePort}}}}
}

var (
	beForbidden = MatchError(apierrors.IsForbidden, "forbidden")
	beInvalid   = MatchError(apierrors.IsInvalid, "invalid")
)

var _ = Describe("Admission answers", func() {
	It("a policy's denial as forbidden, beside a wrong field too", func() {
		atom.Name = "denied"
		env.Forbid(ctx, "", "services", atom.Name, tryCreate)
		Expect(tryCreate()).To(beForbidden)
		container(&atom.Spec.Deployment).Name = "Not_Valid"
		Expect(tryCreate()).To(And(beForbidden, harness.FailWith("a policy forbids this", "containers[0].name")))
		atom.Spec.Service = nil
		Expect(tryCreate()).To(beInvalid)
	})

	It("a passing fault as one, beside a wrong field too", func() {
		container(&atom.Spec.Deployment).Name = "Not_Valid"
		env.RefuseWrites(namespace + "/services")
		Expect(tryCreate()).To(MatchError(apierrors.IsServiceUnavailable, "unavailable"))
	})

	It("Services that exceed a quota, alone or together, as forbidden", func() {
		kubectl("create", "quota", "two", "--hard=services.nodeports=2")
		Eventually(komega.Object(&corev1.ResourceQuota{ObjectMeta: harness.Named(namespace, "two")})).Should(HaveField("Status.Used", Not(BeEmpty())))
		atom.Spec.ExtraServices = []v2.ExtraService{nodePortService("a", 0)}
		Eventually(tryCreate).Should(Succeed())
		atom.Spec.ExtraServices = append(atom.Spec.ExtraServices, nodePortService("b", 0))
		Expect(tryCreate()).To(And(beForbidden, harness.FailWith("quota two", "3 more of services.nodeports")))

		atom.Spec.ExtraServices = nil
		atom.Spec.Service.Ports = []corev1.ServicePort{{Name: "a", Port: 1}, {Name: "b", Port: 2}, {Name: "c", Port: 3}}
		Eventually(tryCreate).Should(And(beForbidden, harness.FailWith("spec.service", "exceeded quota")))
	})

	It("a field that the cluster lacks by its path", func() {
		addGroup := func(atom *v2.Atom) {
			atom.Spec.Deployment.Template.Spec.SchedulingGroup = &corev1.PodSchedulingGroup{PodGroupName: new("gang")}
		}
		refusal := And(beInvalid, harness.FailWith("spec.deployment.template.spec.schedulingGroup", "no such field"))
		created := atom.DeepCopy()
		addGroup(created)
		Expect(env.Create(ctx, created)).To(refusal)
		run()
		Expect(tryEdit(addGroup)).To(refusal)
	})

	It("a name that is too long for what is derived from it", func() {
		atom.Name, atom.Spec.ExtraServices = strings.Repeat("a", 60), []v2.ExtraService{nodePortService("admin", 0)}
		Expect(tryCreate()).To(harness.FailWith("spec.extraServices[0].name", "63"))
		atom.Name, atom.Spec.ExtraServices, atom.Spec.Service = strings.Repeat("a", 243), nil, nil
		Expect(tryCreate()).To(harness.FailWith("metadata.name", "242"))

		atom.Name = atom.Name[:242]
		deployment.Name, atom.Spec.Upgradeable, atom.Spec.DisruptionBudget = atom.Name, true, &v2.DisruptionBudget{}
		run()
		Expect(pods()[0].OwnerReferences[0].Name).To(HavePrefix(atom.Name + "-"))
		Eventually(env.Events(ctx, namespace)).Should(ContainElement(HavePrefix(v2.ReasonRolledOut)))
	})

	It("a node port that moves with what to do, which then works", func() {
		atom.Spec.Service.Ports[0].NodePort = 30011
		atom.Spec.ExtraServices = []v2.ExtraService{nodePortService("a", 30011)}
		Expect(tryCreate()).To(And(beInvalid, harness.FailWith("spec.extraServices[0].spec.ports[0].nodePort", "spec.service asks for node port 30011 too")))
		atom.Spec.ExtraServices = nil
		run()
		Expect(tryEdit(func(atom *v2.Atom) {
			atom.Spec.Service, atom.Spec.ExtraServices = nil, []v2.ExtraService{nodePortService("a", 30011)}
		})).To(And(beForbidden, harness.FailWith("Service web still holds node port 30011", "give it another node port")))

		harness.Edit(atom, func() { atom.Spec.Service.Ports[0].NodePort = 30012 })
		awaitReady()
		harness.Edit(atom, func() { atom.Spec.ExtraServices = []v2.ExtraService{nodePortService("a", 30011)} })
		awaitReady()
	})

	It("a new load balancer class with what to do, which then works", func() {
		setClass := func(atom *v2.Atom) {
			atom.Spec.Service.Type, atom.Spec.Service.LoadBalancerClass = corev1.ServiceTypeLoadBalancer, new("example.com/lb")
		}
		atom.Spec.Service.Type = corev1.ServiceTypeLoadBalancer
		run()
		Expect(tryEdit(setClass)).To(harness.FailWith("spec.service.loadBalancerClass", "type ClusterIP"))
		harness.Edit(atom, func() { atom.Spec.Service.Type = corev1.ServiceTypeClusterIP })
		awaitReady()
		harness.Edit(atom, func() { setClass(atom) })
		awaitReady()
		Expect(tryEdit(func(atom *v2.Atom) { atom.Spec.Service.LoadBalancerClass = nil })).To(harness.FailWith("spec.service.loadBalancerClass"))
	})

	It("an edit of a load balancer that has its class from someone else", func() {
		mustPipe("{apiVersion: v1, kind: Service, metadata: {name: web, labels: {apps.atom/name: web}}, "+
			"spec: {type: LoadBalancer, loadBalancerClass: example.com/lb, ports: [{name: http, port: 80}]}}", "create")
		atom.Spec.Service.Type = corev1.ServiceTypeLoadBalancer
		run()
		harness.Edit(atom, func() { atom.Spec.Service.SessionAffinity = corev1.ServiceAffinityClientIP })
		awaitReady()
		Expect(service.Spec.LoadBalancerClass).To(HaveValue(Equal("example.com/lb")))
	})
})
