package main

import (
	"context"
	_ "embed"
	"fmt"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"
)

const (
	podsPerNode      = 30
	podsPerApp       = 10
	podsPerNamespace = labelledPods
)

//go:embed pod.yaml
var podYAML []byte

var podTemplate = sync.OnceValue(func() *corev1.Pod {
	pod := &corev1.Pod{}
	check(yaml.UnmarshalStrict(podYAML, pod))
	return pod
})

func nodeName(i int) string { return fmt.Sprint("node-", i) }

func namespaceOf(pod int) string { return fmt.Sprint("team-", pod/podsPerNamespace) }

// newPod shares all but its metadata and its node with the others.
func newPod(i, node int) *corev1.Pod {
	pod, app := *podTemplate(), fmt.Sprint("app-", i/podsPerApp)
	pod.Namespace, pod.Name, pod.Spec.NodeName = namespaceOf(i), fmt.Sprintf("%s-7d9c5b6f48-%05d", app, i), nodeName(node)
	pod.Labels = map[string]string{"app.kubernetes.io/name": app, "app.kubernetes.io/version": "1.42.0", "pod-template-hash": "7d9c5b6f48"}
	return &pod
}

func (r *rig) createNodes(ctx context.Context, from, to int) {
	inParallel(to-from, clients, func(i int) error {
		name := nodeName(from + i)
		resources := corev1.ResourceList{
			"cpu": resource.MustParse("16"), "memory": resource.MustParse("64Gi"), "ephemeral-storage": resource.MustParse("100Gi"),
			"pods": resource.MustParse("110"), "hugepages-1Gi": {}, "hugepages-2Mi": {},
		}
		return r.Create(ctx, &corev1.Node{
			ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{
				corev1.LabelHostname: name, corev1.LabelArchStable: "amd64", corev1.LabelOSStable: "linux",
				corev1.LabelInstanceTypeStable: "standard-16", corev1.LabelTopologyRegion: "local-1", corev1.LabelTopologyZone: "local-1a",
			}},
			Status: corev1.NodeStatus{Capacity: resources, Allocatable: resources},
		})
	})
}

// populate grows the cluster from one number of running pods to another, with their nodes.
func (r *rig) populate(ctx context.Context, from, to int) {
	progress("Growing the cluster to %d nodes and %d pods", to/podsPerNode, to)
	r.createNodes(ctx, from/podsPerNode, to/podsPerNode)
	for i := from; i < to; i += podsPerNamespace / 2 {
		check(r.createNamespace(ctx, namespaceOf(i)))
	}
	r.createPods(ctx, from, to, namespaceOf)
}

// createNamespace returns once pods can be made there.
func (r *rig) createNamespace(ctx context.Context, name string) error {
	if err := r.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}); client.IgnoreAlreadyExists(err) != nil {
		return err
	}
	return r.cluster.Await(ctx, "a ServiceAccount", func(ctx context.Context) error {
		return r.Get(ctx, client.ObjectKey{Namespace: name, Name: "default"}, &corev1.ServiceAccount{})
	})
}

func (r *rig) createPods(ctx context.Context, from, to int, namespaceOf func(pod int) string) {
	inParallel(to-from, clients, func(i int) error {
		pod := newPod(from+i, (from+i)/podsPerNode).DeepCopy()
		pod.Namespace = namespaceOf(from + i)
		if err := r.Create(ctx, pod); err != nil {
			return err
		}
		podTemplate().Status.DeepCopyInto(&pod.Status)
		pod.Status.QOSClass = corev1.PodQOSBurstable
		return r.Status().Update(ctx, pod, client.FieldOwner("kubelet"))
	})
}
