package fit_test

import (
	"fmt"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/yaml"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/controllers/atom/fit"
)

// placeOn takes a pod's spec, and how the status differs from that of an empty node with 4 cores. The app has so many pods of 1 core there.
func placeOn(g Gomega, spec, status string, own int) fit.Placement {
	request := nrv1.Noderequest{ObjectMeta: metav1.ObjectMeta{Name: "node"}}
	app := fit.App{NamespacedName: types.NamespacedName{Name: "web"}, Pod: &corev1.PodSpec{}}
	for _, text := range []string{"state: Ready, resources: {cpu: {allocatable: 4}, pods: {allocatable: 110}}", status} {
		g.Expect(yaml.UnmarshalStrict([]byte("{"+text+"}"), &request.Status)).To(Succeed())
	}
	g.Expect(yaml.UnmarshalStrict([]byte("{"+spec+"}"), app.Pod)).To(Succeed())
	var pods []*corev1.Pod
	for range own {
		pods = append(pods, &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{OwnerReferences: []metav1.OwnerReference{{APIVersion: "apps/v1", Kind: "StatefulSet", Name: "web", Controller: new(true)}}},
			Spec: corev1.PodSpec{NodeName: "node", Containers: []corev1.Container{{
				Resources: corev1.ResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("1")}},
			}}},
		})
	}
	return fit.Place(app, []nrv1.Noderequest{request}, pods)
}

func TestRoomOnANode(t *testing.T) {
	core, anywhere := requesting("cpu: 1"), ", tolerations: [{operator: Exists}]"
	for name, tc := range map[string]struct {
		pod, status string
		own         int
		want        string
	}{
		"partly full":            {core, "resources: {cpu: {allocatable: 4, requested: 1500m}}", 0, "2, cpu 500m"},
		"with pods to make way":  {core, "resources: {cpu: {allocatable: 4, requested: 4}}, reclaimable: {cpu: 1}", 0, "1, cpu 0"},
		"overfull":               {core, "resources: {cpu: {allocatable: 4, requested: 9}}, reclaimable: {cpu: 2}", 0, "0, cpu 0"},
		"with the app's own":     {core, "resources: {cpu: {allocatable: 4, requested: 3}}", 2, "3, cpu 0"},
		"out of slots":           {core, "resources: {pods: {allocatable: 2, requested: 1}}", 0, "1, pods 0"},
		"with no device left":    {requesting("a.io/gpu: 1"), "resources: {a.io/gpu: {allocatable: 0}}", 0, "0, a.io/gpu 0"},
		"without the device":     {requesting("a.io/gpu: 1"), "", 0, "0, a.io/gpu 0"},
		"for a pod's own limit":  {"resources: {limits: {cpu: 2}}", "", 0, "2, cpu 0"},
		"for a vast pod":         {requesting("cpu: 1e999"), "", 0, "0, cpu 4"},
		"cordoned":               {core, "state: 'Ready,SchedulingDisabled'", 1, "1, cordoned"},
		"cordoned but tolerated": {core + anywhere, "state: 'Ready,SchedulingDisabled'", 0, "4, cpu 0"},
		"never heard from":       {core, "state: Unknown", 0, "4, cpu 0"},
		"dead, though tolerated": {core + anywhere, "state: NotReady", 1, "0, not ready"},
		"dead and not selected":  {core + ", nodeSelector: {a: b}", "state: Unknown", 0, "0, not selected"},
		"tainted":                {core, "taints: [{key: a, effect: PreferNoSchedule}, {key: b, effect: NoExecute}]", 0, "0, tainted b"},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			room := placeOn(g, tc.pod, tc.status, tc.own).Rooms[0]
			why := room.Ineligible
			if room.Taint != nil {
				why += " " + room.Taint.Key
			} else if why == "" {
				why = fmt.Sprintf("%s %s", room.Scarcest, &room.Left)
			}
			g.Expect(fmt.Sprintf("%d, %s", room.Pods, why)).To(Equal(tc.want))
		})
	}
}

func TestCaveats(t *testing.T) {
	const required, gpu = "{requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone}]}", "resources: {a.io/gpu: {allocatable: 1}}"
	for _, tc := range []struct {
		pod, status string
		want        fit.Caveat
	}{
		{"priorityClassName: high", "", fit.Caveat{What: "priority class high", MayAdd: true}},
		{"runtimeClassName: kata", "", fit.Caveat{What: "runtime class kata", MayAdd: true}},
		{"nodeName: node", "", fit.Caveat{What: "nodeName node", MayAdd: true}},
		{"schedulerName: volcano", "", fit.Caveat{What: "scheduler volcano", MayAdd: true}},
		{"affinity: {podAffinity: " + required + "}", "", fit.Caveat{What: "pod affinity"}},
		{"affinity: {podAntiAffinity: " + required + "}", "", fit.Caveat{What: "pod anti-affinity"}},
		{"topologySpreadConstraints: [{whenUnsatisfiable: DoNotSchedule}]", "", fit.Caveat{What: "topology spread constraints"}},
		{"containers: [{ports: [{hostPort: 80}]}]", "", fit.Caveat{What: "host ports"}},
		{"hostNetwork: true, containers: [{ports: [{containerPort: 80}]}]", "", fit.Caveat{What: "host ports"}},
		{"volumes: [{persistentVolumeClaim: {}}]", "", fit.Caveat{What: "persistent volumes"}},
		{"resourceClaims: [{}]", "", fit.Caveat{What: "resource claims"}},
		{"schedulingGates: [{}]", "", fit.Caveat{What: "scheduling gates"}},
		{"", "antiAffinityKeys: [zone]", fit.Caveat{What: "the anti-affinity of pods that already run"}},
		{requesting("a.io/gpu: 1"), "", fit.Caveat{What: "a DeviceClass for a.io/gpu, which no node lists", MayAdd: true}},
		{
			requesting("a.io/gpu: 1"), gpu + ", taints: [{key: a.io/gpu, effect: NoSchedule}]",
			fit.Caveat{What: "the taint a.io/gpu, which the pod tolerates only if admission adds that"},
		},
	} {
		t.Run(tc.want.What, func(t *testing.T) {
			g := NewWithT(t)
			g.Expect(placeOn(g, tc.pod, tc.status, 0).Caveats).To(ConsistOf(tc.want))
		})
	}
}

func TestWhatCannotChangeTheCountIsNoCaveat(t *testing.T) {
	g := NewWithT(t)
	g.Expect(placeOn(g, `schedulerName: default-scheduler, containers: [{ports: [{containerPort: 80}]}], volumes: [{emptyDir: {}}, {configMap: {}}],
  topologySpreadConstraints: [{whenUnsatisfiable: ScheduleAnyway}], affinity: {podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{}]}}`,
		"taints: [{key: team, effect: NoSchedule}]", 0).Caveats).To(BeEmpty())
}
