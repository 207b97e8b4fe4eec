package capacity

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
)

const gpu = "a.io/gpu"

var usual = []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory}

// node takes amounts such as "cpu=1/4", and "pool=NAME", "state=STATE" and "taint=EFFECT".
func node(name string, facts ...string) nrv1.Noderequest {
	request := nrv1.Noderequest{ObjectMeta: metav1.ObjectMeta{Name: name}}
	request.Status = nrv1.NoderequestStatus{State: nrv1.StateReady, Resources: map[corev1.ResourceName]nrv1.ResourceStatus{}}
	for _, fact := range slices.Concat([]string{"pods=0/110"}, facts) {
		switch key, value, _ := strings.Cut(fact, "="); key {
		case "pool":
			request.Labels = map[string]string{"example.com/pool": value}
		case "state":
			request.Status.State = value
		case "taint":
			request.Status.Taints = []corev1.Taint{{Key: "team", Effect: corev1.TaintEffect(value)}}
		default:
			requested, allocatable, _ := strings.Cut(value, "/")
			amounts := nrv1.ResourceStatus{Requested: resource.MustParse(requested), Allocatable: resource.MustParse(allocatable)}
			if amounts.Allocatable.Cmp(amounts.Requested) > 0 {
				amounts.Free = amounts.Allocatable.DeepCopy()
				amounts.Free.Sub(amounts.Requested)
			}
			request.Status.Resources[corev1.ResourceName(key)] = amounts
		}
	}
	return request
}

func mixed() []nrv1.Noderequest {
	return []nrv1.Noderequest{
		node("a", "pool=web", "cpu=1/4", "memory=7Gi/8Gi"),
		node("b", "pool=web", "cpu=3500m/4", "memory=2Gi/8Gi", "taint=PreferNoSchedule"),
		node("c", "pool=web", "cpu=0/8", "memory=0/16Gi", "state=Ready,SchedulingDisabled", "taint=NoSchedule"),
		node("d", "pool=gpu", "cpu=2/8", "memory=8Gi/32Gi", gpu+"=1/4", "taint=NoSchedule"),
		node("e", "pool=", "cpu=1/8", "memory=1Gi/8Gi", "pods=110/110"),
		node("f", "cpu=4/8", "memory=0/8Gi", "state=NotReady"),
	}
}

func TestText(t *testing.T) {
	for name, tc := range map[string]struct {
		nodes   []nrv1.Noderequest
		options Options
		want    string
	}{
		"nodes": {mixed(), Options{Resources: usual}, `
NODE    CPU                REQUESTED   FREE       MEMORY             REQUESTED   FREE          NOTE
a       [##........] 25%   1/4         3          [#########.] 87%   7Gi/8Gi     1Gi
b       [#########.] 87%   3.5/4       0.5        [##........] 25%   2Gi/8Gi     6Gi
c       [xxxxxxxxxx] 0%    0/8         0          [xxxxxxxxxx] 0%    0/16Gi      0             cordoned
d       [##~~~~~~~~] 25%   2/8         0 (+6)     [##~~~~~~~~] 25%   8Gi/32Gi    0 (+24Gi)     tainted team:NoSchedule
e       [#xxxxxxxxx] 12%   1/8         0          [#xxxxxxxxx] 12%   1Gi/8Gi     0             out of pod slots
f       [#####xxxxx] 50%   4/8         0          [xxxxxxxxxx] 0%    0/8Gi       0             not ready
TOTAL   [###.~xxxxx] 28%   11.5/40     3.5 (+6)   [##.~~~xxxx] 22%   18Gi/80Gi   7Gi (+24Gi)   6 nodes, 1 tainted, 1 cordoned, 1 not ready, 1 out of pod slots

# requested   . free
~ on a tainted node, so free only for pods that tolerate it: shown as (+N)
x on a node that takes no pods: not counted as free

LARGEST POD BY   CPU   MEMORY   FITS ON   IF IT TOLERATES
cpu              3     1Gi      a
memory           0.5   6Gi      b
cpu, memory      6     24Gi     d         team:NoSchedule
`},
		"devices by pool": {mixed(), Options{Resources: []corev1.ResourceName{gpu}, By: "example.com/pool"}, `
POOL     A.IO/GPU           REQUESTED   FREE     NOTE
""       -                  0/0         0        1 node, 1 out of pod slots
gpu      [##~~~~~~~~] 25%   1/4         0 (+3)   1 node, 1 tainted
web      -                  0/0         0        3 nodes, 1 cordoned
<none>   -                  0/0         0        1 node, 1 not ready
TOTAL    [##~~~~~~~~] 25%   1/4         0 (+3)   6 nodes, 1 tainted, 1 cordoned, 1 not ready, 1 out of pod slots

# requested   . free
~ on a tainted node, so free only for pods that tolerate it: shown as (+N)
x on a node that takes no pods: not counted as free

IN       LARGEST POD BY   A.IO/GPU   CPU   MEMORY   FITS ON   IF IT TOLERATES
""       none             -          -     -        -
gpu      a.io/gpu         3          6     24Gi     d         team:NoSchedule
web      none             -          -     -        -
<none>   none             -          -     -        -
TOTAL    a.io/gpu         3          6     24Gi     d         team:NoSchedule
`},
		"extremes": {
			[]nrv1.Noderequest{node("empty", "cpu=1/0", "memory=0/0"), node("over", "cpu=9/4", "memory=1e30/1Gi"), node("vast", "cpu=0/1", "memory=0/7Ei")},
			Options{Resources: usual}, `
NODE    CPU                 REQUESTED   FREE   MEMORY                     REQUESTED   FREE   NOTE
empty   -                   1/0         0      -                          0/0         0
over    [##########] 225%   9/4         0      [##########] 2147483647%   1e+30/1Gi   0
vast    [..........] 0%     0/1         1      [..........] 0%            0/7Ei       7Ei
TOTAL   [########..] 200%   10/5        1      [..........] 2147483647%   1e+30/7Ei   7Ei    3 nodes

# requested   . free

LARGEST POD BY   CPU   MEMORY   FITS ON
cpu, memory      1     7Ei      vast
`},
		"only pods": {mixed()[:1], Options{Resources: []corev1.ResourceName{corev1.ResourcePods}}, `
NODE    PODS              REQUESTED   FREE   NOTE
a       [..........] 0%   0/110       110
TOTAL   [..........] 0%   0/110       110    1 node

# requested   . free
`},
	} {
		t.Run(name, func(t *testing.T) {
			report, err := Of(tc.nodes, tc.options)
			NewWithT(t).Expect(err).NotTo(HaveOccurred())
			if got := "\n" + report.Text(); got != tc.want {
				t.Errorf("got:%s\nwant:%s", got, tc.want)
			}
		})
	}
}

func TestSumsAreExactInJSON(t *testing.T) {
	g := NewWithT(t)
	report, err := Of([]nrv1.Noderequest{node("a", "memory=1/7Ei"), node("b", "memory=0/7Ei")}, Options{Resources: usual[1:]})
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(json.Marshal(report.Total.Resources)).To(MatchJSON(
		`{"memory": {"requested": "1", "allocatable": "16140901064495857664", "percent": 0, "free": "16140901064495857663", "tainted": "0", "unavailable": "0"}}`))
}

func TestOrder(t *testing.T) {
	for text, want := range map[string]string{"name": "abcdef gpu web", "cpu": "bfadec web gpu", "memory.free": "badcef web gpu"} {
		g, nodes := NewWithT(t), mixed()
		slices.Reverse(nodes)
		order, err := ParseOrder(text, usual)
		g.Expect(err).NotTo(HaveOccurred())
		report, err := Of(nodes, Options{Resources: usual, By: "example.com/pool", Order: order})
		g.Expect(err).NotTo(HaveOccurred())
		var got string
		for _, node := range report.Nodes {
			got += node.Name
		}
		for _, group := range report.Groups {
			if name := group.name(); name == "web" || name == "gpu" {
				got += " " + name
			}
		}
		g.Expect(got).To(Equal(want), text)
	}
}
