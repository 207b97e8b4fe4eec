package main

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("diff", func() {
	diff := func(spec string, flags ...string) result {
		return pipeToPlugin(web(spec), append([]string{"diff", "-f", "-"}, flags...)...)
	}
	show := func(texts ...string) OmegaMatcher {
		matchers := []OmegaMatcher{HaveField("Code", int(exitNo))}
		for _, text := range texts {
			matchers = append(matchers, HaveField("Stdout", ContainSubstring(text)))
		}
		return And(matchers...)
	}
	showNothing := And(HaveField("Code", 0), HaveField("Stdout", ""))
	edited := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(wholeWeb) }

	It("shows what would change in the children and whether pods would restart, and stores nothing", func() {
		Expect(diff(wholeWeb)).To(show("+kind: Deployment", "+kind: CronJob", "no pod would restart"))
		Expect(kubectl("get", "atoms", "-o=name")).To(BeEmpty())
		runWeb(wholeWeb)
		kubectl("rollout", "restart", "deployment/web")
		Expect(diff(wholeWeb)).To(showNothing)
		Expect(diff(wholeWeb, "--server-side")).To(showNothing)
		Expect(diff(edited(`"app:1"`, `"app:1", imagePullPolicy: IfNotPresent`))).To(showNothing)

		Expect(diff(edited("replicas: 2", "replicas: 3"))).To(show("-  replicas: 2\n+  replicas: 3\n", "no pod would restart"))
		Expect(diff(edited("service: {ports: [{port: 80}]},", ""))).To(show("-kind: Service\n", "no pod would restart"))
		Expect(diff(edited("app:1", "app:2"))).To(show("merged/Deployment/web", "+        image: app:2", "merged/CronJob/report", "pods would restart"))
		Expect(diff(edited("small", "large"))).To(show("-  SIZE: small\n+  SIZE: large\n", "pods would restart"))
		Expect(diff(edited("replicas: 2", "replicas: 99"))).To(failWith("(Atom/web): "))
		Expect(get("atom/web", "{.metadata.generation}")).To(Equal("1"))
	})

	It("goes by what runs while a rollback holds", func() {
		good := edited("replicas: 2", "progressDeadlineSeconds: 2") + ", upgradeable: true"
		bad := strings.NewReplacer("containers:", "nodeSelector: {such: none}, containers:", "small", "large").Replace(good)
		runWeb(good)
		pipeToKubectl(web(bad), "apply")
		kubectl("wait", "atom/web", "--for=jsonpath={.status.rollback.cause}")
		Eventually(func() result { return diff(bad) }).Should(showNothing)
		Expect(diff(good)).To(showNothing)
		Expect(diff(strings.Replace(good, "app:1", "app:3", 1))).To(show("-        image: app:1\n+        image: app:3\n", "pods would restart"))
	})

	It("shows an edit by hand that resuming would undo, and a name that is taken", func() {
		runWeb(wholeWeb)
		kubectl("annotate", "atom/web", "apps.atom/paused=true")
		kubectl("wait", "atom/web", "--for=condition=Paused")
		kubectl("set", "image", "deployment/web", "app=hotfix:1")
		kubectl("create", "configmap", "taken")
		Expect(diff(edited("configMaps: [", "configMaps: [{name: taken}, "))).To(And(show("-        image: hotfix:1\n", "pods would restart"),
			HaveField("Stderr", And(ContainSubstring("is paused"), ContainSubstring("would be Stalled")))))
	})
})
