package drain

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Verdict answers whether the drain would finish.
type Verdict string

// The verdicts.
const (
	Yes        Verdict = "Yes"
	No         Verdict = "No"
	CannotTell Verdict = "CannotTell"
)

// byWeight has the verdict that wins first.
var byWeight = []Verdict{No, CannotTell, Yes}

// Topic is what a finding is about.
type Topic string

// The topics.
const (
	TopicBudget      Topic = "Budget"
	TopicPlacement   Topic = "Placement"
	TopicReplacement Topic = "Replacement"
	TopicTermination Topic = "Termination"
	TopicBarePod     Topic = "BarePod"
	TopicLocalData   Topic = "LocalData"
)

// Report is the answer, with its grounds.
type Report struct {
	Verdict Verdict `json:"verdict"`
	// Nodes are the drained nodes.
	Nodes []string `json:"nodes"`
	// Evictions counts the pods that the drain would remove.
	Evictions int `json:"evictions"`
	// UnreadNodes counts the nodes that are known only by their Noderequests.
	UnreadNodes int32     `json:"unreadNodes"`
	Findings    []Finding `json:"findings"`
}

// Finding is one thing to know before the drain.
type Finding struct {
	// Verdict is Yes for what does not stand in the way, such as a loss that a flag accepts.
	Verdict Verdict `json:"verdict"`
	Topic   Topic   `json:"topic"`
	// Budget and Pods are each NAMESPACE/NAME.
	Budget  string   `json:"budget,omitempty"`
	Pods    []string `json:"pods"`
	Message string   `json:"message"`
	Advice  string   `json:"advice"`
}

const askAgain = "Ask again in a moment."

func finding(verdict Verdict, topic Topic, advice, format string, args ...any) Finding {
	return Finding{Verdict: verdict, Topic: topic, Message: fmt.Sprintf(format, args...), Advice: advice}
}

func (f Finding) about(pods ...*corev1.Pod) Finding {
	f.Pods = namesOf(pods)
	return f
}

func namesOf(pods []*corev1.Pod) (names []string) {
	for _, pod := range pods {
		names = append(names, nameOf(pod))
	}
	return names
}

func nameOf(object client.Object) string { return client.ObjectKeyFromObject(object).String() }

func newReport(nodes []*Node, evictions int, findings []Finding) Report {
	report := Report{Verdict: Yes, Evictions: evictions, Findings: merged(findings)}
	if len(findings) > 0 {
		report.Verdict = report.Findings[0].Verdict
	}
	for _, node := range nodes {
		if node.Drained {
			report.Nodes = append(report.Nodes, node.Name)
		} else if node.Live == nil {
			report.UnreadNodes++
		}
	}
	return report
}

// merged sorts the findings, weightiest first, and joins those that say the same of different pods.
func merged(findings []Finding) []Finding {
	compare := func(a, b Finding) int {
		return cmp.Or(slices.Index(byWeight, a.Verdict)-slices.Index(byWeight, b.Verdict),
			cmp.Compare(a.Topic, b.Topic), cmp.Compare(a.Budget, b.Budget), cmp.Compare(a.Message, b.Message))
	}
	slices.SortFunc(findings, compare)
	joined := []Finding{}
	for _, f := range findings {
		if last := len(joined) - 1; last >= 0 && compare(joined[last], f) == 0 {
			joined[last].Pods = append(joined[last].Pods, f.Pods...)
		} else {
			joined = append(joined, f)
		}
	}
	for i := range joined {
		slices.Sort(joined[i].Pods)
		joined[i].Pods = slices.Compact(joined[i].Pods)
	}
	return joined
}

// DoubtsPlacement reports whether reading more nodes could change the findings.
func (r Report) DoubtsPlacement() bool {
	return r.UnreadNodes > 0 && slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Topic == TopicPlacement })
}
