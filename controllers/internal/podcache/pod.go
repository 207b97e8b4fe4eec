package podcache

import (
	"iter"
	"maps"
	"strings"
	"time"
	"unique"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
)

// Pod is all that the controllers read of a pod. It must not be changed.
type Pod struct {
	Namespace, Name string
	UID             types.UID
	ResourceVersion string
	// Created is in seconds since the epoch.
	Created int64

	Labels Labels
	// Record is the value of PodLabeler's annotation.
	Record string

	Node             string
	Requests, Limits Resources

	Terminating, Finished, Ready bool
	// Expendable is true if a pod of ordinary priority may preempt this one.
	Expendable bool

	seen   time.Duration
	shared unique.Handle[shared]
	health unique.Handle[health]
}

// health is empty for most pods.
type health struct {
	failure  Failure
	lastExit string
}

// shared is what the pods of one template have in common.
type shared struct {
	controller Controller
	ports      Ports
	// antiAffinity has topology keys, without values.
	antiAffinity Labels
}

// Controller identifies a pod's controller. It is zero for a bare pod.
type Controller struct {
	schema.GroupKind
	Name string
	UID  types.UID
	// Deployment names the Deployment behind a ReplicaSet, if there is one.
	Deployment string
}

// Workload names a Deployment or a StatefulSet.
type Workload struct{ Kind, Name string }

func (w Workload) keyIn(namespace string) string { return namespace + "/" + w.Kind + "/" + w.Name }

// Workload returns the one that runs the pod. It is zero if there is none.
func (c Controller) Workload() Workload {
	switch {
	case c.Deployment != "":
		return Workload{"Deployment", c.Deployment}
	case c.Group == appsv1.GroupName && c.Kind == "StatefulSet":
		return Workload{c.Kind, c.Name}
	default:
		return Workload{}
	}
}

// Slim returns what is kept of a pod.
func Slim(pod *corev1.Pod) *Pod {
	requests, limits := sumsOf(pod)
	return &Pod{
		Namespace:       unique.Make(pod.Namespace).Value(),
		Name:            pod.Name,
		UID:             pod.UID,
		ResourceVersion: pod.ResourceVersion,
		Created:         pod.CreationTimestamp.Unix(),
		Labels:          NewLabels(pod.Labels),
		Record:          pod.Annotations[plv1.RecordAnnotation],
		Node:            unique.Make(pod.Spec.NodeName).Value(),
		Requests:        requests,
		Limits:          limits,
		Terminating:     pod.DeletionTimestamp != nil,
		Finished:        pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed,
		Ready:           condition(pod, corev1.PodReady).Status == corev1.ConditionTrue,
		Expendable:      ptr.Deref(pod.Spec.Priority, 0) < 0,
		seen:            time.Since(epoch),
		shared:          unique.Make(shared{controllerOf(pod), NewPorts(&pod.Spec), antiAffinityOf(pod)}),
		health:          unique.Make(health{failureOf(pod), lastExitIn(pod)}),
	}
}

// epoch lets a pod keep a monotonic time in eight bytes.
var epoch = time.Now()

// Seen returns when this state of the pod arrived.
func (p *Pod) Seen() time.Time { return epoch.Add(p.seen) }

// Controller returns the pod's controller.
func (p *Pod) Controller() Controller { return p.shared.Value().controller }

// Ports returns the ports that the pod declares.
func (p *Pod) Ports() Ports { return p.shared.Value().ports }

// MakesWay reports whether a pod of ordinary priority can have this one's room.
func (p *Pod) MakesWay() bool { return p.Terminating || p.Expendable }

// AntiAffinityKeys yields the topology keys of the pod's required anti-affinity.
func (p *Pod) AntiAffinityKeys() iter.Seq[string] {
	return maps.Keys(maps.Collect(p.shared.Value().antiAffinity.All()))
}

// Failure returns what keeps the pod from running.
func (p *Pod) Failure() Failure { return p.health.Value().failure }

// LastExit says how a container that has been restarted had ended, whether or not it runs now. It is empty if none has been.
func (p *Pod) LastExit() string { return p.health.Value().lastExit }

func controllerOf(pod *corev1.Pod) Controller {
	owner := metav1.GetControllerOfNoCopy(pod)
	if owner == nil {
		return Controller{}
	}
	controller := Controller{GroupKind: schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).GroupKind(), Name: owner.Name, UID: owner.UID}
	if name, found := strings.CutSuffix(owner.Name, "-"+pod.Labels[appsv1.DefaultDeploymentUniqueLabelKey]); found && owner.Kind == "ReplicaSet" {
		controller.Deployment = name
	}
	return controller
}

func antiAffinityOf(pod *corev1.Pod) Labels {
	if pod.Spec.Affinity == nil || pod.Spec.Affinity.PodAntiAffinity == nil {
		return Labels{}
	}
	keys := map[string]string{}
	for _, term := range pod.Spec.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution {
		keys[term.TopologyKey] = ""
	}
	return NewLabels(keys)
}

func condition(pod *corev1.Pod, conditionType corev1.PodConditionType) corev1.PodCondition {
	for _, found := range pod.Status.Conditions {
		if found.Type == conditionType {
			return found
		}
	}
	return corev1.PodCondition{}
}

// GetObjectMeta gives an informer the little metadata that it needs.
func (p *Pod) GetObjectMeta() metav1.Object {
	return &metav1.ObjectMeta{Namespace: p.Namespace, Name: p.Name, UID: p.UID, ResourceVersion: p.ResourceVersion}
}

// GetObjectKind implements runtime.Object.
func (*Pod) GetObjectKind() schema.ObjectKind { return schema.EmptyObjectKind }

// DeepCopyObject implements runtime.Object.
func (p *Pod) DeepCopyObject() runtime.Object { return new(*p) }
