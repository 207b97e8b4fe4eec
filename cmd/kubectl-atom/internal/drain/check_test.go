package drain

import (
	"testing"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// example is a change to a world that has, besides the drained node, the node "new" with 2 CPUs.
type example struct {
	name    string
	want    Verdict
	text    string
	arrange func(*world)
}

func run(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			w := newWorld()
			w.addNode("new", "2")
			e.arrange(w)
			report, g := Check(&w.Cluster, w.Options), NewWithT(t)
			g.Expect(report.Verdict).To(Equal(e.want), report.Text())
			g.Expect(report.Text()).To(ContainSubstring(e.text))
		})
	}
}

func TestWhichPodsAreEvictedAndWhatIsLost(t *testing.T) {
	const scratch = "volumes: [{name: tmp, emptyDir: {}}]"
	agent := ControllerName{"apps/v1", "DaemonSet", "agent"}
	run(t, []example{
		{"a bare pod", No, "Bare pods that would be lost:\n  shop/bare", func(w *world) { w.addPod("bare", "old", "") }},
		{"a bare pod, by force", Yes, "shop/bare", func(w *world) { w.Force = true; w.addPod("bare", "old", "") }},
		{"a finished one", Yes, "evicting 1 pod.", func(w *world) { w.addPod("bare", "old", scratch).Status.Phase = corev1.PodFailed }},
		{"a mirror pod", Yes, "evicting 0 pods", func(w *world) {
			w.addPod("etcd", "old", scratch).Annotations = map[string]string{corev1.MirrorPodAnnotationKey: ""}
		}},
		{"a DaemonSet's pod", Yes, "evicting 0 pods", func(w *world) { w.addWorkload(agent, &appsv1.DaemonSet{}, scratch, "old") }},
		{"one whose DaemonSet is gone", No, "--force", func(w *world) {
			w.addWorkload(agent, &appsv1.DaemonSet{}, "", "old")
			w.shop.Controllers[agent].SetUID("")
		}},
		{"an emptyDir, which --force does not cover", No, "emptyDir tmp", func(w *world) { w.Force = true; w.addApp("web", scratch, "old") }},
		{"an accepted emptyDir", Yes, "emptyDir tmp", func(w *world) { w.DeleteEmptyDirData = true; w.addApp("web", scratch, "old") }},
		{"an ephemeral volume", CannotTell, "ephemeral volume cache is deleted", moving("volumes: [{name: cache, ephemeral: {}}]")},
		{"a hostPath behind a claim", Yes, "The hostPath /data stays", func(w *world) {
			w.addApp("web", "containers: [{volumeMounts: [{name: data}]}], "+w.addVolume("hostPath: {path: /data}"), "old")
		}},
		{"a hostPath, whose name stays text", Yes, "The hostPath /da ta stays", func(w *world) {
			w.addApp("web", `containers: [{volumeMounts: [{name: data}]}], volumes: [{name: data, hostPath: {path: "/da\nta"}}]`, "old")
		}},
	})
}

func TestTermination(t *testing.T) {
	onNodeThatIs := func(ready corev1.ConditionStatus, taints ...corev1.Taint) func(*world) {
		return func(w *world) {
			w.addApp("web", "", "old")
			w.node("old").Live.Status.Conditions[0].Status, w.node("old").Live.Spec.Taints = ready, taints
		}
	}
	run(t, []example{
		{"a finalizer", CannotTell, "finalizer example.com/hold", func(w *world) {
			w.addApp("web", "", "old")
			w.pod("web-0").Finalizers = []string{"example.com/hold"}
		}},
		{"a silent node", No, "does not report", onNodeThatIs(corev1.ConditionUnknown)},
		{"one that is out of service", CannotTell, "not Ready", onNodeThatIs(corev1.ConditionUnknown, corev1.Taint{Key: corev1.TaintNodeOutOfService})},
		{"an unhealthy node", CannotTell, "not Ready", onNodeThatIs(corev1.ConditionFalse)},
	})
}

func TestReplacements(t *testing.T) {
	job := func(fields string) func(*world) {
		return func(w *world) {
			w.addWorkload(ControllerName{"batch/v1", "Job", "sum"}, set(&batchv1.Job{}, "%s", fields), "", "old", "old")
			w.pod("sum-0").Finalizers = []string{batchv1.JobTrackingFinalizer}
		}
	}
	statefulSet := func(w *world, fields string) {
		w.addWorkload(ControllerName{"apps/v1", "StatefulSet", "db"}, set(&appsv1.StatefulSet{}, "%s", fields), needs("1"), "new", "old")
	}
	run(t, []example{
		{"an unknown controller", CannotTell, "Cluster (example.com/v1)", func(w *world) {
			w.addWorkload(ControllerName{"example.com/v1", "Cluster", "db"}, &corev1.ConfigMap{}, needs("9"), "old")
		}},
		{"a controller that was made again", CannotTell, "is gone", func(w *world) { w.addApp("web", "", "old").UID = "other" }},
		{"one that is being deleted", CannotTell, "being deleted", func(w *world) { w.addApp("web", "", "old").DeletionTimestamp = &metav1.Time{} }},
		{"one that is scaling down", CannotTell, "scaling down", func(w *world) { w.addApp("web", needs("9"), "old").Spec.Replicas = new(int32(0)) }},
		{"a terminating pod, which has been replaced", Yes, "", func(w *world) {
			w.addApp("web", needs("9"), "old")
			w.pod("web-0").DeletionTimestamp = &metav1.Time{}
		}},
		{"a template that pins the node", No, "pins it to old", func(w *world) { w.addApp("web", "nodeName: old", "old") }},
		{"a lone ReplicaSet with an edited template", CannotTell, "has changed", func(w *world) {
			replicaSet := w.addApp("web", "nodeSelector: {zone: b}", "old")
			replicaSet.OwnerReferences, replicaSet.Spec.Template.Spec.NodeSelector = nil, nil
		}},
		{"one that now pins another node", CannotTell, "has changed", func(w *world) {
			replicaSet := w.addApp("web", "", "old")
			replicaSet.OwnerReferences, replicaSet.Spec.Template.Spec.NodeName = nil, "new"
		}},
		{"one that has lost a toleration", CannotTell, "not its template", func(w *world) {
			replicaSet := w.addApp("web", "tolerations: [{key: gpu}]", "old")
			replicaSet.OwnerReferences, replicaSet.Spec.Template.Spec.Tolerations = nil, nil
			set(&w.node("new").Live.Spec, "taints: [{key: gpu, effect: NoSchedule}]")
		}},
		{"a pod that was resized up", CannotTell, "requests differ", func(w *world) {
			w.addApp("web", needs("1"), "old")
			set(&w.pod("web-0").Spec, "%s", needs("3"))
		}},
		{"one that was resized down", CannotTell, "requests differ", func(w *world) {
			w.addApp("web", needs("2"), "old")
			set(&w.pod("web-0").Spec, "containers: [{name: app, resources: {requests: {cpu: 1}}}, {name: injected, resources: {requests: {cpu: 1}}}]")
		}},
		{"a LimitRange that is newer than the pod", CannotTell, "requests differ", func(w *world) {
			w.addApp("web", "containers: [{name: app}]", "old")
			set(&w.shop.LimitRanges, "items: [{spec: {limits: [{type: Container, defaultRequest: {cpu: 3}}]}}]")
		}},
		{"a toleration that was added to the pod", CannotTell, "not its template", func(w *world) {
			w.addApp("web", "", "old")
			set(w.pod("web-0"), "metadata: {generation: 2}, spec: {tolerations: [{key: gpu}]}")
			set(&w.node("new").Live.Spec, "taints: [{key: gpu, effect: NoSchedule}]")
		}},
		{"a StatefulSet", Yes, "", func(w *world) { statefulSet(w, "spec: {replicas: 2}, status: {replicas: 2, readyReplicas: 2}") }},
		{"one with a newer revision", CannotTell, "has changed", func(w *world) { statefulSet(w, "spec: {replicas: 2}, status: {updateRevision: db-2}") }},
		{"one that waits for an earlier pod", CannotTell, "in order", func(w *world) { statefulSet(w, "spec: {replicas: 2}, status: {readyReplicas: 1}") }},
		{"the same, for a terminating pod that still counts as Ready", CannotTell, "in order", func(w *world) {
			statefulSet(w, "spec: {replicas: 2}, status: {readyReplicas: 1}")
			w.pod("db-1").DeletionTimestamp = &metav1.Time{}
		}},
		{"a Job with tries left", Yes, "", job("spec: {backoffLimit: 3}, status: {failed: 1}")},
		{"one without", No, "backoffLimit", job("spec: {backoffLimit: 2}, status: {failed: 1}")},
		{"one that ignores disruptions", Yes, "", job("spec: {podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget, status: 'True'}]}]}}")},
		{"one with other rules", CannotTell, "not modelled", job("spec: {backoffLimitPerIndex: 1}")},
	})
}

func TestQuotas(t *testing.T) {
	quota := func(fields string) func(*world) {
		return func(w *world) {
			w.addApp("web", needs("1"), "old")
			set(&w.shop.Quotas, "items: [{metadata: {name: team}, %s}]", fields)
		}
	}
	run(t, []example{
		{"with room", Yes, "", quota("status: {hard: {requests.cpu: 3, secrets: 1}, used: {requests.cpu: 2, secrets: 1}}")},
		{"full", CannotTell, "team has no count/pods to spare", quota("status: {hard: {count/pods: 2}, used: {count/pods: 2}}")},
		{"for other pods", Yes, "", quota("spec: {scopes: [BestEffort]}, status: {hard: {pods: 0}}")},
		{"that demands a limit", CannotTell, "do not set limits.cpu", quota("status: {hard: {limits.cpu: 9}}")},
	})
}
