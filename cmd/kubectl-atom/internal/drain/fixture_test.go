package drain

import (
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
)

// world builds a Cluster. Its node "old" is drained, and all pods are in the namespace "shop".
type world struct {
	Cluster
	Options
	shop *Namespace
}

// set reads YAML's flow style, without the outer braces, over what an object has.
func set[T any](object *T, format string, args ...any) *T {
	utilruntime.Must(yaml.UnmarshalStrict([]byte("{"+strings.ReplaceAll(fmt.Sprintf(format, args...), "\t", " ")+"}"), object))
	return object
}

func newWorld() *world {
	w := &world{shop: &Namespace{Controllers: map[ControllerName]client.Object{}, Claims: map[string]*Claim{}}}
	w.Namespaces = map[string]*Namespace{"shop": w.shop}
	w.addNode("old", "100").Drained = true
	return w
}

func (w *world) addNode(name, cpu string) *Node {
	node := &Node{Name: name, Live: set(&corev1.Node{}, `metadata: {name: %s, labels: {kubernetes.io/hostname: %[1]s, zone: a}},
		status: {allocatable: {cpu: '%s', memory: 8Gi, pods: 110}, conditions: [{type: Ready, status: 'True'}]}`, name, cpu)}
	w.Nodes = append(w.Nodes, node)
	return node
}

func (w *world) node(name string) *Node {
	return w.Nodes[slices.IndexFunc(w.Nodes, func(node *Node) bool { return node.Name == name })]
}

// forget leaves only a node's Noderequest, which shows so much CPU requested.
func (n *Node) forget(requested string) *nrv1.NoderequestStatus {
	n.Summary = &nrv1.Noderequest{ObjectMeta: n.Live.ObjectMeta, Status: nrv1.NoderequestStatus{State: nrv1.StateReady}}
	n.Summary.Status.Resources = map[corev1.ResourceName]nrv1.ResourceStatus{}
	for name, allocatable := range n.Live.Status.Allocatable {
		n.Summary.Status.Resources[name] = nrv1.ResourceStatus{Allocatable: allocatable}
	}
	n.Summary.Status.Resources["cpu"] = nrv1.ResourceStatus{Allocatable: n.Live.Status.Allocatable["cpu"], Requested: resource.MustParse(requested)}
	n.Live, n.Pods = nil, nil
	return &n.Summary.Status
}

func needs(cpu string) string {
	return "containers: [{name: app, resources: {requests: {cpu: '" + cpu + "'}}}], "
}

// addPod adds a bare, Ready pod, or a pending one if no node is named. The result is good until the next pod goes to the same node.
func (w *world) addPod(name, node, spec string) *corev1.Pod {
	app, _, _ := strings.Cut(name, "-")
	pod := set(&corev1.Pod{}, "metadata: {namespace: shop, name: %s, generation: 1, labels: {app: %s}}, spec: {%s}", name, app, spec)
	pods := &w.Unscheduled
	if pod.Spec.NodeName, pod.Status.Phase = node, corev1.PodPending; node != "" {
		pods = &w.node(node).Pods
		set(&pod.Status, "phase: Running, conditions: [{type: Ready, status: 'True'}]")
	}
	*pods = append(*pods, *pod)
	return &(*pods)[len(*pods)-1]
}

func (w *world) pods() (pods []*corev1.Pod) {
	for _, node := range append([]*Node{{Pods: w.Unscheduled}}, w.Nodes...) {
		for i := range node.Pods {
			pods = append(pods, &node.Pods[i])
		}
	}
	return pods
}

func (w *world) pod(name string) *corev1.Pod {
	pods := w.pods()
	return pods[slices.IndexFunc(pods, func(pod *corev1.Pod) bool { return pod.Name == name })]
}

// addApp adds a Deployment's ReplicaSet, with a pod NAME-N on each of the nodes.
func (w *world) addApp(name, spec string, nodes ...string) *appsv1.ReplicaSet {
	replicaSet := set(&appsv1.ReplicaSet{},
		"metadata: {ownerReferences: [{kind: Deployment, controller: true}]}, status: {replicas: %d}, spec: {replicas: %[1]d}", len(nodes))
	w.addWorkload(ControllerName{"apps/v1", "ReplicaSet", name}, replicaSet, spec, nodes...)
	return replicaSet
}

func (w *world) addWorkload(name ControllerName, controller client.Object, spec string, nodes ...string) {
	controller.SetName(name.Name)
	controller.SetUID(types.UID(name.Name))
	if template := templateOf(controller); template != nil {
		set(template, "metadata: {labels: {app: %s}}, spec: {%s}", name.Name, spec)
	}
	if newController(name) != nil {
		w.shop.Controllers[name] = controller
	}
	for i, node := range nodes {
		w.addPod(fmt.Sprint(name.Name, "-", i), node, spec).OwnerReferences = []metav1.OwnerReference{
			{APIVersion: name.APIVersion, Kind: name.Kind, Name: name.Name, UID: controller.GetUID(), Controller: new(true)},
		}
	}
}

// addBudget adds one for all pods so far, with the status that the controller would give it.
func (w *world) addBudget(name string, minAvailable int32) *Budget {
	budget := &Budget{PodDisruptionBudget: *set(&policyv1.PodDisruptionBudget{},
		"metadata: {namespace: shop, name: %s}, spec: {selector: {}, minAvailable: %d}", name, minAvailable)}
	for _, pod := range w.pods() {
		budget.Pods.Items = append(budget.Pods.Items, *pod)
	}
	healthy := count(w.pods(), isHealthy)
	set(&budget.Status, "expectedPods: %d, currentHealthy: %d, desiredHealthy: %d, disruptionsAllowed: %d",
		len(w.pods()), healthy, minAvailable, max(0, healthy-minAvailable))
	w.shop.Budgets = append(w.shop.Budgets, budget)
	return budget
}

// addVolume adds the claim "data", and returns the part of a pod's spec that uses it.
func (w *world) addVolume(volumeSpec string) string {
	w.shop.Claims["data"] = &Claim{Volume: *set(&corev1.PersistentVolume{}, "metadata: {name: disk, uid: disk}, spec: {%s}", volumeSpec)}
	return "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]"
}

func waiting(pod *corev1.Pod, reason string) {
	set(&pod.Status, "conditions: [], containerStatuses: [{state: {waiting: {reason: %s}}}]", reason)
}

func avoids(app, topologyKey string) string {
	return "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [" +
		"{labelSelector: {matchLabels: {app: " + app + "}}, topologyKey: " + topologyKey + "}]}}"
}
