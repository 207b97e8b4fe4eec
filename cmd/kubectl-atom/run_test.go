package main

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/yaml"
)

var _ = Describe("run", func() {
	It("makes the Job from the template that runs, with none of its labels", func() {
		runWeb(`configMaps: [{name: env, data: {A: b}}], deployment: {template: {metadata: {labels: {app: web}}, spec: {containers: [
			{name: proxy, image: proxy}, {name: web, image: "web:1", args: [serve], envFrom: [{configMapRef: {name: env}}]}]}}}`)
		kubectl("annotate", "atom/web", "apps.atom/paused=true")
		kubectl("patch", "atom/web", "--type=json", `--patch=[{"op": "add", "path": "/spec/configMaps/0/data/A", "value": "c"}]`)

		var job batchv1.Job
		Expect(yaml.UnmarshalStrict([]byte(mustRun("run", "web", "-c=web", "--dry-run", "--", "echo", "$(A) $$ $B")), &job)).To(Succeed())
		Expect(job.Labels).To(Equal(map[string]string{"apps.atom/name": "web"}))
		Expect(job.Spec.BackoffLimit).To(HaveValue(BeZero()))
		Expect(job.Spec.TTLSecondsAfterFinished).To(HaveValue(BeEquivalentTo(86400)))
		Expect(job.Spec.Template.Labels).To(BeEmpty())
		Expect(job.Spec.Template.Spec.Containers).To(ConsistOf(And(
			HaveField("Image", "web:1"), HaveField("Command", []string{"echo", "$$(A) $$$$ $B"}), HaveField("Args", BeEmpty()),
			HaveField("EnvFrom", ConsistOf(HaveField("ConfigMapRef.Name", get("deployment/web", "{..configMapRef.name}")))),
		)))
		Expect(mustRun("run", "web", "--dry-run=server", "-o=name", "--", "true")).To(MatchRegexp(`^job.batch/web-run-\w{5}\n$`))
		Expect(get("jobs", "{.items}")).To(Equal("[]"))

		Expect(plugin("run", "web", "-c=db", "--", "true")).To(failWith(`no container "db"; choose from proxy, web`))
		Expect(plugin("run", "web", "-o=name", "--", "true")).To(failWith("needs --dry-run"))
	})

	It("deletes a Job that does not start in time or is interrupted, unless told to keep it", func() {
		runWeb(`deployment: {replicas: 0, ` + homelessPods + `}`)
		Expect(plugin("run", "web", "--start-timeout=1s", "--", "true")).To(And(HaveField("Code", 2), HaveField("Stderr", ContainSubstring("did not start within 1s"))))
		interrupt := func(args ...string) {
			running := startPlugin(args...)
			Eventually(running.errOut).Should(gbytes.Say("Waiting to start: 0/1 nodes are available"))
			running.interrupt()
			Eventually(running.code).Should(Receive(Equal(130)))
		}
		interrupt("run", "web", "--", "true")
		Eventually(get).WithArguments("jobs,pods", "{.items}").Should(Equal("[]"))
		interrupt("run", "web", "--keep", "--", "true")
		Expect(get("jobs", "{.items[*].metadata.name}")).To(MatchRegexp(`^web-run-\w+$`))
	})

	It("ends at once if the pod is refused", func() {
		runWeb(`deployment: {replicas: 0, ` + plainPods + `}`)
		kubectl("label", "namespace", namespace, "pod-security.kubernetes.io/enforce=restricted", "pod-security.kubernetes.io/warn=privileged")
		Expect(plugin("run", "web", "--start-timeout=30s", "--", "true")).To(failWith("violates PodSecurity"))
	})
})
