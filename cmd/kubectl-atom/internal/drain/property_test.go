package drain

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
)

// toy is a placement problem that is small enough to play out in every way.
type toy struct {
	nodes []toyNode
	pods  []toyPod
}

type toyNode struct {
	cpu, memory int
	zone        string
	apps        []toyPod
}

type toyPod struct {
	app, avoids, zone string
	cpu, memory       int
	isPending         bool
}

func randomToy(random *rand.Rand) (t toy) {
	for range 1 + random.IntN(3) {
		t.nodes = append(t.nodes, toyNode{cpu: 1 + random.IntN(8), memory: 8, zone: []string{"a", "b"}[random.IntN(2)]})
	}
	for i := range 1 + random.IntN(3) {
		pod := toyPod{
			app: fmt.Sprint("app", i), avoids: fmt.Sprint("app", random.IntN(8)), zone: []string{"", "", "", "a"}[random.IntN(4)],
			cpu: random.IntN(4), memory: random.IntN(5), isPending: i > 0 && random.IntN(5) == 0,
		}
		t.pods = append(t.pods, slices.Repeat([]toyPod{pod}, 1+random.IntN(2))...)
	}
	return t
}

func (t toy) world() *world {
	w := newWorld()
	for i, node := range t.nodes {
		w.addNode(fmt.Sprint("node", i), fmt.Sprint(node.cpu)).Live.Labels["zone"] = node.zone
	}
	for _, pod := range slices.Compact(slices.Clone(t.pods)) {
		spec := fmt.Sprintf("containers: [{resources: {requests: {cpu: %d, memory: %dGi}}}], %s", pod.cpu, pod.memory, avoids(pod.avoids, corev1.LabelHostname))
		if pod.zone != "" {
			spec += ", nodeSelector: {zone: " + pod.zone + "}"
		}
		node := map[bool]string{false: "old"}[pod.isPending]
		w.addApp(pod.app, spec, slices.Repeat([]string{node}, int(count(t.pods, func(other toyPod) bool { return other == pod })))...)
	}
	return w
}

func (n toyNode) takes(pod toyPod) bool {
	return pod.cpu <= n.cpu && pod.memory <= n.memory && (pod.zone == "" || pod.zone == n.zone) &&
		!slices.ContainsFunc(n.apps, func(other toyPod) bool { return other.avoids == pod.app || pod.avoids == other.app })
}

// play places the pods in every order and on every node that takes them.
func (t toy) play() (canSucceed, canFail bool) {
	isStuck := true
	for i, pod := range t.pods {
		for j, node := range t.nodes {
			if !node.takes(pod) || i > 0 && pod == t.pods[i-1] {
				continue
			}
			next := toy{slices.Clone(t.nodes), slices.Delete(slices.Clone(t.pods), i, i+1)}
			next.nodes[j] = toyNode{node.cpu - pod.cpu, node.memory - pod.memory, node.zone, append(slices.Clip(node.apps), pod)}
			succeeds, fails := next.play()
			isStuck, canSucceed, canFail = false, canSucceed || succeeds, canFail || fails
		}
	}
	if isStuck {
		canFail = slices.ContainsFunc(t.pods, func(pod toyPod) bool { return !pod.isPending })
		canSucceed = !canFail
	}
	return canSucceed, canFail
}

func TestSmallPlacementsAreJudgedExactly(t *testing.T) {
	g, random, seen := NewWithT(t), rand.New(rand.NewPCG(1, 0)), map[Verdict]int{}
	for range 1500 {
		problem, want := randomToy(random), CannotTell
		if canSucceed, canFail := problem.play(); !canFail {
			want = Yes
		} else if !canSucceed {
			want = No
		}
		report := Check(&problem.world().Cluster, Options{})
		g.Expect(report.Verdict).To(Equal(want), "%+v\n%s", problem, report.Text())
		seen[want]++
	}
	g.Expect(seen).To(And(HaveLen(3), HaveEach(BeNumerically(">", 50))))
}
