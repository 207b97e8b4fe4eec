package atom_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/test/harness"
)

func releaseImage(image string) {
	GinkgoHelper()
	harness.Edit(atom, func() { container(&atom.Spec.Deployment).Image = image })
}

// awaitColumn plays the kubelet until `kubectl get` shows a status for the present spec.
func awaitColumn(status string) {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		g.Expect(startPods()).To(Succeed())
		g.Expect(harness.Refresh(atom)()).To(HaveField("Status.Summary.Status", status))
		g.Expect(atom.Status.ObservedGeneration).To(Equal(atom.Generation))
	}).Should(Succeed())
}

func steer(annotation, value string) {
	GinkgoHelper()
	Expect(kubectl("annotate", "--overwrite", "atom/web", annotation+"="+value)).NotTo(ContainSubstring("Warning"))
}

// deployments gives the name, size and image of each.
func deployments() (string, error) {
	out, err := get("deployments", "{range .items[*]}{.metadata.name} {.spec.replicas} {..image}, {end}")()
	return strings.TrimSuffix(out, ", "), err
}

func canaryObjects() string {
	return kubectl("get", "deployments,replicasets,services,pods", "-l", v2.CanaryLabel, "-o=name")
}

var _ = Describe("An Atom's canary", func() {
	BeforeEach(func() {
		atom.Spec.Deployment.Replicas = new(int32(4))
		atom.Spec.Rollout = &v2.Rollout{Canary: &v2.Canary{Steps: []v2.CanaryStep{{Weight: 25}, {Weight: 50}}}}
	})

	It("restarts nothing when it is turned on, and then takes its steps behind the Services", func() {
		rollout := atom.Spec.Rollout
		atom.Spec.Rollout, atom.Spec.DisruptionBudget = nil, &v2.DisruptionBudget{}
		run()
		generation := deployment.Generation
		rollout.Canary.Steps[0].Pause, rollout.Canary.Check = "1s", &v2.Hook{Command: []string{"./smoke-test"}}
		harness.Edit(atom, func() { atom.Spec.Rollout = rollout })
		awaitReady()
		Expect(deployment.Generation).To(Equal(generation))
		expectQuiet()

		releaseImage("app:2")
		awaitColumn("Canary:1/2,20%")
		Expect(deployments()).To(Equal("web 4 app:1, web-canary 1 app:2"))
		Expect(podsWith(v2.CanaryLabel)).To(ConsistOf(HaveField("Labels", HaveKeyWithValue("app", "web"))))
		Expect(get("pdb/web", "{.status.expectedPods}")()).To(Equal("4"))
		check := awaitHook(v2.CheckLabel)
		Expect(check.Spec.Containers[0].Env).To(ContainElement(corev1.EnvVar{Name: "CANARY_ADDRESS", Value: "web-canary." + namespace + ".svc:80"}))
		Expect(get("service/web-canary", "{.spec.type}")()).To(Equal("ClusterIP"))
		first := atom.Status.Rollout.StepID
		endHook(check, 0)

		awaitColumn("Canary:2/2,50%")
		endHook(awaitHook(v2.CheckLabel), 0)
		awaitColumn("Canary:2/2,50%,Waiting")
		Expect(kstatusOf()).To(Equal(kstatus.InProgressStatus))
		Expect(kubectl("annotate", "atom/web", v2.PromoteAnnotation+"="+first, v2.AbortAnnotation+"="+first)).
			To(ContainSubstring("abort]: does nothing unless it is status.rollout.stepID, which is now %q", atom.Status.Rollout.StepID))
		expectQuiet()

		By("following the stable's size")
		kubectl("scale", "atom/web", "--replicas=2")
		Eventually(deployments).Should(Equal("web 2 app:1, web-canary 2 app:2"))
		steer(v2.PromoteAnnotation, atom.Status.Rollout.StepID)
		awaitReady()
		Expect(deployments()).To(Equal("web 2 app:2"))
		Expect(service.Spec.Selector).To(Equal(map[string]string{"app": "web"}))
		Eventually(canaryObjects).Should(BeEmpty())
		Eventually(jobs).Should(BeEmpty())
		Eventually(env.Events(ctx, namespace)).Should(ContainElements(
			"CanaryStep: The canary is at step 1 of 2, with 20%", "CanaryStep: The canary is at step 2 of 2, with 50%", HavePrefix("Promoted")))
	})

	DescribeTable("is aborted, and stays so until it is retried", func(spoil func(), cause string) {
		atom.Spec.Rollout.Canary.Check = &v2.Hook{Command: []string{"./smoke-test"}}
		run()
		releaseImage("app:2")
		awaitColumn("Canary:1/2,20%")
		spoil()
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonCanaryAborted, "at step 1", cause))
		Expect(atom.Status.Rollout.Weight).To(BeZero())
		Eventually(canaryObjects).Should(BeEmpty())
		Expect(deployments()).To(Equal("web 4 app:1"))

		steer(v2.RetryAnnotation, "1")
		awaitColumn("Canary:1/2,20%")
		steer(v2.PromoteAnnotation, atom.Status.Rollout.StepID+v2.PromoteFullSuffix)
		awaitReady()
		Expect(deployments()).To(Equal("web 4 app:2"))
	},
		Entry("on request", func() { steer(v2.AbortAnnotation, atom.Status.Rollout.StepID) }, "a user asked"),
		Entry("by its check", func() { endHook(awaitHook(v2.CheckLabel), 7) }, "exited with code 7; read its log"),
		Entry("by a crash that is over before the operator looks", func() {
			setPodStatus(&podsWith(v2.CanaryLabel)[0], `{"containerStatuses":[{"name":"app","ready":true,"restartCount":1,
				"lastState":{"terminated":{"exitCode":137,"reason":"OOMKilled"}}}]}`)
		}, "container app was restarted after it exited with code 137 (OOMKilled)"),
	)

	It("is aborted at the progress deadline, and ends when the spec goes back", func() {
		run()
		startBadRollout()
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonCanaryAborted, "progress deadline of 1s: 0 of 1 pods are available"))
		generation := deployment.Generation
		releaseImage("app:1")
		awaitReady()
		Expect(deployment.Generation).To(Equal(generation+1), "only the deadline has changed")
	})

	It("starts again for a new revision, with each revision's config", func() {
		const canary = ", service: {ports: [{port: 80}]}, rollout: {canary: {steps: [{weight: 10, pause: 0s}, {weight: 50}]}}"
		runSpec(withConfig("app:1", "blue") + canary)
		old := podUIDs()
		apply(withConfig("app:1", "green") + canary)
		awaitColumn("Canary:2/2,50%,Waiting")
		Expect(colourOf(&podsWith(v2.CanaryLabel)[0].Spec)).To(Equal("green"))

		apply(withConfig(badImage, "red") + canary)
		awaitColumn("Canary:1/2,0%")
		Eventually(storedColours).ShouldNot(ContainElement("green"))
		runSpec(withConfig("app:1", "blue") + canary)
		Eventually(podUIDs).Should(ConsistOf(old))
	})

	It("shares a Service whose selector the revision changes", func() {
		versioned := func(version string) {
			atom.Spec.Deployment.Template.Labels = map[string]string{"version": version}
			atom.Spec.Service.Selector = map[string]string{"app": "web", "version": version}
		}
		versioned("1")
		run()
		harness.Edit(atom, func() { versioned("2") })
		awaitColumn("Canary:1/2,20%,Waiting")
		Expect(get("service/web", "{.spec.selector}")()).To(Equal(`{"app":"web"}`))
		steer(v2.AbortAnnotation, atom.Status.Rollout.StepID)
		Eventually(get("service/web", "{.spec.selector}")).Should(Equal(`{"app":"web","version":"1"}`))
	})

	It("never takes a stranger's Deployment, though the Atom may adopt", func() {
		atom.Annotations = map[string]string{v2.AdoptAnnotation: "true"}
		run()
		kubectl("create", "deployment", "web-canary", "--image=other")
		releaseImage("app:2")
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonNameTaken, "Deployment web-canary already exists, and spec.rollout needs its name"))
		Expect(deployments()).To(Equal("web 4 app:1, web-canary 1 other"))
	})

	It("gets its weight through an HTTPRoute, and stays until the gateway has let it go", func() {
		kubectl("create", "-f", harness.GatewayCRD(ctx, "httproutes"))
		DeferCleanup(func() { kubectl("delete", "-f", harness.GatewayCRD(ctx, "httproutes")) })
		Eventually(get("httproutes", "{.items}")).Should(Equal("[]"))
		// One that has seen the Gateway's CRD in another spec would report the Gateway missing, until it restarts.
		env.RunOperator(ctx)
		backends := get("httproute/web", "{range ..backendRefs[*]}{.name}={.weight} {end}")
		answer := func() {
			generation, err := get("httproute/web", "{.metadata.generation}")()
			Expect(err).NotTo(HaveOccurred())
			kubectl("patch", "httproute/web", "--subresource=status", "--type=merge", `-p={"status":{"parents":[{"controllerName":"example.com/a","parentRef":{"name":"public"},
				"conditions":[{"type":"Accepted","status":"True","reason":"Accepted","message":"",
				"lastTransitionTime":"2026-01-01T00:00:00Z","observedGeneration":`+generation+"}]}]}}")
		}
		atom.Spec.Route, atom.Spec.Rollout.Canary.ScaleDownDelaySeconds = &v2.Route{Gateway: &v2.GatewayReference{Name: "public"}}, new(int32(0))
		atom.Spec.Deployment.Template.Labels = map[string]string{"team": "a"}
		run()
		releaseImage("app:2")
		Eventually(deployments).Should(Equal("web 4 app:1, web-canary 1 app:2"))
		Expect(backends()).To(Equal("web=1 "), "no pod is ready")

		awaitColumn("Canary:1/2,25%,Waiting")
		Expect(backends()).To(Equal("web=75 web-canary=25 "))
		Expect(podsWith(v2.CanaryLabel)).To(ConsistOf(HaveField("Labels", And(HaveKey("team"), Not(HaveKey("app"))))))
		answer()
		expectQuiet()

		By("losing it while no pod is ready")
		setPodStatus(&podsWith(v2.CanaryLabel)[0], `{"phase":"Pending","conditions":null}`)
		Eventually(backends).Should(Equal("web=1 "))
		awaitColumn("Canary:1/2,25%")
		Eventually(harness.Refresh(atom)).Should(beReconciling(v2.ReasonCanary, "waiting for a gateway"))
		answer()
		awaitColumn("Canary:1/2,25%,Waiting")

		steer(v2.PromoteAnnotation, atom.Status.Rollout.StepID+v2.PromoteFullSuffix)
		Eventually(harness.Refresh(atom)).Should(beReconciling(v2.ReasonRollingOut, "the canary keeps 25% meanwhile"))
		Eventually(func(g Gomega) {
			g.Expect(startPods()).To(Succeed())
			g.Expect(harness.Refresh(atom)()).To(beReconciling(v2.ReasonRollingOut, "the canary goes once"))
		}).Should(Succeed())
		Expect(backends()).To(Equal("web=1 "))
		env.RunOperator(ctx)
		Consistently(deployments).Should(Equal("web 4 app:2, web-canary 1 app:2"))
		Expect(harness.Refresh(atom)()).To(HaveField("Status.Children", ContainElement(HaveField("Name", "web-canary"))))
		answer()
		awaitReady()
		Eventually(canaryObjects).Should(BeEmpty())
	})
})
