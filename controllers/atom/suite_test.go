package atom_test

import (
	"context"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/test/harness"
)

func TestAtom(t *testing.T) { harness.RunSuite(t, "Atom") }

var (
	ctx = context.Background()
	env *harness.Env

	// Each spec has a namespace, and these three stand for the objects named "web" in it.
	namespace  string
	atom       *v2.Atom
	deployment *appsv1.Deployment
	service    *corev1.Service
)

var _ = BeforeSuite(func() {
	env = harness.Start(ctx, "config/default", true)
	env.RunOperator(ctx)
})

var _ = BeforeEach(func() {
	namespace = env.NewNamespace(ctx)
	name := harness.Named(namespace, "web")
	deployment, service = &appsv1.Deployment{ObjectMeta: name}, &corev1.Service{ObjectMeta: name}
	atom = &v2.Atom{ObjectMeta: name, Spec: v2.AtomSpec{
		Deployment: appsv1.DeploymentSpec{
			Replicas: new(int32(2)),
			Selector: &metav1.LabelSelector{MatchLabels: map[string]string{"app": "web"}},
			Template: corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: "app:1"}}}},
		},
		Service: &corev1.ServiceSpec{Type: corev1.ServiceTypeNodePort, Ports: []corev1.ServicePort{{Name: "http", Port: 80}}},
	}}
})

func container(spec *appsv1.DeploymentSpec) *corev1.Container {
	return &spec.Template.Spec.Containers[0]
}

// labelsOf returns a child's labels but for its digest, whose value is opaque.
func labelsOf(child client.Object) map[string]string {
	GinkgoHelper()
	labels := maps.Clone(child.GetLabels())
	Expect(labels).To(HaveKey(v2.DigestLabel))
	delete(labels, v2.DigestLabel)
	return labels
}

// manifest is an Atom named "web" with the given spec, in YAML's flow style.
func manifest(version, spec string) string {
	return fmt.Sprintf("apiVersion: apps.atom/%s\nkind: Atom\nmetadata: {name: web}\nspec: {%s}", version, spec)
}

// withContainer is a spec whose one container has the given further fields.
func withContainer(fields string) string {
	return fmt.Sprintf("deployment: {template: {spec: {containers: [{name: app, image: app, %s}]}}}", fields)
}

func pipe(manifest string, args ...string) (string, error) {
	return env.Pipe(ctx, namespace, manifest, args...)
}

func kubectl(args ...string) string {
	GinkgoHelper()
	output, err := env.Kubectl(ctx, namespace, args...)
	Expect(err).NotTo(HaveOccurred())
	return output
}

func mustPipe(manifest string, args ...string) string {
	GinkgoHelper()
	output, err := pipe(manifest, args...)
	Expect(err).NotTo(HaveOccurred())
	return output
}

// runSpec applies an Atom as a user would, and returns what kubectl printed once the Atom is Ready.
func runSpec(spec string) string {
	GinkgoHelper()
	output := mustPipe(manifest("v2", spec), "apply")
	awaitReady()
	return output
}

func adopting(spec string) string {
	return strings.Replace(manifest("v2", spec), "{name: web}", `{name: web, annotations: {apps.atom/adopt: "true"}}`, 1)
}

// adoptWith is runSpec for an Atom that asks to adopt.
func adoptWith(spec string) string {
	GinkgoHelper()
	output := mustPipe(adopting(spec), "apply")
	awaitReady()
	return output
}

func trySpec(spec string) error {
	_, err := pipe(manifest("v2", spec), "apply", "--dry-run=server")
	return err
}

// get returns a poller of a JSONPath in objects.
func get(objects, path string) func() (string, error) {
	return func() (string, error) { return env.Kubectl(ctx, namespace, "get", objects, "-o=jsonpath="+path) }
}

func run() {
	GinkgoHelper()
	Expect(env.Create(ctx, atom)).To(Succeed())
	awaitReady()
}

// awaitReady plays the kubelet until the Atom's present generation is Ready, and
// leaves the three objects current.
func awaitReady() {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		g.Expect(startPods()).To(Succeed())
		g.Expect(harness.Refresh(atom)()).To(harness.HaveCondition("Ready", metav1.ConditionTrue, v2.ReasonRolledOut))
		g.Expect(meta.FindStatusCondition(atom.Status.Conditions, "Ready").ObservedGeneration).To(Equal(atom.Generation))
		if atom.Spec.HasDeployment() {
			g.Expect(harness.Refresh(deployment)()).To(HaveField("Status", BeComparableTo(atom.Status.Workflow)))
			g.Expect(deployment.Status.ObservedGeneration).To(Equal(deployment.Generation))
		}
	}).Should(Succeed())
	if atom.Spec.Service != nil {
		Expect(harness.Refresh(service)()).NotTo(BeNil())
	}
}

// badImage is one whose pods never start.
const badImage = "app:bad"

func startPods() error {
	for _, pod := range pods() {
		if pod.Status.Phase == corev1.PodPending && pod.Spec.Containers[0].Image != badImage && pod.Spec.RestartPolicy == corev1.RestartPolicyAlways {
			// It has been ready for longer than a canary's must.
			running := `{"status":{"phase":"Running","conditions":[{"type":"Ready","status":"True","lastTransitionTime":"2020-01-01T00:00:00Z"}]}}`
			if err := env.Status().Patch(ctx, &pod, client.RawPatch(types.MergePatchType, []byte(running))); err != nil {
				return err
			}
		}
	}
	return nil
}

func pods() []corev1.Pod {
	GinkgoHelper()
	var list corev1.PodList
	Expect(env.List(ctx, &list, client.InNamespace(namespace))).To(Succeed())
	return list.Items
}

func podUIDs() (uids []types.UID) {
	for _, pod := range pods() {
		uids = append(uids, pod.UID)
	}
	return uids
}

// poke makes the controller look at the Atom without changing what it asks for.
func poke() {
	GinkgoHelper()
	patch := fmt.Appendf(nil, `{"metadata":{"annotations":{"poke":%q}}}`, atom.ResourceVersion)
	Expect(env.Patch(ctx, atom, client.RawPatch(types.MergePatchType, patch))).To(Succeed())
}

// expectQuiet checks that the operator writes nothing, after a restart either.
func expectQuiet() {
	GinkgoHelper()
	writes := env.Writes(namespace)
	poke()
	env.RunOperator(ctx)
	Consistently(writes, time.Second).Should(BeEmpty())
}
