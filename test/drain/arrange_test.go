package drain_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/rand"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest/komega"
	"sigs.k8s.io/yaml"

	"github.com/atom-operator/atom-operator/test/harness"
)

// markerNode has no CPU, and so takes none of a scenario's pods.
var markerNode = nodeName(nodeCount)

// arrange makes the scenario real until the end of the spec, and waits for it to settle.
func arrange(s scenario) {
	GinkgoHelper()
	DeferCleanup(empty)
	GinkgoWriter.Printf("scenario: %+v\n", s)
	setNodes(s, s.IsGathered)
	prefix := "app-" + rand.String(5)
	for i, a := range s.Apps {
		a.create(fmt.Sprint(prefix, "-", i))
	}
	for i, spec := range s.Budgets {
		create(&policyv1.PodDisruptionBudget{}, "{metadata: {name: shared-%d}, spec: {%s}}", i, spec)
	}
	if s.IsGathered {
		awaitQuiet()
		setNodes(s, false)
	}
	for i, a := range s.Apps {
		if a.HasCrashed {
			crashOneOf(fmt.Sprint(prefix, "-", i))
		}
	}
	settle()
}

func create(object client.Object, format string, args ...any) {
	GinkgoHelper()
	Expect(yaml.UnmarshalStrict([]byte(strings.ReplaceAll(fmt.Sprintf(format, args...), "\t", " ")), object)).To(Succeed())
	object.SetNamespace(namespace)
	Expect(env.Create(ctx, object)).To(Succeed())
}

func (a app) create(name string) {
	GinkgoHelper()
	spec := fmt.Sprintf("priorityClassName: '%s', containers: [{name: app, image: app, ports: [{containerPort: 80, hostPort: %d}], "+
		"resources: {requests: {cpu: %s, memory: %s}}}]", a.Priority, a.HostPort, a.CPU, cmp.Or(a.Memory, "0"))
	if a.VolumeIn != "" {
		createVolume(name, a.VolumeIn)
		spec += ", volumes: [{name: data, persistentVolumeClaim: {claimName: APP}}]"
	}
	spec = strings.ReplaceAll(spec+", "+a.Spec, "APP", name)
	tier := map[string]string{"Deployment": "web", "StatefulSet": "db", "DaemonSet": "agent", "Pod": "db"}[cmp.Or(a.Kind, "Deployment")]
	labels := fmt.Sprintf("labels: {app: %s, tier: %s}", name, tier)
	selector := fmt.Sprintf("selector: {matchLabels: {app: %s}}", name)
	workload := fmt.Sprintf("%s, template: {metadata: {%s}, spec: {%s}}", selector, labels, spec)
	switch a.Kind {
	case "Pod":
		create(&corev1.Pod{}, "{metadata: {name: %s, %s}, spec: {nodeName: %s, %s}}", name, labels, nodeName(a.Node), spec)
	case "DaemonSet":
		create(&appsv1.DaemonSet{}, "{metadata: {name: %s}, spec: {%s}}", name, workload)
	case "StatefulSet":
		policy := map[bool]string{true: "OrderedReady", false: "Parallel"}[a.IsOrdered]
		create(&appsv1.StatefulSet{}, "{metadata: {name: %s}, spec: {replicas: %d, podManagementPolicy: %s, %s}}", name, a.Replicas, policy, workload)
	default:
		create(&appsv1.Deployment{}, "{metadata: {name: %s}, spec: {replicas: %d, %s}}", name, a.Replicas, workload)
	}
	if a.Budget != "" {
		create(&policyv1.PodDisruptionBudget{}, "{metadata: {name: %s}, spec: {%s, %s}}", name, selector, a.Budget)
	}
}

func createVolume(name, reach string) {
	GinkgoHelper()
	create(&corev1.PersistentVolume{}, `{metadata: {name: %s}, spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteMany], local: {path: /data},
		nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{operator: In, %s}]}]}}}}`, name, reach)
	create(&corev1.PersistentVolumeClaim{}, `{metadata: {name: %s, annotations: {pv.kubernetes.io/bind-completed: "yes"}},
		spec: {volumeName: %[1]s, accessModes: [ReadWriteMany], resources: {requests: {storage: 1Gi}}}}`, name)
}

func crashOneOf(name string) {
	GinkgoHelper()
	pods := settle().pods
	i := slices.IndexFunc(pods, func(pod corev1.Pod) bool { return pod.Labels["app"] == name && pod.Spec.NodeName != "" })
	if i < 0 {
		return
	}
	// Preemption may remove it at any time.
	Expect(client.IgnoreNotFound(env.Patch(ctx, &pods[i], mergePatch(`{metadata: {annotations: {localcluster/status: manual}}}`)))).To(Succeed())
	Expect(client.IgnoreNotFound(env.Status().Patch(ctx, &pods[i], mergePatch(`{status: {conditions: [{type: Ready, status: "False"}],
		containerStatuses: [{name: app, image: app, imageID: "", ready: false, restartCount: 5, state: {waiting: {reason: CrashLoopBackOff}}}]}}`)))).To(Succeed())
}

func mergePatch(format string, args ...any) client.Patch {
	GinkgoHelper()
	patch, err := yaml.YAMLToJSON([]byte(strings.ReplaceAll(fmt.Sprintf(format, args...), "\t", " ")))
	Expect(err).NotTo(HaveOccurred())
	return client.RawPatch(types.MergePatchType, patch)
}

func setNodes(s scenario, onlyDrained bool) {
	GinkgoHelper()
	for i, n := range s.Nodes {
		object, taints := &corev1.Node{ObjectMeta: harness.Named("", nodeName(i))}, ""
		if n.IsTainted {
			taints = "{key: reserved, effect: NoSchedule}"
		}
		Expect(env.Status().Patch(ctx, object, mergePatch("{status: {allocatable: {cpu: '%s', memory: 8Gi, pods: '%s'}}}", n.CPU, cmp.Or(n.Pods, "110")))).To(Succeed())
		Expect(env.Patch(ctx, object, mergePatch("{metadata: {labels: {role: worker}}, spec: {unschedulable: %t, taints: [%s]}}",
			n.Cordoned || onlyDrained && i >= s.Drained, taints))).To(Succeed())
	}
	awaitScheduler()
}

// awaitScheduler returns once the scheduler has seen every change to the nodes so far, which reach it in order.
func awaitScheduler() {
	GinkgoHelper()
	// The taint that stands for a cordon is set, and removed, by a controller.
	Eventually(komega.ObjectList(&corev1.NodeList{})).Should(HaveField("Items", HaveEach(Satisfy(func(node corev1.Node) bool {
		return node.Spec.Unschedulable == slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool { return taint.Key == corev1.TaintNodeUnschedulable })
	}))))
	mark, probe := "mark-"+rand.String(8), &corev1.Pod{}
	Expect(env.Patch(ctx, &corev1.Node{ObjectMeta: harness.Named("", markerNode)}, mergePatch("{metadata: {labels: {mark: %s}}}", mark))).To(Succeed())
	create(probe, "{metadata: {name: %s}, spec: {nodeSelector: {mark: %[1]s}, containers: [{name: app, image: app}]}}", mark)
	Eventually(komega.Object(probe)).Should(HaveField("Spec.NodeName", markerNode))
	Expect(env.Delete(ctx, probe, client.GracePeriodSeconds(0))).To(Succeed())
}

// empty is quicker than the garbage collector, and than deleting the namespace.
func empty() {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		for _, kind := range []client.Object{
			&policyv1.PodDisruptionBudget{}, &appsv1.Deployment{}, &appsv1.ReplicaSet{}, &appsv1.StatefulSet{}, &appsv1.DaemonSet{}, &corev1.Pod{},
		} {
			g.Expect(env.DeleteAllOf(ctx, kind, client.InNamespace(namespace), client.GracePeriodSeconds(0))).To(Succeed())
		}
		now := observe()
		g.Expect(len(now.pods) + len(now.workloads)).To(BeZero())
	}).Should(Succeed())
}
