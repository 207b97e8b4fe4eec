package atom_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/test/harness"
)

var _ = Describe("An Atom's CronJob", func() {
	const (
		short = ", cronJobs: [{name: report, schedule: '0 3 * * *', command: [./report]}]"
		whole = "{schedule: '@daily', jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: 'job:1'}]}}}}}"
	)
	// runs gives the image and the config of the next run.
	runs := func() string {
		cronJob := &batchv1.CronJob{ObjectMeta: harness.Named(namespace, "report")}
		Expect(harness.Refresh(cronJob)()).NotTo(BeNil())
		pod := &cronJob.Spec.JobTemplate.Spec.Template.Spec
		return pod.Containers[0].Image + " " + colourOf(pod)
	}
	lastResult := func() (string, error) { return get("atom/web", "{.status.cronJobs[0].lastResult}")() }

	DescribeTable("in the short form follows the template that runs, not the one that is being tried", func(fields string) {
		runSpec(fields + withConfig("app:1", "blue") + short)
		Expect(runs()).To(Equal("app:1 blue"))
		expectQuiet()

		harness.Edit(atom, func() {
			container(&atom.Spec.Deployment).Image, atom.Spec.ConfigMaps[0].Data["COLOUR"] = badImage, "red"
			atom.Spec.Deployment.ProgressDeadlineSeconds, atom.Spec.CronJobs[0].Suspend = new(int32(1)), new(true)
		})
		Eventually(harness.Refresh(atom)).Should(HaveField("Status.Summary.Status", BeElementOf(v2.ReasonRolledBack, v2.ReasonDeadlineExceeded)))
		Expect(atom.Status.Rollback != nil).To(Equal(atom.Spec.Upgradeable))
		Expect(runs()).To(Equal("app:1 blue"))
		Expect(get("cronjob/report", "{.spec.suspend}")()).To(Equal("true"))

		harness.Edit(atom, func() {
			container(&atom.Spec.Deployment).Image, atom.Spec.Deployment.ProgressDeadlineSeconds = "app:2", nil
		})
		awaitReady()
		Expect(runs()).To(Equal("app:2 red"))
	},
		Entry("with a rollback", "upgradeable: true, "),
		Entry("without one", ""),
	)

	It("keeps the config of a run until it ends, and its failure leaves the app Ready", func() {
		runSpec(withConfig("app:1", "blue") + short)
		kubectl("create", "job", "manual", "--from=cronjob/report")
		kubectl("patch", "job/manual", `-p={"spec":{"suspend":true}}`)
		Eventually(lastResult).Should(Equal("Running"))
		runSpec(withConfig("app:1", "green") + short)
		Consistently(storedColours).Should(ContainElement("blue"))

		kubectl("patch", "job/manual", `-p={"spec":{"suspend":false,"activeDeadlineSeconds":1}}`)
		Eventually(func() (string, error) {
			for _, pod := range pods() {
				if pod.Labels[v2.CronJobLabel] == "report" {
					_ = env.Status().Patch(ctx, &pod, client.RawPatch(types.MergePatchType, []byte(`{"status":{"phase":"`+corev1.PodFailed+`"}}`)))
				}
			}
			return lastResult()
		}).Should(Equal("Failed"))
		Eventually(storedColours).ShouldNot(ContainElement("blue"))
		Expect(harness.Refresh(atom)()).To(harness.HaveCondition("Ready", metav1.ConditionTrue, v2.ReasonRolledOut))
		Eventually(env.Events(ctx, namespace)).Should(ContainElement(HavePrefix("CronJobFailed")))
	})

	It("in the long form is adopted unchanged, and may be all that the Atom has", func() {
		mustPipe("{apiVersion: batch/v1, kind: CronJob, metadata: {name: report}, spec: "+whole+"}", "apply")
		Expect(pipe(adopting("serviceAccount: {}, cronJobs: [{name: report, spec: "+whole+"}]"), "apply", "--dry-run=server")).To(ContainSubstring("under ServiceAccount web"))
		Expect(adoptWith("cronJobs: [{name: report, spec: " + whole + "}]")).NotTo(ContainSubstring("Warning"))
		Expect(get("cronjob/report", "{.metadata.generation} {.metadata.ownerReferences[0].name}")()).To(Equal("1 web"))
		Expect(kubectl("get", "at/web")).To(MatchRegexp(`web +0/0 +job:1 +Ready`))
		expectQuiet()

		kubectl("patch", "cronjob/report", "--subresource=status", `-p={"status":{"lastScheduleTime":"2026-01-01T00:00:00Z"}}`)
		Eventually(lastResult).Should(Equal("Failed"))
		kubectl("patch", "cronjob/report", `-p={"spec":{"schedule":"@hourly"}}`)
		Eventually(get("cronjob/report", "{.spec.schedule}")).Should(Equal("@daily"))

		old := &v1.Atom{ObjectMeta: harness.Named(namespace, "web")}
		harness.Edit(old, func() { old.Labels = map[string]string{"a": "b"} })
		Expect(get("atom/web", "{.spec.deployment}{.spec.cronJobs[0].name}")()).To(Equal("report"))
		Expect(env.Kubectl(ctx, namespace, "scale", "atom/web", "--replicas=1")).Error().To(harness.FailWith("nothing to scale"))
	})

	DescribeTable("with a mistake is refused by its path", func(spec, path string) {
		Expect(trySpec(spec)).To(harness.FailWith(path))
	},
		Entry("a schedule", withContainer("")+strings.Replace(short, "0 3", "99 3", 1), "spec.cronJobs[0].schedule"),
		Entry("a name", withContainer("")+strings.Replace(short, "report", strings.Repeat("a", 53), 1), "spec.cronJobs[0].name"),
		Entry("a misspelt field", "cronJobs: [{name: a, spec: "+strings.Replace(whole, "image", "imag", 1)+"}]",
			"spec.cronJobs[0].spec.jobTemplate.spec.template.spec.containers[0].imag"),
	)
})
