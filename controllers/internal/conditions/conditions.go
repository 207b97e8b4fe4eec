// Package conditions writes the kstatus conditions that every kind here reports.
package conditions

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/events"
)

// The condition types. At most one of them is true at a time.
const (
	Ready       = "Ready"
	Reconciling = "Reconciling"
	Stalled     = "Stalled"
)

const (
	// MaxMessage is the most that an Event's note may hold.
	MaxMessage = 1024
	// MaxCause leaves room in a message for what is said around the cause.
	MaxCause = 400
	// MaxColumn is for a short field of a status. The conditions have the whole text.
	MaxColumn = 160
)

// Condition is an object's state and the cause of it.
type Condition struct {
	// Type is the one condition that is true, or empty if the object is paused
	// at its user's request.
	Type    string
	Reason  string
	Message string
}

// New returns a Condition with a formatted message.
func New(conditionType, reason, format string, args ...any) Condition {
	return Condition{Type: conditionType, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// Set writes Ready, Reconciling and Stalled, of which only the current one is true.
func Set(conditions *[]metav1.Condition, generation int64, current Condition, now time.Time) {
	for _, conditionType := range []string{Ready, Reconciling, Stalled} {
		condition := metav1.Condition{
			Type:               conditionType,
			Status:             metav1.ConditionFalse,
			Reason:             current.Reason,
			ObservedGeneration: generation,
			LastTransitionTime: metav1.NewTime(now),
		}
		if conditionType == current.Type {
			condition.Status = metav1.ConditionTrue
		}
		if conditionType == current.Type || conditionType == Ready {
			condition.Message = Line(current.Message, MaxMessage)
		}
		meta.SetStatusCondition(conditions, condition)
	}
}

// Announce records an Event if Ready's status or reason differs from before.
// It is a warning unless the object is ready or the reason is a routine one.
// Call it once the new conditions are stored.
func Announce(recorder events.EventRecorder, object runtime.Object, before, after []metav1.Condition, routine ...string) {
	was, is := meta.FindStatusCondition(before, Ready), meta.FindStatusCondition(after, Ready)
	if is == nil || was != nil && was.Status == is.Status && was.Reason == is.Reason {
		return
	}
	eventType := corev1.EventTypeNormal
	if is.Status != metav1.ConditionTrue && !slices.Contains(routine, is.Reason) {
		eventType = corev1.EventTypeWarning
	}
	recorder.Eventf(object, nil, eventType, is.Reason, "Reconcile", "%s", is.Message)
}

// Line makes any text one printable line of at most limit bytes. White space becomes
// one space, and whatever else a terminal would not print is escaped as in Go.
func Line(text string, limit int) string {
	const ellipsis = "..."
	var line []byte
	for word := range strings.FieldsSeq(strings.ToValidUTF8(text, "?")) {
		if len(line) > 0 {
			line = append(line, ' ')
		}
		for _, r := range word {
			if line = appendPrintable(line, r); len(line) > limit {
				return strings.ToValidUTF8(string(line[:limit-len(ellipsis)]), "") + ellipsis
			}
		}
	}
	return string(line)
}

func appendPrintable(line []byte, r rune) []byte {
	if unicode.IsPrint(r) {
		return utf8.AppendRune(line, r)
	}
	return append(line, strings.Trim(strconv.QuoteRune(r), "'")...)
}
