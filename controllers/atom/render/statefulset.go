package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// +kubebuilder:rbac:groups=apps,resources=statefulsets,verbs=get;list;watch;create;patch;delete

// StatefulSetKind names the kind that runs spec.statefulSet.
const StatefulSetKind = "StatefulSet"

var statefulSetKind = &Kind{
	GroupVersionKind: appsv1.SchemeGroupVersion.WithKind(StatefulSetKind),
	Resource:         "statefulsets",
	AddToScheme:      appsv1.AddToScheme,
	New:              func() client.Object { return &appsv1.StatefulSet{} },
	NewList:          func() client.ObjectList { return &appsv1.StatefulSetList{} },
	Post:             workloadPost,
}

// StatefulSetReplicas returns the number of pods that an Atom asks of its StatefulSet, or nil.
// A CRD ties `kubectl scale` to one field, so spec.deployment.replicas comes first.
func StatefulSetReplicas(spec *v2.AtomSpec) *int32 {
	return cmp.Or(spec.Deployment.Replicas, spec.StatefulSet.Replicas)
}

func statefulSet(atom *v2.Atom, live Live) *workload {
	written := atom.Spec.StatefulSet
	object := &appsv1.StatefulSet{ObjectMeta: objectMeta(atom, atom.Spec.StatefulSetMetadata), Spec: *written.StatefulSetSpec.DeepCopy()}
	if seconds := written.ProgressDeadlineSeconds; seconds != nil {
		metav1.SetMetaDataAnnotation(&object.ObjectMeta, v2.DeadlineAnnotation, strconv.Itoa(int(*seconds)))
	}
	spec := &object.Spec
	spec.ServiceName = cmp.Or(spec.ServiceName, headlessName(atom))
	var running *podFields
	if present, ok := live(StatefulSetKind, object.Name).(*appsv1.StatefulSet); ok {
		running = &podFields{present.Spec.Replicas, present.Spec.Selector, &present.Spec.Template}
		// It is immutable, so it stays when the Service that gave it goes.
		spec.ServiceName = cmp.Or(spec.ServiceName, present.Spec.ServiceName)
	}
	pods := podFields{StatefulSetReplicas(&atom.Spec), spec.Selector, &spec.Template}.complete(atom, running, labels.Set{v2.WorkloadLabel: "statefulset"})
	spec.Replicas, spec.Selector = pods.replicas, pods.selector
	return &workload{podFields: pods, kind: statefulSetKind, running: running,
		child: newChild(object, "spec.statefulSet").namedBy("spec.statefulSetMetadata", atom.Spec.StatefulSetMetadata)}
}

// headlessName is empty unless the Atom asks for that Service.
func headlessName(atom *v2.Atom) string {
	if atom.Spec.HeadlessService == nil || atom.Spec.StatefulSet == nil {
		return ""
	}
	return cmp.Or(atom.Spec.HeadlessService.Name, atom.Spec.StatefulSet.ServiceName, atom.Name+"-headless")
}

func headlessService(atom *v2.Atom, pods *workload) []Child {
	const path = "spec.headlessService"
	name := headlessName(atom)
	if name == "" {
		return nil
	}
	asked := atom.Spec.HeadlessService
	meta := objectMeta(atom, &asked.ChildMetadata)
	meta.Name = name
	child := service(meta, &corev1.ServiceSpec{
		ClusterIP: corev1.ClusterIPNone, Ports: portsOf(&pods.template.Spec), PublishNotReadyAddresses: asked.PublishNotReadyAddresses,
	}, pods)
	child.SpecPath, child.MetadataPath, child.NamePath, child.origins = path, path, path+".name", map[string]string{}
	return []Child{child}
}

// portsOf returns a Service's port for each that the containers declare.
func portsOf(pod *corev1.PodSpec) (ports []corev1.ServicePort) {
	for _, container := range pod.Containers {
		for _, declared := range container.Ports {
			port := corev1.ServicePort{Port: declared.ContainerPort, Protocol: cmp.Or(declared.Protocol, corev1.ProtocolTCP)}
			port.Name = cmp.Or(declared.Name, strings.ToLower(fmt.Sprintf("%s-%d", port.Protocol, port.Port)))
			if !slices.ContainsFunc(ports, func(other corev1.ServicePort) bool {
				return other.Name == port.Name || other.Port == port.Port && other.Protocol == port.Protocol
			}) {
				ports = append(ports, port)
			}
		}
	}
	return ports
}
