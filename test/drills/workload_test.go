//go:build drills

package drills_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/test/harness"
)

const (
	appCount     = 3
	editInterval = 100 * time.Millisecond
)

// workload is a namespace that is being edited, and what each acknowledged edit has made of it.
type workload struct {
	namespace string
	apps      [appCount]app
	// rules holds the value that each rule, if it exists, gives the label of its own name.
	rules map[string]string
	// nodeMarks holds the value of each node's label that is named after the namespace.
	nodeMarks map[string]string
	appPods   []types.UID

	edits              [3]atomic.Int32
	lastFailure        atomic.Pointer[error]
	editing            context.Context
	running            sync.WaitGroup
	stop, stopRetrying context.CancelFunc
}

type app struct {
	historyLimit, port int32
	budget             bool
	extraService       string
}

func appName(i int) string { return fmt.Sprint("app-", i) }

func nodeName(i int) string { return fmt.Sprint("simulated-", i+1) }

func podSpec() corev1.PodSpec {
	return corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: "app", Resources: corev1.ResourceRequirements{Requests: harness.Resources("cpu", "10m")}}}}
}

// startWorkload returns once the apps run and the edits are under way.
func startWorkload() *workload {
	GinkgoHelper()
	Eventually(env.Probe).WithArguments(ctx).Should(Succeed())
	w := &workload{namespace: env.NewNamespace(ctx), rules: map[string]string{}, nodeMarks: map[string]string{}}
	Expect(env.Create(ctx, &corev1.Pod{ObjectMeta: harness.Named(w.namespace, "bare"), Spec: podSpec()})).To(Succeed())
	for i := range w.apps {
		w.apps[i] = app{historyLimit: 1, port: 80}
		Expect(env.Create(ctx, &v2.Atom{ObjectMeta: harness.Named(w.namespace, appName(i)), Spec: v2.AtomSpec{
			Upgradeable: true,
			Service:     &corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 80}}},
			Deployment:  appsv1.DeploymentSpec{Replicas: new(int32(2)), RevisionHistoryLimit: new(int32(1)), Template: corev1.PodTemplateSpec{Spec: podSpec()}},
		}})).To(Succeed())
	}
	kubectl(w.namespace, "wait", "--for=condition=Ready", "atoms", "--all", "--timeout=2m")
	w.appPods = w.podUIDs()

	var retrying context.Context
	w.editing, w.stop = context.WithCancel(ctx)
	retrying, w.stopRetrying = context.WithCancel(ctx)
	DeferCleanup(w.abandon)
	for kind, next := range []func(*rand.Rand) func() error{w.editAtom, w.editRule, w.editNode} {
		random := harness.Random()
		w.running.Go(func() {
			wait.UntilWithContext(w.editing, func(context.Context) {
				w.insist(retrying, next(random))
				w.edits[kind].Add(1)
			}, editInterval)
		})
	}
	w.awaitEdits()
	return w
}

// insist repeats an edit until it is acknowledged, as a GitOps tool would.
func (w *workload) insist(ctx context.Context, edit func() error) {
	_ = wait.PollUntilContextCancel(ctx, editInterval, true, func(context.Context) (bool, error) {
		err := edit()
		if err != nil {
			w.lastFailure.Store(&err)
		}
		return err == nil, nil
	})
}

// awaitEdits returns once each kind has had some more.
func (w *workload) awaitEdits() {
	GinkgoHelper()
	for kind := range w.edits {
		w.awaitEditsOf(kind)
	}
}

// nodeEdits is the kind that needs no webhook.
const nodeEdits = 2

func (w *workload) awaitEditsOf(kind int) {
	GinkgoHelper()
	Eventually(w.edits[kind].Load).Should(BeNumerically(">", w.edits[kind].Load()+3), func() string { return fmt.Sprint(w.failure()) })
}

func (w *workload) failure() error { return ptr.Deref(w.lastFailure.Load(), nil) }

func (w *workload) abandon() {
	w.stop()
	w.stopRetrying()
	w.running.Wait()
}

func mergePatch(object client.Object, format string, args ...any) func() error {
	patch := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, format, args...))
	return func() error { return env.Patch(ctx, object, patch) }
}

// editAtom draws from few values, so that many edits take back the one before.
func (w *workload) editAtom(random *rand.Rand) func() error {
	i := random.IntN(appCount)
	app, name := &w.apps[i], harness.Named(w.namespace, appName(i))
	switch random.IntN(4) {
	case 0:
		app.historyLimit = 1 + random.Int32N(2)
		return mergePatch(&v1.Atom{ObjectMeta: name}, `{"spec":{"deployment":{"revisionHistoryLimit":%d}}}`, app.historyLimit)
	case 1:
		app.port = 80 + random.Int32N(2)
		return mergePatch(&v2.Atom{ObjectMeta: name}, `{"spec":{"service":{"ports":[{"port":%d}]}}}`, app.port)
	case 2:
		app.budget = !app.budget
		return mergePatch(&v2.Atom{ObjectMeta: name}, `{"spec":{"disruptionBudget":%s}}`, map[bool]string{true: "{}", false: "null"}[app.budget])
	default:
		app.extraService = fmt.Sprint("extra", random.IntN(100))
		return mergePatch(&v2.Atom{ObjectMeta: name}, `{"spec":{"extraServices":[{"name":%q,"spec":{"clusterIP":"None"}}]}}`, app.extraService)
	}
}

// clusterRule is the one that is a ClusterPodLabeler.
const clusterRule = "rule-cluster"

func (w *workload) editRule(random *rand.Rand) func() error {
	name := []string{"rule-0", "rule-1", clusterRule}[random.IntN(3)]
	if w.rules[name] == "" || random.IntN(3) > 0 {
		return w.setRule(name, fmt.Sprint(random.Int()))
	}
	delete(w.rules, name)
	return func() error { return client.IgnoreNotFound(env.Delete(ctx, w.rule(name, ""))) }
}

func (w *workload) rule(name, value string) client.Object {
	spec := plv1.PodLabelerSpec{LabelKey: name, LabelValue: value}
	if name != clusterRule {
		return &plv1.PodLabeler{ObjectMeta: harness.Named(w.namespace, name), Spec: spec}
	}
	return &plv1.ClusterPodLabeler{ObjectMeta: harness.Named("", w.namespace), Spec: plv1.ClusterPodLabelerSpec{
		NamespaceSelector: &metav1.LabelSelector{MatchLabels: map[string]string{corev1.LabelMetadataName: w.namespace}}, PodLabelerSpec: spec,
	}}
}

func (w *workload) setRule(name, value string) func() error {
	existed := w.rules[name] != ""
	if w.rules[name] = value; existed {
		return mergePatch(w.rule(name, value), `{"spec":{"labelValue":%q}}`, value)
	}
	return func() error { return client.IgnoreAlreadyExists(env.Create(ctx, w.rule(name, value))) }
}

func (w *workload) editNode(random *rand.Rand) func() error {
	node := harness.Named("", nodeName(random.IntN(nodeCount)))
	pod := &corev1.Pod{ObjectMeta: harness.Named(w.namespace, fmt.Sprint("passing-", random.IntN(3))), Spec: podSpec()}
	switch random.IntN(4) {
	case 0:
		w.nodeMarks[node.Name] = fmt.Sprint(random.Int())
		return mergePatch(&corev1.Node{ObjectMeta: node}, `{"metadata":{"labels":{%q:%q}}}`, w.namespace, w.nodeMarks[node.Name])
	case 1:
		return func() error { return client.IgnoreNotFound(env.Delete(ctx, &nrv1.Noderequest{ObjectMeta: node})) }
	case 2:
		return func() error { return client.IgnoreAlreadyExists(env.Create(ctx, pod.DeepCopy())) }
	default:
		return func() error { return client.IgnoreNotFound(env.Delete(ctx, pod)) }
	}
}
