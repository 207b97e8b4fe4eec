package drain

import (
	"fmt"
	"slices"
	"testing"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func moving(spec string) func(*world) { return func(w *world) { w.addApp("web", spec, "old") } }

// beside has a pod on the other node.
func beside(resident, spec string) func(*world) {
	return func(w *world) {
		w.addPod("db", "new", resident)
		w.addApp("web", spec, "old")
	}
}

func TestRoom(t *testing.T) {
	// These are too many for the searches.
	crowd := func(nodes int, specs ...string) func(*world) {
		return func(w *world) {
			for i := range nodes - 1 {
				w.addNode(fmt.Sprint("node", i), "2")
			}
			for i, spec := range specs {
				w.addApp(fmt.Sprint("app", i), spec, slices.Repeat([]string{"old"}, 60)...)
			}
		}
	}
	run(t, []example{
		{"an exact fit", Yes, "", beside(needs("1"), needs("1"))},
		{"a near miss", No, "1 with less than 1001m cpu free", beside(needs("1"), needs("1001m"))},
		{"a pod that asks nothing of an overfull node", Yes, "", beside(needs("3"), "")},
		{"an absurd request", No, "", moving(needs("9e18"))},
		{"a pending pod that competes", CannotTell, "order", func(w *world) { w.addPod("queued", "", needs("1")); moving(needs("2"))(w) }},
		{"a pending pod that fits nowhere", Yes, "", func(w *world) { w.addPod("queued", "", needs("3")); moving(needs("2"))(w) }},
		{"room that a terminating pod has", CannotTell, "go first", func(w *world) {
			beside(needs("2"), needs("1"))(w)
			w.pod("db").DeletionTimestamp = &metav1.Time{}
		}},
		{"a pod that may preempt", CannotTell, "preemption", beside(needs("2"), needs("1")+"priority: 1")},
		{"one that never does", No, "", beside(needs("2"), needs("1")+"priority: 1, preemptionPolicy: Never")},
		{"one that is too large even so", No, "", beside(needs("2"), needs("3")+"priority: 1")},
		{"room that another's preemption may leave over", CannotTell, "preemption", func(w *world) {
			beside(needs("2"), needs("1"))(w)
			w.addApp("dns", needs("1")+"priority: 1", "old")
		}},
		{"two pools that are each short", No, "  shop/api-1\n  shop/web-0\n  shop/web-1\n    Each fits", func(w *world) {
			w.addNode("far", "2").Live.Labels["zone"] = "b"
			w.addApp("api", needs("2")+"nodeSelector: {zone: a}", "old", "old")
			w.addApp("web", needs("2")+"nodeSelector: {zone: b}", "old", "old")
		}},
		{"many alike that just fit", Yes, "", crowd(30, needs("700m"))},
		{"many alike that just do not", No, "no room for all", crowd(29, needs("700m"))},
		{"many of two sizes", Yes, "", crowd(70, needs("1"), needs("100m"))},
		{"many that would fill a node's CPU and memory together", Yes, "", func(w *world) {
			w.addNode("other", "2")
			w.addApp("large", "containers: [{resources: {requests: {cpu: 500m, memory: 2Gi}}}]", "old")
			for i := range 30 {
				w.addApp(fmt.Sprint("app", i), fmt.Sprintf("containers: [{resources: {requests: {cpu: %dm, memory: %dMi}}}]", 60+i, 340-i), "old")
			}
		}},
		{"many of two sizes that are too large in all", No, "no room for all", crowd(44, needs("1"), needs("500m"))},
		{"many that each need a node", Yes, "", crowd(60, avoids("app0", corev1.LabelHostname))},
		{"many that lack one", No, "no room for all", crowd(59, avoids("app0", corev1.LabelHostname))},
	})
}

func TestConstraints(t *testing.T) {
	const hardSpread = "topologySpreadConstraints: [{whenUnsatisfiable: DoNotSchedule}]"
	port := func(fields string) string { return "containers: [{ports: [{hostPort: 80, " + fields + "}]}]" }
	attached := func(limit int) func(*world) {
		return func(w *world) {
			beside("volumes: [{ephemeral: {}}]", w.addVolume("csi: {driver: disks}"))(w)
			w.node("new").Drivers = []storagev1.CSINodeDriver{*set(&storagev1.CSINodeDriver{}, "name: disks, allocatable: {count: %d}", limit)}
		}
	}
	run(t, []example{
		{"a selector", No, "1 not selected", moving("nodeSelector: {zone: b}")},
		{"a toleration of the cordon", CannotTell, "drained node again", moving("tolerations: [{operator: Exists}]")},
		{"a node that is not Ready and not yet tainted", CannotTell, "land on sick", func(w *world) {
			w.addNode("sick", "2").Live.Status.Conditions = nil
			moving("")(w)
		}},
		{"a host port in use", No, "host port", beside(port("hostIP: 10.0.0.1"), port(""))},
		{"on another address", Yes, "", beside(port("hostIP: 10.0.0.1"), port("hostIP: 10.0.0.2"))},
		{"over another protocol", Yes, "", beside(port("protocol: UDP"), port("protocol: TCP"))},
		{"its own anti-affinity", No, "anti-affinity", beside("", avoids("db", corev1.LabelHostname))},
		{"a neighbour's", No, "anti-affinity", beside(avoids("web", corev1.LabelHostname), "")},
		{"one by a label that the node lacks", Yes, "", beside(avoids("web", "rack"), "")},
		{"one for another namespace", Yes, "", beside(avoids("web", "zone, namespaces: [other]"), "")},
		{"one for every namespace", No, "", beside(avoids("web", "zone, namespaceSelector: {}"), "")},
		{"one for some namespaces", CannotTell, "may apply", beside(avoids("web", "zone, namespaceSelector: {matchLabels: {a: b}}"), "")},
		{"one by zone, for the pod that leaves it", Yes, "", moving(avoids("web", "zone"))},
		{"one by zone, for two that move", CannotTell, "anti-affinity by zone", func(w *world) {
			w.addNode("other", "2")
			w.addApp("web", avoids("web", "zone"), "old", "old")
		}},
		{"a soft spread", Yes, "", moving("topologySpreadConstraints: [{whenUnsatisfiable: ScheduleAnyway}]")},
		{"a hard spread", CannotTell, "shop/web-0\n    Not modelled: a topology spread", moving(hardSpread)},
		{"a hard spread and no room", No, "", moving(needs("3") + hardSpread)},
		{"pod affinity", CannotTell, "pod affinity", moving("affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{}]}}")},
		{"a resource claim", CannotTell, "resource claim", moving("resourceClaims: [{name: gpu}]")},
		{"a gate in the template", CannotTell, "gate", func(w *world) { set(&w.addApp("web", "", "old").Spec.Template.Spec, "schedulingGates: [{name: a}]") }},
		{"another scheduler and no room", CannotTell, "the scheduler volcano", moving(needs("3") + "schedulerName: volcano")},
		{"a volume that can be attached", Yes, "", attached(2)},
		{"one too many", CannotTell, "attach its volumes", attached(1)},
		{"one whose driver is missing", CannotTell, "attach its volumes", func(w *world) { moving(w.addVolume("csi: {driver: disks}"))(w) }},
		{"one that two pods share", CannotTell, "only one node", func(w *world) { w.addApp("web", w.addVolume("accessModes: [ReadWriteOnce]"), "old", "old") }},
		{"one that it shares with a pod that stays", CannotTell, "only one node", func(w *world) {
			volume := w.addVolume("accessModes: [ReadWriteOnce]")
			w.addWorkload(ControllerName{"apps/v1", "DaemonSet", "backup"}, &appsv1.DaemonSet{}, volume, "old")
			moving(volume)(w)
		}},
		{"one that is its own", Yes, "", func(w *world) { moving(w.addVolume("accessModes: [ReadWriteOnce]"))(w) }},
		{"one that many nodes can attach", Yes, "", func(w *world) { w.addApp("web", w.addVolume("accessModes: [ReadWriteMany]"), "old", "old") }},
		{"an unbound claim", CannotTell, "claim data", func(w *world) { moving(w.addVolume(""))(w); w.shop.Claims["data"].Volume.UID = "" }},
	})
}

func TestNodesThatWereNotRead(t *testing.T) {
	run(t, []example{
		{"give no yes", CannotTell, "1 not read", func(w *world) { w.node("new").forget("0"); moving(needs("1"))(w) }},
		{"give a no", No, "room on 1 node was taken from Noderequests", func(w *world) { w.node("new").forget("2"); moving(needs("1"))(w) }},
		{"but not to a pod that may preempt", CannotTell, "preemption", func(w *world) { w.node("new").forget("2"); moving(needs("1") + "priority: 1")(w) }},
		{"nor if room can be reclaimed", CannotTell, "", func(w *world) {
			set(w.node("new").forget("2"), "reclaimable: {cpu: 1}")
			moving(needs("1"))(w)
		}},
		{"may repel from a whole zone", CannotTell, "may apply", func(w *world) { w.addNode("far", "0").forget("0").AntiAffinityKeys = []string{"zone"}; moving("")(w) }},
		{"may hold a pod to avoid", CannotTell, "may apply", func(w *world) { w.addNode("far", "0").forget("0"); moving(avoids("db", "zone"))(w) }},
		{"may lack a Noderequest", CannotTell, "no Noderequest", func(w *world) { w.addNode("far", "9").Live = nil; moving(needs("3"))(w) }},
	})
}

func TestNodesToReadAreTheRoomiestForEachPodAndThoseThatHideSomething(t *testing.T) {
	w := newWorld()
	for i := range 20 {
		w.addNode(fmt.Sprint("node", i), fmt.Sprint(i)).forget("0")
	}
	w.node("node1").Summary.Labels["zone"] = "b"
	w.node("node2").Summary = nil
	w.node("node3").Summary.Status.AntiAffinityKeys = []string{"zone"}
	w.node("node4").Summary.Status.AntiAffinityKeys = []string{corev1.LabelHostname}
	w.addApp("web", needs("1"), "old")
	w.addApp("picky", "nodeSelector: {zone: b}", "old")
	NewWithT(t).Expect(NodesToRead(&w.Cluster, 5)).To(ConsistOf(w.node("node19"), w.node("node18"), w.node("node1"), w.node("node2"), w.node("node3")))
}

func TestNodesThatLookIneligibleAreReadLast(t *testing.T) {
	w := newWorld()
	for i := range 3 {
		w.addNode(fmt.Sprint("node", i), "1").forget("0")
	}
	w.node("node2").Summary.Labels["zone"] = "b"
	w.addApp("picky", "nodeSelector: {zone: b}", "old")
	NewWithT(t).Expect(NodesToRead(&w.Cluster, 2)).To(HaveExactElements(w.node("node2"), w.node("node0")))
}
