package main

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
)

var _ = Describe("While spec.rollout holds a revision,", func() {
	const canary = `rollout: {before: {command: [migrate]}, canary: {scaleDownDelaySeconds: 0, steps: [{weight: 30}, {weight: 40}, {weight: 50}]}},
		service: {ports: [{port: 80}]}, `
	awaitPhase := func(phase string) {
		GinkgoHelper()
		Eventually(polled("atom/web", "{.status.rollout.phase}")).Should(Equal(phase))
	}

	It("status follows the canary, the other verbs keep to the stable pods, and promote takes it to the end", func() {
		// Under an HTTPRoute, the stable selector does not match the canary's pods.
		serveHTTPRoutes()
		runWeb(canary + "route: {hosts: [web.example], gateway: {name: edge}}, deployment: {" + webPods + "}")
		Expect(plugin("promote", "web")).To(failWith("has no canary now"))
		mustRun("set", "image", "web", "app:2")
		watching := startPlugin("status", "web", "--watch")
		Eventually(watching.errOut).Should(gbytes.Say("kubectl atom promote web -n " + namespace))

		env.Grant(ctx, namespace, "viewer", "view", "get", "atoms")
		Expect(mustRun("status", "web", "--as=viewer")).To(And(
			MatchRegexp(`Canary: +step 1 of 3, weight 30%\n`),
			MatchRegexp(`Deployment/web +1/1 ready, app:1\n│  └─ Pod/web-\w+-\w+ `),
			MatchRegexp(`Deployment/web-canary +1/1 ready, app:2\n│  └─ Pod/web-canary-`),
			MatchRegexp(`Job/web-before-\w+ +before, Complete`),
		))
		Expect(plugin("logs", "web", "--previous").Stderr).To(MatchRegexp(`^pod/web-\w+-\w+/app .*\npod/web-canary-.*\n$`))
		Expect(plugin("run", "web", "--dry-run", "-o=jsonpath={..image}", "--", "true")).To(And(HaveField("Stdout", "app:1"), HaveField("Stderr", ContainSubstring("holds"))))
		Expect(plugin("history", "web")).To(And(HaveField("Stdout", Not(ContainSubstring("app:2"))), HaveField("Stderr", ContainSubstring("not listed"))))
		Expect(plugin("set", "image", "web", "app:3", "--dry-run").Stderr).To(ContainSubstring("has a canary at step 1"))
		Expect(plugin("eject", "web", asAdmin)).To(failWith("in the phase Canary"))

		kubectl("label", "atom/web", "kustomize.toolkit.fluxcd.io/name=web")
		Expect(plugin("promote", "web")).To(And(HaveField("Stdout", "atom.apps.atom/web promoted\n"), HaveField("Stderr", Not(ContainSubstring("Flux")))))
		Eventually(watching.out).Should(gbytes.Say(`step 2 of 3`))
		mustRun("promote", "web", "--full")
		Eventually(watching.code).Should(Receive(BeZero()))
		Expect(get("deployment/web", "{..image}")).To(Equal("app:2"))
	})

	It("abort ends the canary, retry starts it again, and undo lets the app be ejected as it was", func() {
		spec := func(image, colour string) string {
			return canary + "disruptionBudget: {maxUnavailable: 1}, " + richRelease("deployment", image, colour)
		}
		runWeb(spec("app:1", "blue"))
		first, template := get("atom/web", "{.spec}"), get("deployment/web", "{.spec.template}")
		letThrough := env.HoldWatches("atoms")
		applyWeb(spec("app:2", "green"))
		Expect(plugin("eject", "web")).To(failWith("may start spec.rollout"))
		letThrough()
		awaitPhase("Canary")
		kubectl("label", "atom/web", "kustomize.toolkit.fluxcd.io/name=web")
		Expect(plugin("abort", "web")).To(And(HaveField("Code", 0), HaveField("Stderr", MatchRegexp(`Flux manages web, which stays Stalled .*\n$`))))
		Expect(plugin("status", "web", "--watch")).To(And(HaveField("Code", 1), HaveField("Stdout", MatchRegexp(`(?s)Stalled \(CanaryAborted\).*atom retry web`))))
		Expect(pipeToPlugin(web(spec("app:2", "green")), "diff", "-f", "-")).To(And(
			HaveField("Stdout", And(ContainSubstring("+        image: app:2"), Not(ContainSubstring("web-canary")))),
			HaveField("Stderr", ContainSubstring("only on `kubectl atom retry web`"))))
		Expect(plugin("set", "env", "web", "A=b", "--dry-run").Stderr).To(ContainSubstring("a revision that failed"))
		Expect(plugin("restart", "web", "--dry-run").Stderr).To(ContainSubstring("restarts the revision that runs"))

		Expect(plugin("retry", "web")).To(HaveField("Stdout", "atom.apps.atom/web retried\n"))
		awaitPhase("Canary")
		Expect(plugin("undo", "web").Stderr).To(ContainSubstring("Going to revision 1 (app:1), which is the one that runs\n"))
		Expect(get("atom/web", "{.spec}")).To(MatchJSON(first))
		mustRun("status", "web", "--watch", "--timeout=30s")
		Expect(get("deployment/web", "{.spec.template}")).To(Equal(template))

		Eventually(polled("jobs", "{.items[*].metadata.name}")).Should(BeEmpty())
		ejected := plugin("eject", "web", asAdmin)
		Expect(ejected).To(And(HaveField("Code", 0), HaveField("Stderr", ContainSubstring("nothing like spec.rollout"))))
		Expect(ejected.Stdout).To(And(ContainSubstring("PodDisruptionBudget"), Not(MatchRegexp("canary|rollout"))))
		Expect(kubectl("get", "controllerrevisions,jobs", "-o=name")).To(BeEmpty())
	})

	It("a first revision has no pods to reach, and eject waits for a Job that outlasts it", func() {
		applyWeb(canary + "deployment: {" + homelessPods + "}")
		Eventually(mustRun).WithArguments("status", "web").Should(MatchRegexp(`(?s)Job/web-before-\w+ +before, Running.*kubectl logs job/web-before-`))
		Expect(plugin("logs", "web")).To(failWith("no Deployment until spec.rollout.before has succeeded"))
		Expect(plugin("promote", "web", "--full")).To(failWith("cannot be skipped"))

		job := strings.TrimSpace(kubectl("get", "jobs", "-o=name"))
		kubectl("patch", job, "--type=merge", `-p={"metadata": {"finalizers": ["test.example/hold"]}}`)
		runWeb("deployment: {" + webPods + "}")
		Expect(plugin("eject", "web")).To(failWith("yet to remove Job web-before-"))
	})
})
