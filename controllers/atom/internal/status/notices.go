package status

import (
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/reload"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

// notices are the conditions that are present, and true, only while they have a message. They do not bear on Ready.
func notices(in Input) []conditions.Condition {
	return []conditions.Condition{
		{Type: v2.UnreachableCondition, Reason: in.Unreachable.Reason, Message: in.Unreachable.Message},
		{Type: v2.PausedCondition, Reason: v2.ReasonPaused, Message: pausedNotice(in)},
		{Type: v2.NotReloadingCondition, Reason: v2.ReasonSourceUnreadable, Message: notReloadingNotice(in)},
	}
}

func setNotices(status *v1.AtomStatus, in Input, now time.Time) {
	shown := []string{conditions.Ready}
	for _, notice := range notices(in) {
		if notice.Message == "" {
			meta.RemoveStatusCondition(&status.Conditions, notice.Type)
			continue
		}
		meta.SetStatusCondition(&status.Conditions, metav1.Condition{
			Type: notice.Type, Status: metav1.ConditionTrue, Reason: notice.Reason, Message: conditions.Line(notice.Message, conditions.MaxCause),
			ObservedGeneration: status.ObservedGeneration, LastTransitionTime: metav1.NewTime(now),
		})
		shown = append(shown, notice.Type)
	}
	if meta.IsStatusConditionTrue(status.Conditions, conditions.Ready) {
		status.Summary.Status = listColumn(shown, statusWidth)
	}
}

func pausedNotice(in Input) string {
	if !child.ArePaused(in.Atom) {
		return ""
	}
	return "children are neither updated nor repaired until the annotation " + v2.PausedAnnotation + " is removed"
}

func notReloadingNotice(in Input) string {
	var messages []string
	for source, err := range in.UnreadSources {
		message := fmt.Sprintf("the operator cannot read %s: %s", source, apierrors.ReasonForError(err))
		if apierrors.IsForbidden(err) && source.Kind == reload.Secret {
			message = fmt.Sprintf("the operator may not read %s; an administrator can bind the ClusterRole atom-operator-secret-reader to it", source)
		}
		messages = append(messages, message)
	}
	if len(messages) == 0 {
		return ""
	}
	return "spec.reloadOnChange: " + slices.Min(messages)
}
