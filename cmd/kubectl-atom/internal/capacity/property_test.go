package capacity

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/controllers/atom/fit"
)

func randomReport(g Gomega, seed uint64) (*Report, []nrv1.Noderequest) {
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	var nodes []nrv1.Noderequest
	for i := range 1 + random.IntN(12) {
		nodes = append(nodes, node(fmt.Sprint("node-", i),
			"cpu="+pick("0", "290m", "3", "1e20")+"/"+pick("0", "1", "3920m", "64"),
			"memory="+pick("0", "100M", "9Gi")+"/"+pick("0", "8Gi", "1Ti"),
			gpu+"="+pick("0/0", "1/4", "4/4"), "pods="+pick("1/9", "1/9", "9/9"), pick("pool=a", "pool=b", "pool=", "other=0/0"),
			pick("state=Ready", "state=Ready", "state=Ready", "state=NotReady", "state=Ready,SchedulingDisabled", "taint=NoExecute", "taint=PreferNoSchedule"),
		))
	}
	report, err := Of(nodes, Options{Resources: append(slices.Clone(usual), gpu), By: "example.com/pool"})
	g.Expect(err).NotTo(HaveOccurred())
	return report, nodes
}

// holders names the nodes on which `fit` places such a pod.
func holders(nodes []nrv1.Noderequest, requests corev1.ResourceList, toleratesTaints bool) (names []string) {
	pod := &corev1.PodSpec{Containers: []corev1.Container{{Resources: corev1.ResourceRequirements{Requests: requests}}}}
	if toleratesTaints {
		pod.Tolerations = []corev1.Toleration{{Key: "team", Operator: corev1.TolerationOpExists}}
	}
	for _, room := range fit.Place(fit.App{Pod: pod}, nodes, nil).Rooms {
		if room.Pods > 0 {
			names = append(names, room.Node)
		}
	}
	return names
}

func TestTheLargestPodFitsAndNoLargerDoes(t *testing.T) {
	g := NewWithT(t)
	for seed := range uint64(500) {
		report, nodes := randomReport(g, seed)
		for _, group := range append(report.Groups, report.Total) {
			for _, pod := range group.Largest {
				g.Expect(holders(nodes, pod.Requests, len(pod.Taints) > 0)).To(ContainElement(pod.Node), "seed %d", seed)
			}
		}
		for _, name := range report.Resources {
			larger := resource.MustParse(map[corev1.ResourceName]string{corev1.ResourceCPU: "1m", corev1.ResourceMemory: "1Ki", gpu: "1"}[name])
			for _, pod := range report.Total.Largest {
				if len(pod.Taints) == 0 && slices.Contains(pod.By, name) {
					larger.Add(pod.Requests[name])
				}
			}
			g.Expect(holders(nodes, corev1.ResourceList{name: larger}, false)).To(BeEmpty(), "seed %d, %s", seed, name)
		}
	}
}

func TestGroupsAddUpToTheTotalAndBarsKeepTheirWidth(t *testing.T) {
	g := NewWithT(t)
	for seed := range uint64(500) {
		report, _ := randomReport(g, seed)
		for _, name := range report.Resources {
			var sum Usage
			for _, group := range report.Groups {
				sum.add(group.Resources[name])
				g.Expect(barOf(group.Resources[name])).To(And(HaveLen(barWidth), MatchRegexp(`^#*\.*~*x*$`)), "seed %d", seed)
			}
			total := report.Total.Resources[name]
			for i, amount := range total.amounts() {
				g.Expect(amount.Cmp(*sum.amounts()[i])).To(BeZero(), "seed %d, %s", seed, name)
			}
		}
	}
}
