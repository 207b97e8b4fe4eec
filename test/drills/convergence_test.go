//go:build drills

package drills_test

import (
	"maps"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/test/harness"
)

// finish ends the edits, and checks that nothing was lost or left over and that no app restarted.
func (w *workload) finish() {
	GinkgoHelper()
	if w.editing.Err() == nil {
		w.awaitEdits()
	}
	w.stop()
	w.running.Wait()
	w.verify()
}

func (w *workload) verify() {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		w.checkApps(g)
		w.checkLabels(g)
		w.checkNodes(g)
	}).Should(Succeed())
	Expect(w.podUIDs()).To(ConsistOf(w.appPods), "an app restarted")
}

// expectRest allows for a last status that was already on its way.
func expectRest() {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		g.Consistently(reconciles, 4*time.Second, 500*time.Millisecond).Should(Equal(reconciles()))
	}).Should(Succeed(), "the operator does not come to rest")
}

func reconciles() (total float64) {
	GinkgoHelper()
	families, err := metrics.Registry.Gather()
	Expect(err).NotTo(HaveOccurred())
	for _, family := range families {
		for _, series := range family.GetMetric() {
			if family.GetName() == "controller_runtime_reconcile_total" {
				total += series.GetCounter().GetValue()
			}
		}
	}
	Expect(total).NotTo(BeZero())
	return total
}

func (w *workload) podUIDs() (uids []types.UID) {
	GinkgoHelper()
	var pods corev1.PodList
	Expect(env.List(ctx, &pods, client.InNamespace(w.namespace), client.HasLabels{v2.NameLabel})).To(Succeed())
	for _, pod := range pods.Items {
		uids = append(uids, pod.UID)
	}
	return uids
}

func (w *workload) checkApps(g Gomega) {
	var wanted []string
	for i, app := range w.apps {
		name := harness.Named(w.namespace, appName(i))
		atom := &v2.Atom{ObjectMeta: name}
		g.Expect(harness.Refresh(atom)()).To(And(HaveField("Spec.Upgradeable", true), HaveField("Status.Summary.Status", "Ready")))
		g.Expect(atom.Status.ObservedGeneration).To(Equal(atom.Generation))
		beOwned := HaveField("OwnerReferences", ConsistOf(HaveField("UID", atom.UID)))
		g.Expect(harness.Refresh(&appsv1.Deployment{ObjectMeta: name})()).To(And(beOwned,
			HaveField("Spec.RevisionHistoryLimit", HaveValue(Equal(app.historyLimit))),
			HaveField("Annotations", HaveKeyWithValue(render.RevisionAnnotation, "1"))))
		g.Expect(harness.Refresh(&corev1.Service{ObjectMeta: name})()).To(And(beOwned, HaveField("Spec.Ports", ConsistOf(HaveField("Port", app.port)))))

		wanted = append(wanted, "deployment.apps/"+name.Name, "service/"+name.Name)
		if app.budget {
			wanted = append(wanted, "poddisruptionbudget.policy/"+name.Name)
		}
		if app.extraService != "" {
			wanted = append(wanted, "service/"+name.Name+"-"+app.extraService)
		}
	}
	g.Expect(env.Kubectl(ctx, w.namespace, "get", "deployments,services,pdb", "-o=name")).To(WithTransform(strings.Fields, ConsistOf(wanted)))
	g.Expect(env.Kubectl(ctx, w.namespace, "get", "controllerrevisions", "-o=name")).To(WithTransform(strings.Fields, HaveLen(appCount)))
}

func (w *workload) checkLabels(g Gomega) {
	var pods corev1.PodList
	g.Expect(env.List(ctx, &pods, client.InNamespace(w.namespace))).To(Succeed())
	for _, pod := range pods.Items {
		ruled := map[string]string{}
		maps.Copy(ruled, pod.Labels)
		maps.DeleteFunc(ruled, func(key, _ string) bool { return !strings.HasPrefix(key, "rule-") })
		g.Expect(ruled).To(Equal(w.rules), pod.Name)
		g.Expect(metav1.HasAnnotation(pod.ObjectMeta, plv1.RecordAnnotation)).To(Equal(len(w.rules) > 0), "%s has a record", pod.Name)
	}
	for name := range w.rules {
		rule := w.rule(name, "")
		g.Expect(env.Get(ctx, client.ObjectKeyFromObject(rule), rule)).To(Succeed())
		g.Expect(rule).To(HaveField("Status.Labelled", BeEquivalentTo(len(pods.Items))))
	}
}

func (w *workload) checkNodes(g Gomega) {
	for i := range nodeCount {
		var pods corev1.PodList
		g.Expect(env.List(ctx, &pods, client.MatchingFields{"spec.nodeName": nodeName(i)})).To(Succeed())
		request := &nrv1.Noderequest{ObjectMeta: harness.Named("", nodeName(i))}
		g.Expect(harness.Refresh(request)()).To(HaveField("Status.NodeCPU", resource.NewMilliQuantity(int64(10*len(pods.Items)), resource.DecimalSI).String()))
		g.Expect(request.Labels[w.namespace]).To(Equal(w.nodeMarks[request.Name]))
	}
}
