package noderequest

import (
	"fmt"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

func quantities(cpu, memory string) corev1.ResourceList {
	list := corev1.ResourceList{}
	for name, text := range map[corev1.ResourceName]string{corev1.ResourceCPU: cpu, corev1.ResourceMemory: memory} {
		if text != "" {
			list[name] = resource.MustParse(text)
		}
	}
	return list
}

func asking(cpu, memory string) []corev1.Container {
	return []corev1.Container{{Name: "app", Resources: corev1.ResourceRequirements{Requests: quantities(cpu, memory)}}}
}

func podAsking(cpu, memory string, edits ...func(*corev1.Pod)) corev1.Pod {
	pod := corev1.Pod{Spec: corev1.PodSpec{Containers: asking(cpu, memory)}}
	for _, edit := range edits {
		edit(&pod)
	}
	return pod
}

func inPhase(phase corev1.PodPhase) func(*corev1.Pod) {
	return func(pod *corev1.Pod) { pod.Status.Phase = phase }
}

func resizedFrom(cpu, pendingReason string) func(*corev1.Pod) {
	return func(pod *corev1.Pod) {
		pod.Status.ContainerStatuses = []corev1.ContainerStatus{{Name: "app", AllocatedResources: quantities(cpu, ""), Resources: &asking(cpu, "")[0].Resources}}
		pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodResizePending, Reason: pendingReason}}
	}
}

func TestStatusSumsAsTheSchedulerDoes(t *testing.T) {
	initContainer := func(pod *corev1.Pod) { pod.Spec.InitContainers = asking("500m", "") }
	sidecar := func(pod *corev1.Pod) {
		pod.Spec.InitContainers = asking("100m", "")
		pod.Spec.InitContainers[0].RestartPolicy = new(corev1.ContainerRestartPolicyAlways)
	}
	overhead := func(pod *corev1.Pod) { pod.Spec.Overhead = quantities("250m", "") }
	podLevel := func(pod *corev1.Pod) { pod.Spec.Resources = &asking("700m", "")[0].Resources }
	terminating := func(pod *corev1.Pod) { pod.DeletionTimestamp = &metav1.Time{} }
	type pods = []corev1.Pod

	for name, tc := range map[string]struct {
		pods pods
		want string
	}{
		"no pods":                 {nil, "0 0% 0 0%"},
		"float truncation":        {pods{podAsking("290m", "")}, "290m 28% 0 0%"},
		"an init container":       {pods{podAsking("100m", "", initContainer)}, "500m 50% 0 0%"},
		"a sidecar":               {pods{podAsking("200m", "", sidecar)}, "300m 30% 0 0%"},
		"overhead":                {pods{podAsking("100m", "", overhead)}, "350m 35% 0 0%"},
		"pod-level requests":      {pods{podAsking("100m", "", podLevel)}, "700m 70% 0 0%"},
		"shrinking":               {pods{podAsking("100m", "", resizedFrom("400m", ""))}, "400m 40% 0 0%"},
		"growing":                 {pods{podAsking("600m", "", resizedFrom("400m", corev1.PodReasonDeferred))}, "600m 60% 0 0%"},
		"an infeasible resize":    {pods{podAsking("9", "", resizedFrom("400m", corev1.PodReasonInfeasible))}, "400m 40% 0 0%"},
		"finished":                {pods{podAsking("1", "", inPhase(corev1.PodSucceeded)), podAsking("1", "", inPhase(corev1.PodFailed))}, "0 0% 0 0%"},
		"pending and terminating": {pods{podAsking("1", "", inPhase(corev1.PodPending)), podAsking("1", "", terminating)}, "2 200% 0 0%"},
		"a fraction of a unit":    {pods{podAsking("", "0.1Gi")}, "0 0% 107374182400m 10%"},
		"M and Mi":                {pods{podAsking("", "512Mi"), podAsking("", "128M")}, "0 0% 649288Ki 61%"},
		"past int64":              {pods{podAsking("5E", "5E"), podAsking("5E", "5E")}, "10E 2147483647% 10E 2147483647%"},
		"past int64 in binary":    {pods{podAsking("", "5Ei"), podAsking("", "5Ei")}, "0 0% 11529215046068469760 2147483647%"},
		"past all reason":         {pods{podAsking("", "1e999999"), podAsking("", "1Mi")}, "0 0% 1e30 2147483647%"},
		"past the largest suffix": {pods{podAsking("", "500E"), podAsking("", "500E")}, "0 0% 1e21 2147483647%"},
	} {
		t.Run(name, func(t *testing.T) {
			NewWithT(t).Expect(columns(quantities("1", "1Gi"), tc.pods...)).To(Equal(tc.want))
		})
	}
}

func TestNothingAllocatableGivesZeroPercent(t *testing.T) {
	NewWithT(t).Expect(columns(nil, podAsking("1", "1Gi"))).To(Equal("1 0% 1Gi 0%"))
}

func columns(allocatable corev1.ResourceList, pods ...corev1.Pod) string {
	var slim []*podcache.Pod
	for i := range pods {
		slim = append(slim, podcache.Slim(&pods[i]))
	}
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{UID: "node"}, Status: corev1.NodeStatus{Allocatable: allocatable}}
	status := statusOf(&nrv1.Noderequest{}, node, slim, time.Now())
	return fmt.Sprintf("%s %s%% %s %s%%", status.NodeCPU, status.NodeCPURate, status.NodeMem, status.NodeMemRate)
}

func TestDevicesAreTheExtendedResources(t *testing.T) {
	one, none := resource.MustParse("1"), resource.Quantity{}
	type resources = map[corev1.ResourceName]nrv1.ResourceStatus
	for name, tc := range map[string]struct {
		resources resources
		want      string
	}{
		"built in":        {resources{"cpu": {Allocatable: one}, "hugepages-2Mi": {Allocatable: one}, "kubernetes.io/batch": {Allocatable: one}}, ""},
		"by name":         {resources{"b.io/gpu": {Allocatable: one}, "a.io/fpga": {Requested: one, Allocatable: one}}, "a.io/fpga=1/1,b.io/gpu=0/1"},
		"gone":            {resources{"a.io/gpu": {Allocatable: none}}, ""},
		"gone but in use": {resources{"a.io/gpu": {Requested: one}}, "a.io/gpu=1/0"},
	} {
		t.Run(name, func(t *testing.T) { NewWithT(t).Expect(devicesIn(tc.resources)).To(Equal(tc.want)) })
	}
}

func TestAntiAffinityKeysAreThoseRequiredByPodsThatRun(t *testing.T) {
	avoiding := func(phase corev1.PodPhase, keys ...string) *podcache.Pod {
		avoid := &corev1.PodAntiAffinity{
			PreferredDuringSchedulingIgnoredDuringExecution: []corev1.WeightedPodAffinityTerm{{PodAffinityTerm: corev1.PodAffinityTerm{TopologyKey: "rack"}}},
		}
		for _, key := range keys {
			avoid.RequiredDuringSchedulingIgnoredDuringExecution = append(avoid.RequiredDuringSchedulingIgnoredDuringExecution, corev1.PodAffinityTerm{TopologyKey: key})
		}
		return podcache.Slim(&corev1.Pod{Spec: corev1.PodSpec{Affinity: &corev1.Affinity{PodAntiAffinity: avoid}}, Status: corev1.PodStatus{Phase: phase}})
	}
	type pods = []*podcache.Pod
	alphabet := strings.Split("abcdefghijklmnopqrstuvwxyz", "")
	for name, tc := range map[string]struct {
		pods pods
		want []string
	}{
		"only preferred": {pods{avoiding(corev1.PodRunning)}, nil},
		"finished":       {pods{avoiding(corev1.PodSucceeded, "zone")}, nil},
		"each once":      {pods{avoiding(corev1.PodRunning, "zone"), avoiding(corev1.PodPending, "zone", "host")}, []string{"host", "zone"}},
		"too many":       {pods{avoiding(corev1.PodRunning, alphabet...)}, alphabet[:16]},
	} {
		t.Run(name, func(t *testing.T) { NewWithT(t).Expect(antiAffinityKeys(tc.pods)).To(Equal(tc.want)) })
	}
}
