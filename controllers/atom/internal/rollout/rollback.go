package rollout

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"gomodules.xyz/jsonpatch/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

// Input is all that a rollback is decided from.
type Input struct {
	History History
	// Desired is the pod template that the spec asks for, after any reload.
	Desired *corev1.PodTemplateSpec
	// Running is nil if the Atom has no workload or is paused. State is how it compares with the spec.
	Running workload.Workload
	State   child.State
	// IsHeld is true if Desired is an earlier template instead, so that its failure would not be the spec's.
	IsHeld bool

	// UnfinishedSince is when its rollout was first seen unfinished, and Cause why it is.
	UnfinishedSince time.Time
	Cause           conditions.Condition
	// MissingSources are what the last good template needs and is gone.
	MissingSources []string
	// Copies maps the name of each copy of one of the Atom's ConfigMaps to the plain name.
	Copies map[string]string
}

// Decision is the history as it should be stored.
type Decision struct {
	History
	// IsReplacing is true if the workload is about to lose the last good template, which must be stored by then.
	IsReplacing bool
	// NotRolledBack is why a failed rollout is not undone, if one is not.
	NotRolledBack string
	// DeadlineIn, if not zero, is how long until the rollout fails.
	DeadlineIn time.Duration
}

// Decide keeps a template that has proved good, and goes back to it from one that has failed.
func Decide(in Input, now time.Time) Decision {
	d := Decision{History: in.History}
	d.attempt.reloaded = in.Desired.Annotations[v2.ReloadedAnnotation]
	if d.Rollback != nil && equality.Semantic.DeepEqual(d.rollbackTemplate(), in.Desired) {
		// There is nothing to go back from, as when a reload failed and the sources have changed again.
		d.Rollback = nil
	}
	switch {
	case d.Rollback != nil || in.Running == nil:
	case in.State == child.Outdated && isGood(in.Running):
		d.keepRunning(in)
	case in.State != child.UpToDate || equality.Semantic.DeepEqual(d.LastGood, in.Desired):
	case isGood(in.Running):
		d.LastGood, d.Number = in.Desired, d.Number+1
	case d.mayRollBack && !in.IsHeld:
		d.rollBackIfFailed(in, now)
	}
	return d
}

// keepRunning keeps a good template that was never stored: the Atom has only now become
// upgradeable or adopted the workload, or the next edit came before the write.
func (d *Decision) keepRunning(in Input) {
	running := in.Running.Template()
	if d.LastGood == nil || !isDefaulted(d.LastGood, running) {
		d.LastGood, d.Number = running, d.Number+1
	}
	d.IsReplacing = !isDefaulted(in.Desired, running)
}

// isDefaulted reports whether a live template could be the written one with the API server's defaults.
func isDefaulted(written, live *corev1.PodTemplateSpec) bool {
	before, errBefore := json.Marshal(written)
	after, errAfter := json.Marshal(live)
	changes, err := jsonpatch.CreatePatch(before, after)
	return cmp.Or(errBefore, errAfter, err) == nil && !slices.ContainsFunc(changes, func(change jsonpatch.Operation) bool {
		// No default is an item of a list.
		return change.Operation != "add" || strings.Trim(path.Base(change.Path), "0123456789") == ""
	})
}

func isGood(running workload.Workload) bool {
	return running.Status().AvailableReplicas > 0 && workload.HasOnlyLatest(running)
}

// IsRollbackDue reports whether a rollout has passed its deadline, and there is another template to go back to.
func (h History) IsRollbackDue(running workload.Workload, unfinishedSince, now time.Time) bool {
	deadline := running.Deadline(unfinishedSince)
	return h.mayRollBack && !deadline.IsZero() && !deadline.After(now) &&
		h.Rollback == nil && h.LastGood != nil && !equality.Semantic.DeepEqual(h.LastGood, running.Template())
}

func (d *Decision) rollBackIfFailed(in Input, now time.Time) {
	switch deadline := in.Running.Deadline(in.UnfinishedSince); {
	case deadline.IsZero() || equality.Semantic.DeepEqual(d.LastGood, in.Running.Template()):
	case deadline.After(now):
		d.DeadlineIn = deadline.Sub(now)
	case d.LastGood == nil:
		d.NotRolledBack = "no earlier template was fully available"
	case len(in.MissingSources) > 0:
		d.NotRolledBack = fmt.Sprintf("the last good template needs %s, which is gone", slices.Min(in.MissingSources))
	default:
		if in.Cause.Reason == v2.ReasonRollingOut {
			in.Cause.Reason = v2.ReasonDeadlineExceeded
		}
		d.Rollback = &v2.Rollback{
			FailedRevision: in.Running.Progress().Revision,
			FailedImage:    workload.Images(in.Running.Template()),
			Cause:          conditions.Line(in.Cause.Reason+": "+in.Cause.Message, conditions.MaxCause),
			RunningImage:   workload.Images(d.LastGood),
			Attempt:        d.attempt.String(),
		}
		d.Rollback.ChangedConfig, d.Rollback.ConfigRestored = changedConfig(in, d.LastGood)
	}
}

// ApplyTo gives the desired workload the last good template, if a rollback is in force.
func (d Decision) ApplyTo(desired workload.Workload) error {
	if d.Rollback == nil {
		return nil
	}
	desired.SetTemplate(d.rollbackTemplate())
	return writeAnnotation(desired, v2.RollbackAnnotation, *d.Rollback)
}

// isReloaded reports whether a source has changed since the rollback.
func (d Decision) isReloaded() bool {
	return d.attempt.reloaded != "" && d.attempt.reloaded != parseAttempt(d.Rollback.Attempt).reloaded
}

// rollbackTemplate returns what runs during a rollback. It too is reloaded.
func (d Decision) rollbackTemplate() *corev1.PodTemplateSpec {
	template := d.LastGood.DeepCopy()
	if d.isReloaded() {
		metav1.SetMetaDataAnnotation(&template.ObjectMeta, v2.ReloadedAnnotation, d.attempt.reloaded)
	}
	return template
}
