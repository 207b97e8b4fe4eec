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
var notices = []struct {
	conditionType, reason string
	message               func(Input) string
}{
	{v2.PausedCondition, v2.ReasonPaused, pausedNotice},
	{v2.NotReloadingCondition, v2.ReasonSourceUnreadable, notReloadingNotice},
}

func setNotices(status *v1.AtomStatus, in Input, now time.Time) {
	shown := []string{conditions.Ready}
	for _, notice := range notices {
		message := notice.message(in)
		if message == "" {
			meta.RemoveStatusCondition(&status.Conditions, notice.conditionType)
			continue
		}
		meta.SetStatusCondition(&status.Conditions, metav1.Condition{
			Type: notice.conditionType, Status: metav1.ConditionTrue, Reason: notice.reason, Message: message,
			ObservedGeneration: status.ObservedGeneration, LastTransitionTime: metav1.NewTime(now),
		})
		shown = append(shown, notice.conditionType)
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
	return conditions.Line("spec.reloadOnChange: "+slices.Min(messages), conditions.MaxCause)
}
