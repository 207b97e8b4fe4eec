package atom_test

import (
	"fmt"
	"os"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/envtest/komega"
	"sigs.k8s.io/yaml"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/test/harness"
)

var _ = Describe("An Atom's children", func() {
	DescribeTable("come out as if applied directly", func(mode string) {
		spec, err := os.ReadFile("testdata/full-deployment-spec.yaml")
		Expect(err).NotTo(HaveOccurred())
		deploymentSpec, err := yaml.YAMLToJSON(spec)
		Expect(err).NotTo(HaveOccurred())
		const serviceSpec = `{clusterIP: None, selector: {app: web}, ports: [{name: a, port: 53}, {name: b, port: 53, protocol: UDP, targetPort: dns}]}`

		mustPipe(manifest("v2", fmt.Sprintf("deployment: %s, service: %s", deploymentSpec, serviceSpec)), "apply", mode)
		mustPipe(fmt.Sprintf("apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: direct}\nspec: %s", deploymentSpec), "apply")
		mustPipe("apiVersion: v1\nkind: Service\nmetadata: {name: direct}\nspec: "+serviceSpec, "apply")
		awaitReady()

		direct := harness.Named(namespace, "direct")
		Expect(harness.Refresh(&appsv1.Deployment{ObjectMeta: direct})()).To(HaveField("Spec", BeComparableTo(deployment.Spec)))
		Expect(harness.Refresh(&corev1.Service{ObjectMeta: direct})()).To(HaveField("Spec", BeComparableTo(service.Spec)))
	},
		Entry("client-side", "--server-side=false"),
		Entry("server-side", "--server-side=true"),
	)

	It("inherit the Atom's labels, but not tracking keys, and pods inherit none", func() {
		atom.Labels = map[string]string{"team": "a", "app.kubernetes.io/instance": "argo", "kustomize.toolkit.fluxcd.io/name": "flux"}
		atom.Spec.ServiceMetadata = &v2.ChildMetadata{Labels: map[string]string{"team": "b"}, Annotations: map[string]string{"lb": "internal"}}
		run()
		Expect(labelsOf(deployment)).To(Equal(map[string]string{"team": "a", v2.NameLabel: "web"}))
		Expect(labelsOf(service)).To(Equal(map[string]string{"team": "b", v2.NameLabel: "web"}))
		Expect(service.Annotations).To(Equal(map[string]string{"lb": "internal"}))
		Expect(deployment.Spec.Template.Labels).To(Equal(map[string]string{"app": "web"}))
	})

	It("keep a defaulted selector when the template gains a label", func() {
		atom.Spec.Deployment.Selector, atom.Spec.Deployment.Template.Labels = nil, map[string]string{"app": "web"}
		run()
		harness.Edit(atom, func() { atom.Spec.Deployment.Template.Labels["tier"] = "front" })
		awaitReady()
		Expect(deployment.Spec.Selector.MatchLabels).To(Equal(map[string]string{"app": "web"}))
		Expect(service.Spec.Selector).To(Equal(map[string]string{"app": "web"}))
	})

	It("run under a name too long for a label", func() {
		atom.Name, atom.Spec.Service, atom.Spec.Deployment.Selector = strings.Repeat("long-", 20)+"name", nil, nil
		deployment.Name = atom.Name
		run()
		Expect(pods()).To(HaveLen(2))
	})

	It("lose the fields that are removed from the Atom", func() {
		Expect(env.Create(ctx, &corev1.ServiceAccount{ObjectMeta: harness.Named(namespace, "app")})).To(Succeed())
		plain := atom.DeepCopy()
		atom.Labels = map[string]string{"team": "a"}
		atom.Spec.ServiceMetadata = &v2.ChildMetadata{Annotations: map[string]string{"lb": "internal"}}
		atom.Spec.Deployment.Template.Spec.ServiceAccountName = "app"
		container(&atom.Spec.Deployment).Env = []corev1.EnvVar{{Name: "A", Value: "1"}}
		container(&atom.Spec.Deployment).Resources.Limits = corev1.ResourceList{"cpu": resource.MustParse("1")}
		run()

		harness.Edit(atom, func() { atom.Labels, atom.Spec = nil, plain.Spec })
		awaitReady()
		Expect(deployment.Labels).NotTo(HaveKey("team"))
		Expect(service.Annotations).To(BeEmpty())
		Expect(deployment.Spec.Template.Spec.ServiceAccountName).To(BeEmpty())
		Expect(container(&deployment.Spec)).To(And(HaveField("Env", BeEmpty()), HaveField("Resources", BeZero())))
	})

	It("lose a removed field that someone had first set by hand", func() {
		run()
		kubectl("set", "env", "deployment/web", "A=1")
		harness.Edit(atom, func() { container(&atom.Spec.Deployment).Env = []corev1.EnvVar{{Name: "A", Value: "1"}} })
		awaitReady()
		harness.Edit(atom, func() { container(&atom.Spec.Deployment).Env = nil })
		awaitReady()
		Expect(container(&deployment.Spec).Env).To(BeEmpty())
	})

	It("lose a removed container that someone had added to", func() {
		atom.Spec.Deployment.Template.Spec.Containers = append(atom.Spec.Deployment.Template.Spec.Containers, corev1.Container{Name: "side", Image: "side"})
		run()
		kubectl("set", "env", "deployment/web", "--containers=side", "A=1")
		harness.Edit(atom, func() {
			atom.Spec.Deployment.Template.Spec.Containers = atom.Spec.Deployment.Template.Spec.Containers[:1]
		})
		awaitReady()
		Expect(deployment.Spec.Template.Spec.Containers).To(HaveLen(1))
	})

	It("switch from the default strategy to Recreate, keeping what others added", func() {
		run()
		kubectl("set", "env", "deployment/web", "INJECTED=1")
		harness.Edit(atom, func() { atom.Spec.Deployment.Strategy.Type = appsv1.RecreateDeploymentStrategyType })
		awaitReady()
		Expect(deployment.Spec.Strategy).To(Equal(appsv1.DeploymentStrategy{Type: appsv1.RecreateDeploymentStrategyType}))
		Expect(container(&deployment.Spec).Env).To(HaveLen(1))
	})

	It("no longer include the Service once spec.service is removed", func() {
		run()
		harness.Edit(atom, func() { atom.Spec.Service = nil })
		awaitReady()
		Expect(komega.Get(service)()).To(harness.BeGone())
		Expect(atom.Status.Summary.Service).To(BeEmpty())
	})

	It("keep the cluster IP and node ports through edits", func() {
		run()
		before := service.Spec.DeepCopy()
		harness.Edit(atom, func() {
			atom.Spec.Service.Ports = []corev1.ServicePort{{Name: "admin", Port: 81}, {Name: "http", Port: 8080}}
		})
		awaitReady()
		Expect(service.Spec.ClusterIP).To(Equal(before.ClusterIP))
		Expect(service.Spec.Ports).To(ConsistOf(
			HaveField("Name", "admin"),
			And(HaveField("Port", int32(8080)), HaveField("NodePort", before.Ports[0].NodePort)),
		))
	})

	DescribeTable("go from NodePort to ClusterIP, and stay repairable", func(nodePort int32) {
		atom.Spec.Service.Ports[0].NodePort = nodePort
		run()
		clusterIP := service.Spec.ClusterIP
		harness.Edit(atom, func() { atom.Spec.Service.Type = corev1.ServiceTypeClusterIP })
		awaitReady()
		Expect(service.Spec).To(And(HaveField("Type", corev1.ServiceTypeClusterIP), HaveField("ClusterIP", clusterIP)))
		Expect(service.Spec.Ports[0].NodePort).To(BeZero())

		harness.Edit(atom, func() { atom.Spec.Service.Ports[0].Port = 81 })
		awaitReady()
		Expect(env.Delete(ctx, service)).To(Succeed())
		Eventually(komega.Get(service)).Should(Succeed())
	},
		Entry("with an allocated port", int32(0)),
		Entry("with a chosen port left in the spec", int32(30001)),
	)

	Context("without replicas in the Atom", func() {
		It("leave whoever scales the Deployment alone", func() {
			atom.Spec.Deployment.Replicas = nil
			run()
			Expect(atom.Spec.Deployment.Replicas).To(BeNil())
			kubectl("scale", "deployment/web", "--replicas=3")
			harness.Edit(atom, func() { container(&atom.Spec.Deployment).Image = "app:2" })
			awaitReady()
			Expect(deployment.Spec.Replicas).To(HaveValue(BeEquivalentTo(3)))
		})

		It("keep their pods when replicas is removed later", func() {
			run()
			before := podUIDs()
			harness.Edit(atom, func() { atom.Spec.Deployment.Replicas = nil })
			awaitReady()
			Expect(deployment.Spec.Replicas).To(HaveValue(BeEquivalentTo(2)))
			Expect(podUIDs()).To(ConsistOf(before))
		})
	})
})
