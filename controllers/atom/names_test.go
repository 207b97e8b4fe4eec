package atom_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/test/harness"
)

var _ = Describe("Children with names of their own", func() {
	children := func() []string {
		return strings.Fields(kubectl("get", "deployments,services,hpa,pdb,ingresses", "-l", v2.NameLabel, "-o=jsonpath={..metadata.name}"))
	}

	It("are made, refer to each other by them, and are renamed with no gap", func() {
		deployment.Name, service.Name = "app", "app-svc"
		spec := withContainer("") + `, deploymentMetadata: {name: app}, serviceMetadata: {name: app-svc}, service: {ports: [{port: 80}]},
			autoscaling: {name: scaler, maxReplicas: 2}, disruptionBudget: {name: budget}, route: {name: front, ingressClassName: a},
			extraServices: [{name: external, exactName: true, noSelector: true, spec: {ports: [{port: 81}]}}]`
		runSpec(spec)
		Expect(children()).To(ConsistOf("app", "app-svc", "external", "scaler", "budget", "front"))
		Expect(get("hpa/scaler", "{.spec.scaleTargetRef.name}")()).To(Equal("app"))
		Expect(get("service/external", "{.spec.selector}")()).To(BeEmpty())
		Expect(atom.Status.Summary.Ports).To(Equal("80/TCP"))
		expectQuiet()

		By("so a Service stays while its successor's name is taken")
		kubectl("create", "service", "clusterip", "next", "--tcp=80")
		mustPipe(manifest("v2", strings.Replace(spec, "app-svc", "next", 1)), "apply")
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonNameTaken, "Service next"))
		Expect(children()).To(ContainElement("app-svc"))
		Expect(get("ingress/front", "{..service.name}")()).To(Equal("app-svc"))
		kubectl("delete", "service/next")
		service.Name = "next"
		awaitReady()
		Expect(get("ingress/front", "{..service.name}")()).To(Equal("next"))
		Expect(children()).NotTo(ContainElement("app-svc"))
	})

	It("lead their pods' failures back to the Atom", func() {
		atom.Spec.DeploymentMetadata, container(&atom.Spec.Deployment).Image = &v2.ChildMetadata{Name: "app"}, badImage
		Expect(env.Create(ctx, atom)).To(Succeed())
		Eventually(pods).Should(HaveLen(2))
		kubectl("patch", "pod", pods()[0].Name, "--subresource=status", "--type=merge",
			`-p={"status":{"containerStatuses":[{"name":"app","image":"app:bad","state":{"waiting":{"reason":"ImagePullBackOff"}}}]}}`)
		Eventually(harness.Refresh(atom)).Should(harness.HaveCondition("Reconciling", metav1.ConditionTrue, v2.ReasonImagePullBackOff))
	})
})
