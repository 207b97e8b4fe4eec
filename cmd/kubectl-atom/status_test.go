package main

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"k8s.io/cli-runtime/pkg/genericiooptions"
)

const (
	plainPods = `template: {spec: {containers: [{name: web, image: "web:1"}]}}`
	// homelessPods fit no node.
	homelessPods = `template: {spec: {nodeSelector: {pool: none}, containers: [{name: web, image: "web:2"}]}}`
)

// background is a run of the plugin that has not been waited for.
type background struct {
	out, errOut *gbytes.Buffer
	code        chan int
	interrupt   func()
}

func startPlugin(args ...string) background {
	interruptible, interrupt := context.WithCancel(ctx)
	DeferCleanup(interrupt)
	run, args := background{gbytes.NewBuffer(), gbytes.NewBuffer(), make(chan int, 1), interrupt}, asUser(args...)
	go func() {
		run.code <- execute(interruptible, args, genericiooptions.IOStreams{Out: run.out, ErrOut: run.errOut})
	}()
	return run
}

var _ = Describe("status", func() {
	It("shows a viewer the children and the app's own pods, and says what cannot be read", func() {
		runWeb(`deploymentMetadata: {name: front}, service: {ports: [{port: 80}]}, route: {hosts: [web.example]}, upgradeable: true,
			configMaps: [{name: env, data: {A: b}}],
			deployment: {template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: "web:1", envFrom: [{configMapRef: {name: env}}]}]}}}`)
		kubectl("run", "stranger", "--image=x", "--labels=app=web")
		env.Grant(ctx, namespace, "viewer", "view", "get", "atoms")
		Expect(mustRun("status", "web", "--as=viewer")).To(And(
			MatchRegexp(`State: +Ready: 1 of 1 pods are available\nURL: +http://web.example`),
			MatchRegexp(`Deployment/front +1/1 ready, web:1\n│  └─ Pod/front-\S+ +Running, 1/1 ready, restarts 0, age \d+s\n`),
			MatchRegexp(`├─ ConfigMap/env +1 key\n├─ Service/web +ClusterIP \S+, 80/TCP\n`),
			Not(MatchRegexp(`stranger|ControllerRevision|Cause|\x1b`)),
		))

		kubectl("create", "role", "atoms", "--verb=get,list", "--resource=atoms")
		kubectl("create", "rolebinding", "atoms", "--role=atoms", "--user=narrow")
		Eventually(plugin).WithArguments("status", "web", "--as=narrow").Should(HaveField("Stdout", MatchRegexp(`Service/web +cannot be read with your rights`)))
		pipeToKubectl(`{apiVersion: apps.atom/v2, kind: Atom, metadata: {name: stuck}, spec: {deployment: {`+homelessPods+`}}}`, "apply")
		Expect(plugin("status", "stuck", "--watch", "--as=narrow")).To(And(HaveField("Code", 2), HaveField("Stderr", ContainSubstring("cannot watch"))))
		kubectl("delete", "atom/stuck")

		Expect(mustRun("status", "-o=name")).To(Equal("atom.apps.atom/web\n"))
		Expect(mustRun("status", "-o=jsonpath={.items[*].kind}")).To(Equal("Atom"))
		Expect(mustRun("status", "atom/web", "-w", "-o=yaml")).To(HavePrefix("apiVersion: apps.atom/v2\nkind: Atom\n"))
		Expect(mustRun("status", "-A", "--as=")).To(MatchRegexp(`(?m)^NAMESPACE +NAME[^$]*^` + namespace + ` +web +1/1 +Ready +\d+s +http://web.example`))
	})

	It("follows a rollout to its rollback, and a retry past the status from before it", func() {
		runWeb(`upgradeable: true, deployment: {progressDeadlineSeconds: 3, ` + plainPods + `}`)
		release := env.HoldWatches("atoms")
		pipeToKubectl(web(`upgradeable: true, deployment: {progressDeadlineSeconds: 3, `+homelessPods+`}`), "apply")
		watching := startPlugin("status", "web", "--watch")
		Eventually(watching.out).Should(gbytes.Say(`^web: NotObserved`))
		release()
		Eventually(watching.code).Should(Receive(Equal(1)))
		Expect(watching.out).To(gbytes.Say(`(?s)web: Unschedulable: .*State: +Stalled`))
		Eventually(mustRun).WithArguments("status").Should(MatchRegexp(`(?s)web +1/1 +Stalled \(RolledBack\).*kubectl atom retry web -n ` + namespace))

		release = env.HoldWatches("atoms")
		kubectl("annotate", "atom/web", "apps.atom/retry=1")
		watching = startPlugin("status", "--watch")
		Eventually(watching.out).Should(gbytes.Say(`^web: NotObserved`))
		release()
		Eventually(watching.code).Should(Receive(Equal(1)))
		Expect(watching.out).To(gbytes.Say(`(?s)web: Unschedulable: .*web: Stalled`))
		Eventually(mustRun).WithArguments("status", "web").Should(MatchRegexp(`Stalled \(RolledBack\)\n.*\nRollback: revision \d \(web:2\) failed`))
	})

	DescribeTable("tells old pods from new, and ends a watch at its timeout or once Ready", func(kind string) {
		runWeb(kind + `: {replicas: 2, ` + plainPods + `}`)
		pipeToKubectl(web(kind+`: {replicas: 2, `+homelessPods+`}`), "apply")
		Eventually(mustRun).WithArguments("status", "web").
			Should(MatchRegexp(`Pending, 0/1 ready, .*, new revision\n.*Running, .*, old revision\n(?s:.*)Cause: +Unschedulable`))
		Expect(plugin("status", "web", "-w", "--timeout=300ms")).To(And(HaveField("Code", 1), HaveField("Stderr", "Gave up after 300ms.\n")))

		pipeToKubectl(web(kind+`: {replicas: 2, `+plainPods+`}`), "apply")
		Expect(mustRun("status", "web", "-w", "--timeout=30s")).To(MatchRegexp(`web: Ready: 2 of 2 pods are available\n\nAtom: `))
	}, Entry("of a Deployment", "deployment"), Entry("of a StatefulSet", "statefulSet"))

	It("answers no when the Atom is paused or deleted", func() {
		pipeToKubectl(web(`deployment: {`+homelessPods+`}`), "apply")
		watching := startPlugin("status", "web", "-w")
		Eventually(watching.out).Should(gbytes.Say("Unschedulable"))
		kubectl("annotate", "atom/web", "apps.atom/paused=true")
		kubectl("scale", "atom/web", "--replicas=2")
		Eventually(watching.code).Should(Receive(Equal(1)))
		Expect(watching.out).To(gbytes.Say("kubectl atom resume web"))

		kubectl("annotate", "atom/web", "apps.atom/paused-")
		watching = startPlugin("status", "web", "-w")
		Eventually(watching.out).Should(gbytes.Say("Unschedulable"))
		kubectl("delete", "atom/web")
		Eventually(watching.code).Should(Receive(Equal(1)))
		Expect(watching.errOut).To(gbytes.Say("web was deleted"))
	})

	It("outlasts a watch that is cut off", func() {
		pipeToKubectl(web(`deployment: {`+homelessPods+`}`), "apply")
		watching := startPlugin("status", "web", "-w", "--request-timeout=1s")
		Consistently(watching.code, "1.5s").ShouldNot(Receive())
		pipeToKubectl(web(`deployment: {`+plainPods+`}`), "apply")
		Eventually(watching.code).Should(Receive(BeZero()))
	})

	It("refuses what it cannot do", func() {
		Expect(plugin("status", "web")).To(failWith(`no Atom "web"`))
		Expect(plugin("status", "a", "b")).To(failWith("one Atom"))
		Expect(plugin("status", "a", "-A")).To(failWith("either a name or"))
		Expect(plugin("status", "--timeout=1s")).To(failWith("needs --watch"))
		Expect(plugin("status", "-o=wide")).To(failWith("allowed formats"))
		Expect(plugin("status")).To(Equal(result{Stderr: "No Atoms found.\n"}))
		Expect(plugin("status", "--watch")).To(HaveField("Code", int(exitNo)))
	})
})
