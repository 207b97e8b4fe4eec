package atom_test

import (
	"fmt"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/test/harness"
)

func startBadRollout() {
	GinkgoHelper()
	harness.Edit(atom, func() {
		container(&atom.Spec.Deployment).Image, atom.Spec.Deployment.ProgressDeadlineSeconds = badImage, new(int32(1))
	})
}

// awaitRollback returns once only the pods of the image run again.
func awaitRollback(image string) {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		g.Expect(startPods()).To(Succeed())
		g.Expect(harness.Refresh(atom)()).To(harness.BeStalled(v2.ReasonRolledBack, "went back to "+image, badImage))
		g.Expect(pods()).To(And(HaveLen(2), HaveEach(HaveField("Spec.Containers", ConsistOf(HaveField("Image", image))))))
		g.Expect(atom.Status.Workflow).To(And(HaveField("Replicas", int32(2)), HaveField("AvailableReplicas", int32(2))))
		g.Expect(atom.Status.Workflow.Conditions).To(ContainElement(HaveField("Reason", "NewReplicaSetAvailable")))
		g.Expect(harness.Refresh(deployment)()).To(HaveField("Status", BeComparableTo(atom.Status.Workflow)))
	}).Should(Succeed())
}

func runningImage() (string, error) {
	if _, err := harness.Refresh(deployment)(); err != nil {
		return "", err
	}
	return container(&deployment.Spec).Image, nil
}

var _ = Describe("An upgradeable Atom", func() {
	BeforeEach(func() { atom.Spec.Upgradeable = true })

	DescribeTable("goes back to the last good template, and stays there", func(strategy appsv1.DeploymentStrategyType) {
		atom.Spec.Deployment.Strategy.Type = strategy
		run()
		harness.Edit(atom, func() { container(&atom.Spec.Deployment).Image = "app:2" })
		awaitReady()
		// The deadline is cut short only once the revision exists, which under Recreate waits for the old pods to go.
		harness.Edit(atom, func() { container(&atom.Spec.Deployment).Image = badImage })
		Eventually(harness.Refresh(deployment)).Should(HaveField("Annotations", HaveKeyWithValue(render.RevisionAnnotation, "3")))
		startBadRollout()
		awaitRollback("app:2")

		Expect(container(&atom.Spec.Deployment).Image).To(Equal(badImage))
		Expect(atom.Status.Rollback).To(And(
			HaveField("FailedRevision", "3"), HaveField("FailedImage", badImage), HaveField("RunningImage", "app:2"),
			HaveField("Cause", HavePrefix(v2.ReasonDeadlineExceeded)),
		))
		Expect(kstatusOf()).To(Equal(kstatus.FailedStatus))
		Eventually(env.Events(ctx, namespace)).Should(ContainElement(HavePrefix("RolledBack: went back to app:2, since revision 3")))
		Expect(env.Events(ctx, namespace)()).NotTo(ContainElement(HavePrefix("Pruned")))
		Expect(strings.Fields(kubectl("get", "controllerrevisions", "-l", v2.NameLabel, "-o=name"))).To(HaveLen(1))
		expectQuiet()
	},
		Entry("rolling", appsv1.RollingUpdateDeploymentStrategyType),
		Entry("recreating", appsv1.RecreateDeploymentStrategyType),
	)

	It("tries again only when asked to or when the template changes", func() {
		run()
		startBadRollout()
		awaitRollback("app:1")

		harness.Edit(atom, func() { atom.Spec.Service.Ports[0].Port = 81 })
		Expect(env.Delete(ctx, deployment)).To(Succeed())
		Eventually(runningImage).Should(Equal("app:1"))
		awaitRollback("app:1")

		failed, generation := atom.Status.Rollback.Attempt, deployment.Generation
		kubectl("annotate", "atom/web", v2.RetryAnnotation+"=1")
		Eventually(harness.Refresh(atom)).Should(HaveField("Status.Rollback", And(Not(BeNil()), HaveField("Attempt", Not(Equal(failed))))))
		awaitRollback("app:1")
		Expect(deployment.Generation).To(BeNumerically(">=", generation+2), "it went forth and back")
		kubectl("annotate", "atom/web", v2.RetryAnnotation+"-")
		Consistently(runningImage).Should(Equal("app:1"))

		harness.Edit(atom, func() {
			container(&atom.Spec.Deployment).Image, atom.Spec.Deployment.ProgressDeadlineSeconds = "app:2", nil
		})
		awaitReady()
		Expect(atom.Status.Rollback).To(BeNil())
		Expect(deployment.Annotations).NotTo(HaveKey(v2.RollbackAnnotation))
		Expect(container(&deployment.Spec).Image).To(Equal("app:2"))
	})

	It("covers the edit that makes it upgradeable, also while another child is refused", func() {
		atom.Spec.Upgradeable = false
		run()
		kubectl("create", "service", "clusterip", "web-taken", "--tcp=80")
		kubectl("patch", "atom/web", "--type=merge", fmt.Sprintf(`-p={"spec":{"upgradeable":true,"extraServices":[{"name":"taken","spec":{"clusterIP":"None"}}],
			"deployment":{"progressDeadlineSeconds":1,"template":{"spec":{"containers":[{"name":"app","image":%q}]}}}}}`, badImage))
		awaitRollback("app:1")
	})

	It("does not go back to the template that is running", func() {
		atom.Spec.Upgradeable = false
		run()
		harness.Edit(atom, func() {
			atom.Spec.Upgradeable, atom.Spec.Deployment.Replicas, atom.Spec.Deployment.ProgressDeadlineSeconds = true, new(int32(3)), new(int32(1))
		})
		Consistently(harness.Refresh(atom), 2*time.Second).Should(HaveField("Status.Rollback", BeNil()))
	})

	It("gives a template that was applied at zero replicas its whole deadline", func() {
		run()
		kubectl("scale", "atom/web", "--replicas=0")
		harness.Edit(atom, func() {
			atom.Spec.Deployment.Replicas, atom.Spec.Deployment.ProgressDeadlineSeconds = new(int32(0)), new(int32(3))
			container(&atom.Spec.Deployment).Image = badImage
		})
		awaitReady()
		harness.Edit(atom, func() { atom.Spec.Deployment.Replicas = nil })
		Consistently(runningImage, 4*time.Second).Should(Equal(badImage))
		resume := env.StopClock()
		kubectl("scale", "deployment/web", "--replicas=2")
		Consistently(runningImage, time.Second).Should(Equal(badImage))
		resume()
		awaitRollback("app:1")
	})

	Context("that reloads", func() {
		reloadAnnotation := func() (string, error) {
			_, err := harness.Refresh(deployment)()
			return deployment.Spec.Template.Annotations[v2.ReloadedAnnotation], err
		}
		BeforeEach(func() {
			useSettings()
			run()
		})

		It("reloads the template that it went back to, and not the one that failed", func() {
			startBadRollout()
			awaitRollback("app:1")
			setContent("configmap/settings", "2")
			Eventually(reloadAnnotation).ShouldNot(BeEmpty())
			Expect(runningImage()).To(Equal("app:1"))
			awaitRollback("app:1")

			before, _ := reloadAnnotation()
			harness.Edit(atom, func() { atom.Spec.ReloadOnChange = false })
			Consistently(reloadAnnotation).Should(Equal(before))
			Expect(env.Delete(ctx, deployment)).To(Succeed())
			Eventually(runningImage).Should(Equal("app:1"))
		})

		It("undoes a reload that fails, and tries the next", func() {
			harness.Edit(atom, func() { atom.Spec.Deployment.ProgressDeadlineSeconds = new(int32(1)) })
			awaitReady()
			setContent("configmap/settings", "2")
			Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonRolledBack, "(a change to ConfigMap settings)"))
			Expect(reloadAnnotation()).To(BeEmpty())
			harness.Edit(atom, func() { atom.Spec.Deployment.ProgressDeadlineSeconds = nil })
			setContent("configmap/settings", "3")
			awaitReady()
			Expect(reloadAnnotation()).NotTo(BeEmpty())
		})
	})

	It("stores a good template before it replaces it", func() {
		run()
		lift := env.RefuseWrites("/controllerrevisions")
		harness.Edit(atom, func() { container(&atom.Spec.Deployment).Image = "app:2" })
		Eventually(func(g Gomega) {
			g.Expect(startPods()).To(Succeed())
			g.Expect(harness.Refresh(atom)()).To(harness.HaveCondition("Reconciling", metav1.ConditionTrue, v2.ReasonRetrying, "ControllerRevision"))
		}).Should(Succeed())
		startBadRollout()
		Consistently(runningImage).Should(Equal("app:2"))
		Expect(strings.Fields(kubectl("get", "controllerrevisions", "-o=name"))).To(HaveLen(1))

		lift()
		awaitRollback("app:2")
	})

	It("is not rolled back again by the record that kubectl rollout undo brings back", func() {
		run()
		harness.Edit(atom, func() {
			container(&atom.Spec.Deployment).Image, atom.Spec.Deployment.ProgressDeadlineSeconds = "app:2", new(int32(1))
		})
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonRolledBack))
		Eventually(revision).Should(Equal("3"))
		harness.Edit(atom, func() {
			atom.Annotations, atom.Spec.Deployment.ProgressDeadlineSeconds = map[string]string{v2.RetryAnnotation: "1"}, nil
		})
		awaitReady()
		kubectl("annotate", "atom/web", v2.RetryAnnotation+"-")

		kubectl("rollout", "undo", "deployment/web")
		Eventually(runningImage).Should(Equal("app:2"))
		awaitReady()
		Expect(deployment.Annotations).NotTo(HaveKey(v2.RollbackAnnotation))
	})

	It("says so when the pods that it went back to are lost", func() {
		run()
		startBadRollout()
		awaitRollback("app:1")
		kubectl("delete", "pods", "--all")
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonDeadlineExceeded, "0 of 2 pods are available", "went back to app:1"))
		awaitRollback("app:1")
	})

	It("stays rolled back when its status is lost", func() {
		run()
		startBadRollout()
		awaitRollback("app:1")
		generation := deployment.Generation
		harness.EditStatus(atom, func() { atom.Status = v2.AtomStatus{} })
		awaitRollback("app:1")
		Expect(deployment.Generation).To(Equal(generation))
	})

	It("only reports when no template was ever available", func() {
		container(&atom.Spec.Deployment).Image, atom.Spec.Deployment.ProgressDeadlineSeconds = badImage, new(int32(1))
		Expect(env.Create(ctx, atom)).To(Succeed())
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonDeadlineExceeded, "no earlier template was fully available"))
	})

	It("only reports when the good template's ConfigMap is gone", func() {
		kubectl("create", "configmap", "old")
		container(&atom.Spec.Deployment).EnvFrom = []corev1.EnvFromSource{{ConfigMapRef: &corev1.ConfigMapEnvSource{LocalObjectReference: named("old")}}}
		run()
		kubectl("delete", "configmap", "old")
		startBadRollout()
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonDeadlineExceeded, "not rolled back", "ConfigMap old, which is gone"))
		Expect(runningImage()).To(Equal(badImage))
	})

	It("is a plain Deployment again once the field is false", func() {
		run()
		startBadRollout()
		awaitRollback("app:1")
		harness.Edit(atom, func() { atom.Spec.Upgradeable = false })
		Eventually(runningImage).Should(Equal(badImage))
		Eventually(func() string { return kubectl("get", "controllerrevisions", "-l", v2.NameLabel, "-o=name") }).Should(BeEmpty())
		Consistently(runningImage, 3*time.Second).Should(Equal(badImage))
	})
})
