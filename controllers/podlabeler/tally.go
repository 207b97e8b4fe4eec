package podlabeler

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
	"github.com/atom-operator/atom-operator/controllers/podlabeler/plan"
)

const (
	maxSamples     = 10
	maxSkipMessage = 400
)

// tally adds up one rule's outcomes.
type tally struct {
	matched, labelled, skipped, pending int32
	// changing also counts the skipped pods on which another label changes.
	changing int32

	skips    []plv1.Skip
	changes  []plv1.Change
	conflict *plv1.Skip

	// lacking counts the pods whose node or namespace lacks a key to copy, and missing is the first such key.
	lacking int32
	missing string
}

func (t *tally) add(pod string, outcome plan.Outcome) {
	changes := len(outcome.Pending)+len(outcome.Undoing) > 0
	if outcome.Matched {
		t.matched++
	}
	if outcome.Missing != "" {
		t.lacking, t.missing = t.lacking+1, cmp.Or(t.missing, outcome.Missing)
	}
	switch {
	case len(outcome.Skips) > 0:
		t.skipped++
		skip := outcome.Skips[0]
		skip.Message = conditions.Line(skip.Message, maxSkipMessage)
		t.skips = sample(t.skips, skip)
	case changes:
		t.pending++
	case outcome.Matched:
		t.labelled++
	}
	if changes {
		t.changing++
		// Anyone who may edit a pod can lengthen its record.
		undone := outcome.Undoing[:min(len(outcome.Undoing), plan.MaxLabels)]
		t.changes = sample(t.changes, plv1.Change{Pod: pod, Labels: outcome.Pending, Undone: undone})
	}
	for _, skip := range outcome.Skips {
		if t.conflict == nil && skip.Reason == plv1.ReasonConflict {
			t.conflict = &skip
		}
	}
}

// addNamespace adds up the tally of a namespace, whose pods it names in full.
func (t *tally) addNamespace(namespace string, part *tally) {
	t.matched, t.labelled, t.skipped, t.pending = t.matched+part.matched, t.labelled+part.labelled, t.skipped+part.skipped, t.pending+part.pending
	t.changing, t.lacking, t.missing = t.changing+part.changing, t.lacking+part.lacking, cmp.Or(t.missing, part.missing)
	for _, skip := range part.skips {
		skip.Pod = namespace + "/" + skip.Pod
		t.skips = sample(t.skips, skip)
	}
	for _, change := range part.changes {
		change.Pod = namespace + "/" + change.Pod
		t.changes = sample(t.changes, change)
	}
	if t.conflict == nil && part.conflict != nil {
		t.conflict = new(*part.conflict)
		t.conflict.Pod = namespace + "/" + t.conflict.Pod
	}
}

func sample[T plv1.Skip | plv1.Change](samples []T, next T) []T {
	if len(samples) == maxSamples {
		return samples
	}
	return append(samples, next)
}

func statusOf(labeler *plv1.PodLabeler, t *tally, condition conditions.Condition, now time.Time) plv1.PodLabelerStatus {
	status := plv1.PodLabelerStatus{
		ObservedGeneration:   labeler.Generation,
		Conditions:           slices.Clone(labeler.Status.Conditions),
		Matched:              t.matched,
		Labelled:             t.labelled,
		Skipped:              t.skipped,
		Pending:              t.pending,
		Skips:                t.skips,
		FirstObservedVersion: plan.FirstVersion(labeler),
	}
	if labeler.Spec.DryRun {
		status.WouldChange = t.changes
	}
	conditions.Set(&status.Conditions, labeler.Generation, condition, now)

	conflict := metav1.Condition{Type: plv1.ConflictCondition, Status: metav1.ConditionFalse, Reason: "NoConflict", ObservedGeneration: labeler.Generation}
	if t.conflict != nil {
		conflict.Status, conflict.Reason, conflict.Message = metav1.ConditionTrue, plv1.ReasonConflict, describe(*t.conflict)
	}
	meta.SetStatusCondition(&status.Conditions, conflict)
	return status
}

// conditionOf is for a rule that is valid, and whose sources are available.
func conditionOf(labeler *plv1.PodLabeler, t *tally) conditions.Condition {
	switch {
	case labeler.Spec.DryRun:
		return conditions.New(conditions.Ready, plv1.ReasonDryRun, "of %d matching pods, %d would change and %d would have a label skipped%s",
			t.matched, t.changing, t.skipped, t.describeLacking())
	case t.skipped > 0:
		return conditions.New(conditions.Stalled, t.skips[0].Reason, "%s (%d skipped in all)", describe(t.skips[0]), t.skipped)
	case t.pending > 0:
		return conditions.New(conditions.Reconciling, plv1.ReasonLabelling, "%d of %d matching pods are labelled", t.labelled, t.matched)
	case t.matched == 0:
		return conditions.New(conditions.Ready, plv1.ReasonNoMatchingPods, "no pod matches the selector")
	default:
		return conditions.New(conditions.Ready, plv1.ReasonLabelled, "%d of %d matching pods are labelled%s", t.labelled, t.matched, t.describeLacking())
	}
}

func (t *tally) describeLacking() string {
	if t.lacking == 0 {
		return ""
	}
	return fmt.Sprintf("; for %d, the node or namespace lacks a label to copy, such as %q", t.lacking, t.missing)
}

func describe(skip plv1.Skip) string {
	return fmt.Sprintf("label %s on pod %s: %s", skip.Key, skip.Pod, skip.Message)
}
