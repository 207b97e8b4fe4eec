package drain

import (
	"fmt"
	"strings"

	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/human"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
)

var headings = map[Verdict]map[Topic]string{
	No: {
		TopicBudget:      "Budgets that would block",
		TopicPlacement:   "Pods with nowhere to go",
		TopicReplacement: "Pods that would not be replaced",
		TopicTermination: "Pods that would stay Terminating",
		TopicBarePod:     "Bare pods that would be lost",
		TopicLocalData:   "Local data that would be lost",
	},
	CannotTell: {
		TopicBudget:      "Budgets that may block",
		TopicPlacement:   "Pods that may have nowhere to go",
		TopicReplacement: "Pods whose replacement is in doubt",
		TopicTermination: "Pods that may stay Terminating",
	},
	Yes: {
		TopicBarePod:   "No obstacle, but these bare pods would be lost",
		TopicLocalData: "No obstacle, but this local data would not move",
	},
}

// Text gives the verdict in one line, and then the findings under their headings.
func (r Report) Text() string {
	lines := []string{r.headline()}
	var heading string
	for _, f := range r.Findings {
		if next := headings[f.Verdict][f.Topic]; next != heading {
			heading = next
			lines = append(lines, "", heading+":")
		}
		if f.Budget != "" {
			lines = append(lines, "  "+inspect.Line(f.Budget), "    "+inspect.Line(f.Message), "    It covers "+strings.Join(f.Pods, ", ")+".")
		} else {
			lines = append(lines, "  "+strings.Join(f.Pods, "\n  "), "    "+inspect.Line(f.Message))
		}
		lines = append(lines, "    "+inspect.Line(f.Advice))
	}
	if r.DoubtsPlacement() {
		lines = append(lines, "", fmt.Sprintf("The room on %s was taken from Noderequests, which are stale if the operator is down.", human.Count(int(r.UnreadNodes), "node")))
	}
	return strings.Join(lines, "\n") + "\n"
}

func (r Report) headline() string {
	const mostNamed = 3
	nodes := strings.Join(r.Nodes, ", ")
	if len(r.Nodes) > mostNamed {
		nodes = human.Count(len(r.Nodes), "node")
	}
	switch r.Verdict {
	case Yes:
		return fmt.Sprintf("Yes: a drain of %s would finish, evicting %s.", nodes, human.Count(r.Evictions, "pod"))
	case No:
		return fmt.Sprintf("No: a drain of %s would not finish with every pod running again.", nodes)
	default:
		return fmt.Sprintf("Cannot tell whether a drain of %s would finish with every pod running again.", nodes)
	}
}
