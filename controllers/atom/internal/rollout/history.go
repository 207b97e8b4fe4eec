// Package rollout decides which pod template runs: the spec's, one that was reloaded, the last
// good one, or the earlier one while the spec's goes through spec.rollout. It does no I/O.
package rollout

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// History is what the cluster remembers of an Atom's rollouts.
type History struct {
	// LastGood is the last pod template that was fully available, or nil. Number is that of its ControllerRevision.
	LastGood *corev1.PodTemplateSpec
	Number   int64
	// Rollback is the one that is in force, or nil.
	Rollback *v2.Rollback

	// attempt is what the Atom asks for now.
	attempt attempt
	// mayRollBack is false where the last good template is kept only for CronJobs or spec.rollout.
	mayRollBack bool
}

// KeepsHistory reports whether the Atom needs its last good template: to go back to, to stay on, or to run CronJobs in.
func KeepsHistory(atom *v2.Atom) bool {
	return (atom.Spec.Upgradeable || IsGated(atom) || slices.ContainsFunc(atom.Spec.CronJobs, render.IsShortForm)) && workload.RefOf(atom).Kind != nil
}

// HistoryOf reads the history from the live objects. It is empty unless the Atom keeps one.
func HistoryOf(atom *v2.Atom, live child.Objects) (history History, err error) {
	if !KeepsHistory(atom) {
		return History{}, nil
	}
	history.LastGood, history.Number = lastGood(atom, live)
	if history.mayRollBack = atom.Spec.Upgradeable; !history.mayRollBack {
		return history, nil
	}
	if history.attempt, err = attemptOf(atom); err != nil {
		return History{}, err
	}
	running := workload.Live(atom, live)
	annotated := annotatedRollback(running)
	history.Rollback = rollbackFor(history.attempt, annotated, atom.Status.Rollback)
	switch {
	case history.LastGood != nil || history.Rollback == nil:
	case history.Rollback == annotated:
		// The revision is gone, and the workload has its template.
		history.LastGood = running.Template()
	default:
		history.Rollback = nil
	}
	return history, nil
}

func lastGood(atom *v2.Atom, live child.Objects) (template *corev1.PodTemplateSpec, number int64) {
	// Names break a tie, so that every pass chooses the same.
	for _, ref := range slices.SortedFunc(maps.Keys(live), func(a, b child.Ref) int { return cmp.Compare(a.Name, b.Name) }) {
		revision, ok := live[ref].(*appsv1.ControllerRevision)
		if !ok || child.IsForRollout(revision) || revision.Revision < number {
			continue
		}
		if stored := storedTemplate(atom, revision); stored != nil {
			template, number = stored, revision.Revision
		}
	}
	return template, number
}

// storedTemplate returns nil unless the object is a ControllerRevision of the Atom's.
func storedTemplate(atom *v2.Atom, object client.Object) *corev1.PodTemplateSpec {
	revision, ok := object.(*appsv1.ControllerRevision)
	stored := &corev1.PodTemplateSpec{}
	if !ok || !child.RelationOf(atom, revision).IsWritable() || json.Unmarshal(revision.Data.Raw, stored) != nil {
		return nil
	}
	return stored
}

// annotatedRollback ignores a record that another has put on a workload of ours, as `kubectl rollout undo` does with an old one.
func annotatedRollback(running workload.Workload) *v2.Rollback {
	rollback, found := readAnnotation[v2.Rollback](running, v2.RollbackAnnotation)
	if !found || child.HasForeignAnnotation(running.Object(), v2.RollbackAnnotation) {
		return nil
	}
	return &rollback
}

// rollbackFor returns the record that holds, or nil. The status remembers it if
// the workload was deleted, and the workload if the status was lost.
func rollbackFor(current attempt, records ...*v2.Rollback) *v2.Rollback {
	for _, rollback := range records {
		if rollback == nil {
			continue
		}
		if failed := parseAttempt(rollback.Attempt); failed.template == current.template && !isNewRetry(current.retry, failed.retry) {
			return rollback
		}
	}
	return nil
}

// attempt is what a rollback is held for. It is stored as Rollback.Attempt.
type attempt struct {
	// template is a digest of the spec's pod template, and retry one of v2.RetryAnnotation, if that is set.
	template, retry string
	// reloaded is the value of v2.ReloadedAnnotation.
	reloaded string
}

// TemplateDigest identifies the pod template in the spec, with the account and the config that the Atom gives it.
func TemplateDigest(atom *v2.Atom) (string, error) {
	written := workload.InSpec(atom).Template()
	text, err := json.Marshal(&corev1.PodTemplateSpec{ObjectMeta: written.ObjectMeta, Spec: render.PodSpec(atom, &written.Spec)})
	return child.Digest(text), err
}

func attemptOf(atom *v2.Atom) (attempt, error) {
	digest, err := TemplateDigest(atom)
	return attempt{template: digest, retry: retryOf(atom)}, err
}

func retryOf(atom *v2.Atom) string {
	if retry := atom.Annotations[v2.RetryAnnotation]; retry != "" {
		return child.Digest([]byte(retry))
	}
	return ""
}

// isNewRetry is false for none, since a GitOps tool that removes the annotation is not asking for anything.
func isNewRetry(retry, answered string) bool { return retry != "" && retry != answered }

// AwaitsAnswer reports whether the status is from before the last request to retry, promote or abort.
func AwaitsAnswer(atom *v2.Atom, reason string) bool {
	if rollback := atom.Status.Rollback; rollback != nil {
		return isNewRetry(retryOf(atom), parseAttempt(rollback.Attempt).retry)
	}
	switch shown, promote := atom.Status.Rollout, atom.Annotations[v2.PromoteAnnotation]; {
	case shown == nil || child.ArePaused(atom):
		return false
	case shown.Phase == v2.RolloutFailed:
		return isNewRetry(retryOf(atom), shown.Retry)
	default:
		return shown.StepID != "" && (atom.Annotations[v2.AbortAnnotation] == shown.StepID ||
			promote == shown.StepID+v2.PromoteFullSuffix || promote == shown.StepID && reason == v2.ReasonAwaitingPromotion)
	}
}

func (a attempt) String() string { return a.template + "/" + a.retry + "/" + a.reloaded }

func parseAttempt(text string) (parsed attempt) {
	parsed.template, text, _ = strings.Cut(text, "/")
	parsed.retry, parsed.reloaded, _ = strings.Cut(text, "/")
	return parsed
}
