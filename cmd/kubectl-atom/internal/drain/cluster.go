package drain

import (
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
)

// Cluster is what has been read of a cluster.
type Cluster struct {
	Nodes []*Node
	// Unscheduled are the pods that have no node.
	Unscheduled []corev1.Pod
	// Namespaces has those of the pods on the drained nodes.
	Namespaces map[string]*Namespace
}

// Node is one node, which is known by its Noderequest until it has been read.
type Node struct {
	Name    string
	Drained bool
	// Summary is nil if the node has no Noderequest.
	Summary *nrv1.Noderequest
	// Live is nil, and Pods and Drivers are empty, unless the node has been read. A drained one must have been.
	Live    *corev1.Node
	Pods    []corev1.Pod
	Drivers []storagev1.CSINodeDriver
}

// Namespace has what bears on a namespace's evicted pods. An object that was not found has no UID.
type Namespace struct {
	Controllers map[ControllerName]client.Object
	Claims      map[string]*Claim
	Budgets     []*Budget
	Quotas      corev1.ResourceQuotaList
	LimitRanges corev1.LimitRangeList
}

// ControllerName identifies a pod's controller in its namespace.
type ControllerName struct{ APIVersion, Kind, Name string }

// Claim is a claim, and the volume that is bound to it.
type Claim struct {
	corev1.PersistentVolumeClaim
	Volume corev1.PersistentVolume
}

// Budget is a PodDisruptionBudget. Pods are those that it selects, and are needed only if it is among the BudgetsToRead.
type Budget struct {
	policyv1.PodDisruptionBudget
	Pods corev1.PodList
}

// NamespacesOf returns the namespaces of the drained nodes' pods, with an empty object for each controller and claim that is to be read.
func NamespacesOf(nodes []*Node) map[string]*Namespace {
	namespaces := map[string]*Namespace{}
	for _, pod := range drainedPods(nodes) {
		if namespaces[pod.Namespace] == nil {
			namespaces[pod.Namespace] = &Namespace{Controllers: map[ControllerName]client.Object{}, Claims: map[string]*Claim{}}
		}
		name := controllerNameOf(pod)
		if controller := newController(name); controller != nil {
			namespaces[pod.Namespace].Controllers[name] = controller
		}
		for _, claim := range claimsOf(&pod.Spec) {
			namespaces[pod.Namespace].Claims[claim] = &Claim{}
		}
	}
	return namespaces
}

func drainedPods(nodes []*Node) (pods []*corev1.Pod) {
	for _, node := range nodes {
		for i := range node.Pods {
			if node.Drained {
				pods = append(pods, &node.Pods[i])
			}
		}
	}
	return pods
}

// controllerNameOf is zero for a bare pod.
func controllerNameOf(pod *corev1.Pod) ControllerName {
	if owner := metav1.GetControllerOfNoCopy(pod); owner != nil {
		return ControllerName{owner.APIVersion, owner.Kind, owner.Name}
	}
	return ControllerName{}
}

// newController returns nil for a kind that is not modelled.
func newController(name ControllerName) client.Object {
	switch name.APIVersion + "/" + name.Kind {
	case "apps/v1/ReplicaSet":
		return &appsv1.ReplicaSet{}
	case "apps/v1/StatefulSet":
		return &appsv1.StatefulSet{}
	case "apps/v1/DaemonSet":
		return &appsv1.DaemonSet{}
	case "batch/v1/Job":
		return &batchv1.Job{}
	case "v1/ReplicationController":
		return &corev1.ReplicationController{}
	default:
		return nil
	}
}
