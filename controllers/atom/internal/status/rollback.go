package status

import (
	"fmt"
	"strings"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

// withRollback adds a rollback that is in force to what else there is to say. It gives the reason only while the app is up.
func withRollback(in Input, current conditions.Condition) conditions.Condition {
	rollback := in.Rollout.Rollback
	if rollback == nil || len(in.Invalid) > 0 || in.Children.Find(workload.RefOf(in.Atom)).State != child.UpToDate {
		return current
	}
	rolledBack, trouble := describeRollback(rollback), conditions.Line(current.Message, conditions.MaxCause)
	switch {
	case current.Type == conditions.Ready:
		return conditions.New(conditions.Stalled, v2.ReasonRolledBack, "%s", rolledBack)
	case current.Reason != v2.ReasonRollingOut && isDown(in):
		return conditions.New(conditions.Stalled, current.Reason, "%s; earlier it %s", trouble, rolledBack)
	default:
		return conditions.New(conditions.Stalled, v2.ReasonRolledBack, "%s; now %s: %s",
			conditions.Line(rolledBack, conditions.MaxMessage-conditions.MaxCause), current.Reason, trouble)
	}
}

func isDown(in Input) bool {
	running := in.Workload()
	return running.Status().AvailableReplicas == 0 && !running.Progress().IsComplete() || in.Atom.Spec.Service != nil && in.service() == nil
}

func describeRollback(rollback *v2.Rollback) string {
	var changes []string
	if rollback.FailedImage != rollback.RunningImage {
		changes = append(changes, rollback.FailedImage)
	}
	running, remedy := rollback.RunningImage, "the template"
	if rollback.ChangedConfig != "" {
		changes, remedy = append(changes, "a change to "+rollback.ChangedConfig), "the config, which any new pod reads"
	}
	if rollback.ConfigRestored {
		running, remedy = running+" and its config", "the config or the template"
	}
	if len(changes) == 0 {
		changes = append(changes, "a change to the pod template")
	}
	return fmt.Sprintf("went back to %s, since revision %s (%s) failed: %s; change %s, or the annotation %s, to try again",
		running, rollback.FailedRevision, strings.Join(changes, ", with "), rollback.Cause, remedy, v2.RetryAnnotation)
}
