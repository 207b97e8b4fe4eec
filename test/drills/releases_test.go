//go:build drills

package drills_test

import (
	"fmt"
	"math/rand/v2"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest/komega"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/hack/localcluster"
	"github.com/atom-operator/atom-operator/test/harness"
)

// refusalPolicy refuses the operator's writes to the resource that a namespace's label names.
const refusalPolicy = `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: refuse-by-label}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: ["*"], apiVersions: ["*"], resources: [services, deployments, controllerrevisions], operations: ["*"]}]
  matchConditions: [{name: operator, expression: "request.userInfo.username.contains('` + localcluster.OperatorNamespace + `') && !request.dryRun"}]
  validations: [{expression: "namespaceObject.metadata.labels['refuse'] != request.resource.resource"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: refuse-by-label}
spec:
  policyName: refuse-by-label
  validationActions: [Deny]
  matchResources: {namespaceSelector: {matchExpressions: [{key: refuse, operator: Exists}]}}`

var _ = Describe("Through random releases, refusals and kills of the operator", func() {
	It("a serving app always has an endpoint, and its status ends up true", func() {
		operator, random, namespace := addReplica(false), harness.Random(), env.NewNamespace(ctx)
		Eventually(env.Probe).WithArguments(ctx).Should(Succeed())
		Expect(env.Pipe(ctx, "", refusalPolicy, "apply")).Error().NotTo(HaveOccurred())
		DeferCleanup(func() { kubectl("", "delete", "validatingadmissionpolicybinding/refuse-by-label") })
		var apps []*v2.Atom
		for i := range appCount {
			apps = append(apps, trackedApp(namespace, i))
			Expect(env.Create(ctx, apps[i])).To(Succeed())
		}
		kubectl(namespace, "wait", "--for=condition=Ready", "atoms", "--all", "--timeout=2m")
		outages := watchEndpoints(namespace, appCount)

		for step := range 60 {
			switch app := apps[random.IntN(appCount)]; random.IntN(10) {
			case 0:
				operator.remove().network.cut()
				operator.Kill()
				operator = addReplica(false)
			case 1, 2:
				refused := []string{"services", "deployments", "controllerrevisions", "nothing", "nothing"}[random.IntN(5)]
				kubectl("", "label", "--overwrite", "namespace/"+namespace, "refuse="+refused)
			default:
				edit := randomEdit(random, step)
				Eventually(komega.Update(app, func() { edit(&app.Spec) })).Should(Succeed())
			}
			// Some rollouts are overtaken, and others get to end.
			Consistently(outages, time.Duration(1+random.IntN(1000))*time.Millisecond).Should(BeEmpty())
		}

		kubectl("", "label", "--overwrite", "namespace/"+namespace, "refuse=nothing")
		expectTrue := func(g Gomega) {
			for _, app := range apps {
				checkStatus(g, app)
			}
		}
		Eventually(expectTrue).Should(Succeed())
		expectRest()
		Eventually(expectTrue).Should(Succeed())
		Expect(outages()).To(BeEmpty())
	})
})

// trackedApp has a Service whose selector and target port both follow from its template. The first does not roll back.
func trackedApp(namespace string, i int) *v2.Atom {
	app := &v2.Atom{ObjectMeta: harness.Named(namespace, appName(i)), Spec: v2.AtomSpec{
		Upgradeable: i > 0,
		Service:     &corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 80}}},
		Deployment: appsv1.DeploymentSpec{
			Replicas: new(int32(2)), ProgressDeadlineSeconds: new(int32(3)), Template: corev1.PodTemplateSpec{Spec: podSpec()},
			Selector: &metav1.LabelSelector{
				MatchLabels:      map[string]string{"app": appName(i)},
				MatchExpressions: []metav1.LabelSelectorRequirement{{Key: "track", Operator: metav1.LabelSelectorOpExists}},
			},
		},
	}}
	setTrack(&app.Spec, "first")
	setPortName(&app.Spec, "first")
	return app
}

func setTrack(spec *v2.AtomSpec, track string) {
	spec.Deployment.Template.Labels = map[string]string{"track": track}
}

func setPortName(spec *v2.AtomSpec, name string) {
	spec.Deployment.Template.Spec.Containers[0].Ports = []corev1.ContainerPort{{Name: name, ContainerPort: 8080}}
	spec.Service.Ports[0].TargetPort = intstr.FromString(name)
}

func randomEdit(random *rand.Rand, step int) func(*v2.AtomSpec) {
	kind, isBad, value := random.IntN(5), random.IntN(3) == 0, random.Int32N(2)
	return func(spec *v2.AtomSpec) {
		pod := &spec.Deployment.Template.Spec
		switch kind {
		case 0:
			spec.Deployment.Replicas = new(2 + value)
			return
		case 1:
			spec.DeletionPolicy = []v2.DeletionPolicy{v2.DeletionPolicyDelete, v2.DeletionPolicyOrphan}[value]
			return
		case 2:
			setPortName(spec, fmt.Sprint("port", value))
		default:
			setTrack(spec, fmt.Sprint("track", value))
		}
		if pod.Containers[0].Image, pod.NodeSelector = fmt.Sprint("app:", step), nil; isBad {
			pod.NodeSelector = map[string]string{"node": "none"}
		}
	}
}

// checkStatus allows a good release to have been rolled back, as the deadline is short.
func checkStatus(g Gomega, app *v2.Atom) {
	name := harness.Named(app.Namespace, app.Name)
	atom, deployment, service := &v2.Atom{ObjectMeta: name}, &appsv1.Deployment{ObjectMeta: name}, &corev1.Service{ObjectMeta: name}
	for _, object := range []client.Object{atom, deployment, service} {
		g.Expect(komega.Get(object)()).To(Succeed())
	}
	asked, running := atom.Spec.Deployment.Template.Spec, deployment.Spec.Template.Spec
	g.Expect(atom.Status.ObservedGeneration).To(Equal(atom.Generation))
	g.Expect(atom.Status.Workflow).To(BeComparableTo(deployment.Status))
	g.Expect(atom.Status.Summary.Image).To(Equal(running.Containers[0].Image))
	g.Expect(meta.FindStatusCondition(atom.Status.Conditions, v2.UnreachableCondition)).To(BeNil())
	switch {
	case asked.Containers[0].Image != running.Containers[0].Image:
		g.Expect(atom).To(harness.BeStalled(v2.ReasonRolledBack, "went back to "+running.Containers[0].Image+","))
		g.Expect(running.NodeSelector).To(BeEmpty())
	case running.NodeSelector != nil:
		g.Expect(atom).To(And(harness.BeStalled(v2.ReasonUnschedulable), HaveField("Spec.Upgradeable", false)))
	default:
		g.Expect(atom).To(harness.HaveCondition("Ready", metav1.ConditionTrue, v2.ReasonRolledOut))
		g.Expect(deployment.Status.AvailableReplicas).To(Equal(*atom.Spec.Deployment.Replicas))
		g.Expect(service.Spec.Selector).To(HaveKeyWithValue("track", atom.Spec.Deployment.Template.Labels["track"]))
		g.Expect(service.Spec.Ports[0].TargetPort).To(Equal(atom.Spec.Service.Ports[0].TargetPort))
	}
}
