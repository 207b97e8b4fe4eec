package atom_test

import (
	"fmt"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/test/harness"
)

func podsWith(label string) []corev1.Pod {
	return slices.DeleteFunc(pods(), func(pod corev1.Pod) bool { return pod.Labels[label] == "" })
}

func setPodStatus(pod *corev1.Pod, status string) {
	GinkgoHelper()
	Expect(env.Status().Patch(ctx, pod, client.RawPatch(types.MergePatchType, []byte(`{"status":`+status+"}")))).To(Succeed())
}

// awaitHook returns the pod of the one Job with the label that has not ended.
func awaitHook(label string) *corev1.Pod {
	GinkgoHelper()
	var running []corev1.Pod
	Eventually(func() []corev1.Pod {
		running = slices.DeleteFunc(podsWith(label), func(pod corev1.Pod) bool {
			return pod.DeletionTimestamp != nil || pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
		})
		return running
	}).Should(HaveLen(1))
	return &running[0]
}

func endHook(pod *corev1.Pod, exitCode int) {
	GinkgoHelper()
	phase := corev1.PodSucceeded
	if exitCode != 0 {
		phase = corev1.PodFailed
	}
	setPodStatus(pod, fmt.Sprintf(`{"phase":%q,"conditions":null,"containerStatuses":[{"name":"app","state":{"terminated":{"exitCode":%d}}}]}`, phase, exitCode))
}

func jobs() []batchv1.Job {
	GinkgoHelper()
	var list batchv1.JobList
	Expect(env.List(ctx, &list, client.InNamespace(namespace))).To(Succeed())
	return list.Items
}

func apply(spec string) {
	GinkgoHelper()
	mustPipe(manifest("v2", spec), "apply")
}

func beReconciling(reason string, texts ...string) OmegaMatcher {
	return harness.HaveCondition("Reconciling", metav1.ConditionTrue, reason, texts...)
}

var _ = Describe("An Atom's step before", func() {
	const before = ", rollout: {before: {command: [./migrate]}}"
	// serving gives the image and the config of the app's pods.
	serving := func() (all []string) {
		for _, pod := range pods() {
			if pod.Labels[v2.BeforeLabel] == "" {
				all = append(all, pod.Spec.Containers[0].Image+" "+colourOf(&pod.Spec))
			}
		}
		return slices.Compact(all)
	}
	// addToRunning runs app:1 and then adds the step.
	addToRunning := func(fields string) {
		runSpec(withConfig("app:1", "blue") + fields)
		runSpec(withConfig("app:1", "blue") + fields + before)
	}

	It("runs once for the first revision, ahead of any pod, whatever becomes of the operator", func() {
		jobWrites := env.Writes(namespace + "/jobs")
		apply(withConfig("app:1", "blue") + before + ", serviceAccount: {}, service: {ports: [{port: 80}]}, cronJobs: [{name: a, schedule: '@daily', command: [a]}]")
		pod := awaitHook(v2.BeforeLabel)
		Expect(pod.Spec).To(And(HaveField("ServiceAccountName", "web"), HaveField("Containers", ConsistOf(HaveField("Command", []string{"./migrate"})))))
		Expect(colourOf(&pod.Spec)).To(Equal("blue"))
		Eventually(harness.Refresh(atom)).Should(beReconciling(v2.ReasonBeforeRunning, "waiting for Job "+pod.OwnerReferences[0].Name))
		Expect(kstatusOf()).To(Equal(kstatus.InProgressStatus))
		Expect(kubectl("get", "deployments,cronjobs,services", "-o=name")).To(Equal("service/web\n"))
		expectQuiet()

		env.StopOperator()
		endHook(pod, 0)
		env.RunOperator(ctx)
		awaitReady()
		Eventually(jobs).Should(BeEmpty())
		Expect(atom.Status.Rollout).To(BeNil())
		Expect(jobWrites()).To(HaveExactElements(HavePrefix("POST"), HavePrefix("DELETE")))
		kubectl("get", "cronjob/a")
		expectQuiet()
	})

	It("leaves the old version serving when it fails, until it is retried", func() {
		addToRunning("")
		old := podUIDs()
		apply(withConfig("app:2", "green") + before)
		pod := awaitHook(v2.BeforeLabel)
		Expect(pod.Spec.Containers[0].Image + " " + colourOf(&pod.Spec)).To(Equal("app:2 green"))
		endHook(pod, 3)
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonBeforeFailed,
			"container app exited with code 3", "kubectl logs -n "+namespace+" job/"+pod.OwnerReferences[0].Name, "kubectl atom retry -n "+namespace+" web"))
		Expect(podUIDs()).To(ContainElements(old))
		Expect(get("configmap/settings", "{.data.COLOUR}")()).To(Equal("blue"))
		expectQuiet()

		By("which holds though the Job and the Deployment are deleted, and through other edits")
		kubectl("delete", "jobs,deployments", "--all")
		kubectl("scale", "atom/web", "--replicas=3")
		Eventually(get("deployment/web", "{.spec.replicas} {..image}")).Should(Equal("3 app:1"))
		Eventually(podUIDs).ShouldNot(ContainElement(BeElementOf(old)))
		Eventually(serving).Should(ConsistOf("app:1 blue"))
		Expect(jobs()).To(BeEmpty())

		kubectl("annotate", "atom/web", v2.RetryAnnotation+"=1")
		endHook(awaitHook(v2.BeforeLabel), 0)
		awaitReady()
		Expect(serving()).To(ConsistOf("app:2 green"))
	})

	It("does not run for being added, for a scale, a restart, a rollback or a return to an earlier revision", func() {
		jobWrites := env.Writes(namespace + "/jobs")
		addToRunning(", upgradeable: true")
		kubectl("scale", "atom/web", "--replicas=3")
		kubectl("patch", "atom/web", "--type=merge", `-p={"spec":{"deployment":{"template":{"metadata":{"annotations":{"kubectl.kubernetes.io/restartedAt":"x"}}}}}}`)
		awaitReady()
		Expect(jobWrites()).To(BeEmpty())

		harness.Edit(atom, func() { container(&atom.Spec.Deployment).Image = "app:2" })
		endHook(awaitHook(v2.BeforeLabel), 0)
		awaitReady()
		harness.Edit(atom, func() {
			container(&atom.Spec.Deployment).Image, atom.Spec.Deployment.ProgressDeadlineSeconds = badImage, new(int32(1))
		})
		endHook(awaitHook(v2.BeforeLabel), 0)
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonRolledBack, "went back to app:2"))
		Eventually(jobs).Should(BeEmpty())

		jobWrites = env.Writes(namespace + "/jobs")
		harness.Edit(atom, func() {
			container(&atom.Spec.Deployment).Image, atom.Spec.Deployment.ProgressDeadlineSeconds = "app:1", nil
		})
		awaitReady()
		Expect(jobWrites()).To(BeEmpty())
	})

	It("does not run for an adoption", func() {
		kubectl("create", "deployment", "web", "--image=app:0")
		Expect(adoptWith(withConfig("app:1", "blue") + before)).To(ContainSubstring("an adoption has no Job before it"))
		Expect(env.Events(ctx, namespace)()).NotTo(ContainElement(HavePrefix(v2.ReasonBeforeRunning)))
	})

	It("does not run for a return to what was adopted, which then reads a copy of its config", func() {
		kubectl("create", "configmap", "settings", "--from-literal=COLOUR=blue")
		mustPipe(fmt.Sprintf("{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}}, "+
			readsSettings+"}}", "app:1"), "apply")
		adoptWith(withConfig("app:1", "blue") + before)
		apply(withConfig("app:2", "green") + before)
		endHook(awaitHook(v2.BeforeLabel), 0)
		awaitReady()
		Eventually(storedColours).ShouldNot(ContainElement("blue"))
		runSpec(withConfig("app:1", "blue") + before)
	})

	It("holds back config that the running pods have done without", func() {
		reads := withContainer("envFrom: [{configMapRef: {name: settings, optional: true}}]")
		runSpec(reads)
		apply(reads + ", configMaps: [{name: settings, data: {COLOUR: blue}}]" + before)
		pod := awaitHook(v2.BeforeLabel)
		Eventually(harness.Refresh(atom)).Should(And(
			beReconciling(v2.ReasonBeforeRunning), HaveField("Status.Children", Not(ContainElement(HaveField("Name", HavePrefix("web-held-")))))))
		expectQuiet()
		Expect(get("configmaps", "{.items[*].metadata.name}")()).To(MatchRegexp(`^settings-\w+$`))
		endHook(pod, 0)
		awaitReady()
		Expect(get("deployment/web", "{..configMapRef.name}")()).To(HavePrefix("settings-"))
	})

	It("knows the running revision though the API server has added defaults to it", func() {
		spec := func(image, replicas string) string {
			const field = "fieldRef: {fieldPath: metadata.name}"
			return "deployment: {replicas: " + replicas + ", template: {spec: {containers: [{name: app, image: " + image + ", env: [{name: A, valueFrom: {" + field + "}}]}], " +
				"volumes: [{name: a, downwardAPI: {items: [{path: a, " + field + "}]}}, " +
				"{name: b, projected: {sources: [{serviceAccountToken: {path: a}}, {downwardAPI: {items: [{path: b, " + field + "}]}}]}}]}}}"
		}
		runSpec(spec("old", "1"))
		runSpec(spec("old", "2") + before)
		runSpec(spec("old", "2"))
		apply(spec("new", "2") + before)
		endHook(awaitHook(v2.BeforeLabel), 1)
		runSpec(spec("old", "2") + before)
	})

	It("undoes an edit by hand to a revision that is held before it has rolled out", func() {
		addToRunning("")
		apply(withConfig(badImage, "blue") + before)
		endHook(awaitHook(v2.BeforeLabel), 0)
		Eventually(runningImage).Should(Equal(badImage))
		apply(withConfig("app:3", "blue") + before)
		awaitHook(v2.BeforeLabel)
		kubectl("set", "image", "deployment/web", "app=app:edited")
		Eventually(runningImage).Should(Equal(badImage))
	})

	It("reloads the running revision for what that reads, while the next is held", func() {
		kubectl("create", "configmap", "old")
		reading := func(name string) string {
			return "reloadOnChange: true, " + withContainer("envFrom: [{configMapRef: {name: "+name+", optional: true}}]")
		}
		runSpec(reading("old"))
		apply(reading("new") + before)
		awaitHook(v2.BeforeLabel)
		Eventually(get("deployment/web", "{.metadata.annotations}")).Should(ContainSubstring("ConfigMap old"))
		kubectl("patch", "configmap/old", `-p={"data":{"A":"b"}}`)
		Eventually(get("deployment/web", "{.spec.template.metadata.annotations} {..configMapRef.name}")).Should(MatchRegexp(v2.ReloadedAnnotation + ".* old$"))
	})

	It("lets an earlier revision's Job end first, unless its pod cannot start", func() {
		addToRunning("")
		apply(withConfig("app:2", "green") + before)
		first := awaitHook(v2.BeforeLabel)
		apply(withConfig("app:3", "red") + before)
		Eventually(harness.Refresh(atom)).Should(beReconciling(v2.ReasonBeforeRunning, first.OwnerReferences[0].Name+", of an earlier try"))
		Expect(jobs()).To(HaveLen(1))
		Expect(colourOf(&first.Spec)).To(Equal("green"))

		endHook(first, 0)
		second := awaitHook(v2.BeforeLabel)
		Expect(second.Spec.Containers[0].Image).To(Equal("app:3"))
		setPodStatus(second, `{"containerStatuses":[{"name":"app","image":"app:3","state":{"waiting":{"reason":"ErrImagePull"}}}]}`)
		Eventually(harness.Refresh(atom)).Should(beReconciling(v2.ReasonBeforeRunning, `cannot pull image "app:3"`))

		By("and remembers that it has succeeded")
		apply(withConfig("app:2", "green") + before)
		awaitReady()
		Eventually(jobs).Should(BeEmpty())
	})

	It("says that it passed its deadline, and what had held it up", func() {
		apply("deployment: {template: {spec: {terminationGracePeriodSeconds: 0, containers: [{name: app, image: app}]}}}, " +
			"rollout: {before: {command: [a], activeDeadlineSeconds: 1}}")
		setPodStatus(awaitHook(v2.BeforeLabel), `{"conditions":[{"type":"PodScheduled","status":"False","message":"no room"}]}`)
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonBeforeFailed, "passed its deadline of 1s: Unschedulable: no room; change"))
	})

	It("says so while its Job cannot be made", func() {
		lift := env.RefuseWrites(namespace + "/jobs")
		apply(withConfig("app:1", "blue") + before)
		Eventually(harness.Refresh(atom)).Should(beReconciling(v2.ReasonRetrying, "making Job web-before-"))
		lift()
		awaitHook(v2.BeforeLabel)
	})

	It("holds back a StatefulSet too", func() {
		statefulSet := func(image string) string {
			return "statefulSet: {template: {spec: {containers: [{name: app, image: '" + image + "'}]}}}" + before
		}
		apply(statefulSet("app:1"))
		endHook(awaitHook(v2.BeforeLabel), 0)
		awaitReady()
		apply(statefulSet("app:2"))
		pod := awaitHook(v2.BeforeLabel)
		Expect(get("statefulset/web", "{..image}")()).To(Equal("app:1"))
		endHook(pod, 0)
		awaitReady()
		Expect(get("pod/web-0", "{.spec..image}")()).To(Equal("app:2"))
	})
})
