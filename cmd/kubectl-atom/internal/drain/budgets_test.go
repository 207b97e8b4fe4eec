package drain

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
)

func TestBudgets(t *testing.T) {
	// The pod web-0 is evicted, and web-1 is not.
	pair := func(minAvailable int32, edit func(*Budget)) func(*world) {
		return func(w *world) {
			w.addApp("web", "", "old", "new")
			edit(w.addBudget("web", minAvailable))
		}
	}
	oneWaits := func(pod, reason string, minAvailable int32) func(*world) {
		return func(w *world) {
			w.addApp("web", "", "old", "new")
			waiting(w.pod(pod), reason)
			w.addBudget("web", minAvailable)
		}
	}
	ordered := func(minAvailable int32, nodes ...string) func(*world) {
		return func(w *world) {
			db := set(&appsv1.StatefulSet{}, "spec: {replicas: %d}, status: {replicas: %[1]d, readyReplicas: %d}", len(nodes), len(nodes)-1)
			w.addWorkload(ControllerName{"apps/v1", "StatefulSet", "db"}, db, "", nodes...)
			waiting(w.pod("db-0"), "CrashLoopBackOff")
			w.addBudget("db", minAvailable)
		}
	}
	run(t, []example{
		{"that allows one, for three pods", Yes, "", func(w *world) { w.addApp("web", "", "old", "old", "old"); w.addBudget("web", 2) }},
		{"the same, with nowhere to go", No, "Budgets that would block:\n  shop/web\n", func(w *world) {
			w.addApp("web", needs("3"), "old", "old", "old")
			w.addBudget("web", 2)
		}},
		{"the same, with labels that the replacements lack", CannotTell, "which of the evicted come back", func(w *world) {
			w.addApp("web", "", "old", "old", "old").Spec.Template.Labels = nil
			set(w.addBudget("web", 2).Spec.Selector, "matchLabels: {app: web}")
		}},
		{"that a bare pod uses up if it goes first", CannotTell, "which of the evicted come back", func(w *world) {
			w.Force = true
			w.addApp("web", "", "old")
			w.addPod("bare", "old", "")
			w.addBudget("web", 1)
		}},
		{"that needs every replica", No, "needs 2 healthy and has 2", pair(2, func(*Budget) {})},
		{"with no selector", Yes, "", pair(2, func(b *Budget) { b.Spec.Selector = nil })},
		{"with a stale status", CannotTell, "not up to date", pair(2, func(b *Budget) { b.Generation++ })},
		{"that cannot count", No, "no scale", pair(1, func(b *Budget) {
			set(&b.Status, "conditions: [{type: DisruptionAllowed, reason: SyncFailed, message: no scale}]")
		})},
		{"that expects no pods", No, "expects no pods", pair(0, func(b *Budget) { b.Status.ExpectedPods, b.Status.DisruptionsAllowed = 0, 0 })},
		{"that another eviction has just used", CannotTell, "not Ready yet", pair(1, func(b *Budget) { b.Status.DisruptionsAllowed = 0 })},
		{"with a replica yet to be made", CannotTell, "not Ready yet", pair(2, func(b *Budget) { b.Spec.MinAvailable, b.Status.ExpectedPods = nil, 3 })},
		{"whose status has missed a crash", CannotTell, "not Ready yet", func(w *world) {
			w.addApp("web", "", "old", "old", "new")
			waiting(&w.addBudget("web", 2).Pods.Items[2], "CrashLoopBackOff")
			w.shop.Budgets[0].Status.DisruptionsAllowed = 1
		}},
		{"while a pod starts", CannotTell, "not Ready yet", oneWaits("web-1", "ContainerCreating", 1)},
		{"while a StatefulSet starts, pod by pod", CannotTell, "not Ready yet", func(w *world) {
			w.addApp("web", "", "old")
			w.addWorkload(ControllerName{"apps/v1", "StatefulSet", "db"}, &appsv1.StatefulSet{}, "", "new")
			waiting(w.pod("db-0"), "ContainerCreating")
			w.addBudget("all", 3)
		}},
		{"while a pod crashes", No, "Mend its pods that are not Ready", oneWaits("web-1", "CrashLoopBackOff", 1)},
		{"while a pod has nowhere to go", No, "shop/web", func(w *world) {
			w.addApp("web", "", "old")
			w.addPod("web-large", "", needs("3"))
			w.addBudget("web", 1)
		}},
		{"that is met, for a crashing pod", Yes, "", oneWaits("web-0", "CrashLoopBackOff", 1)},
		{"that is not met, for a crashing pod", No, "AlwaysAllow", oneWaits("web-0", "CrashLoopBackOff", 2)},
		{"that always lets a crashing pod go", Yes, "", func(w *world) {
			oneWaits("web-0", "CrashLoopBackOff", 2)(w)
			w.shop.Budgets[0].Spec.UnhealthyPodEvictionPolicy = new(policyv1.AlwaysAllow)
		}},
		{"that needs none and has none", No, "needs 0 healthy and has 0", func(w *world) {
			w.addApp("web", "", "old")
			waiting(w.pod("web-0"), "CrashLoopBackOff")
			w.addBudget("web", 0)
		}},
		{"that needs none, and whose healthy pod would wait behind the crashing one", CannotTell, "which of the evicted come back", ordered(0, "old", "old")},
		{"that keeps one, so that the crashing one can go", Yes, "", ordered(1, "old", "old", "old")},
		{"whose name stays text", No, `shop/a\x1b[2J`, pair(2, func(b *Budget) { b.Name = "a\x1b[2J" })},
		{"two for one pod", No, "shop/a, shop/b", func(w *world) { w.addApp("web", "", "old"); w.addBudget("a", 0); w.addBudget("b", 0) }},
		{"two for a Pending pod", Yes, "", func(w *world) {
			w.addApp("web", "", "old")
			w.pod("web-0").Status = corev1.PodStatus{Phase: corev1.PodPending}
			w.addBudget("a", 1)
			w.addBudget("b", 1)
		}},
	})
}
