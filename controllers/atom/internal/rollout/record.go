package rollout

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// maxPrepared is well above the revisions that the history can go back to.
const maxPrepared = 32

// Record is all that spec.rollout remembers. Its JSON is a stored format.
type Record struct {
	// Released is the revision that the workload may run.
	Released string `json:"released,omitempty"`
	// Prepared are the latest revisions that need no `before`, since it has succeeded or they have run.
	Prepared []string `json:"prepared,omitempty"`
	// IsRolledBack is true if Released was gone back to while another revision waited.
	IsRolledBack bool `json:"rolledBack,omitempty"`
	// IsAdopting is true until a workload that the Atom met at its start has become its own.
	IsAdopting bool `json:"adopting,omitempty"`
	// Try tells the latest candidate from all others of its revision. It starts from the time, so that it does not recur if the record is lost.
	Try       int64      `json:"try,omitempty"`
	Candidate *Candidate `json:"candidate,omitempty"`

	Drain *Drain `json:"drain,omitempty"`
	// ScaleDownDelaySeconds is the latest canary's, for when the spec has none any more.
	ScaleDownDelaySeconds *int32 `json:"scaleDownDelaySeconds,omitempty"`
}

// Candidate is a revision on its way to the workload.
type Candidate struct {
	Revision string          `json:"revision"`
	Phase    v2.RolloutPhase `json:"phase"`
	// Replaces is the last good revision, if that was the released one at the start. Its stored template can later gain what a webhook adds.
	Replaces string `json:"replaces,omitempty"`
	// Restarts are as the template had them at the start.
	Restarts Restarts `json:"restarts,omitzero"`

	// Step counts from 1. Weight is what the canary's pods have been found enough for, and SizedFor what they are to be enough for.
	Step     int32 `json:"step,omitempty"`
	Weight   int32 `json:"weight,omitempty"`
	SizedFor int32 `json:"sizedFor,omitempty"`
	// PromotedStep is the last whose pause a user has ended. The annotation may not last until the step's pods and check are done.
	PromotedStep int32 `json:"promotedStep,omitempty"`
	// StableSize is the number of stable pods at the first step.
	StableSize int32 `json:"stableSize,omitempty"`
	// WaitingSince is since when the canary has lacked pods, and ServingSince since when it has had the step's weight.
	WaitingSince time.Time `json:"waitingSince,omitzero"`
	ServingSince time.Time `json:"servingSince,omitzero"`

	// Trouble is what last kept the Job's pod from starting, which no longer shows once the deadline has ended that.
	Trouble string   `json:"trouble,omitempty"`
	Failure *Failure `json:"failure,omitempty"`
}

// Failure is why a candidate went no further.
type Failure struct {
	Cause string `json:"cause"`
	// Job is the one that failed, if one did.
	Job    string `json:"job,omitempty"`
	HasLog bool   `json:"hasLog,omitempty"`
	// Retry is a digest of v2.RetryAnnotation as it was then.
	Retry string `json:"retry,omitempty"`
}

// Drain is the wait between a canary's losing its requests and its pods.
type Drain struct {
	Since time.Time `json:"since"`
	// IsFollowed is true if by then the gateways had seen the routes.
	IsFollowed bool `json:"followed,omitempty"`
}

// RecordRef names the child that holds an Atom's Record.
func RecordRef(atom *v2.Atom) child.Ref {
	return child.Ref{Kind: render.KindNamed(render.RevisionKind), Name: render.Suffixed(atom.Name, "-rollout")}
}

// RecordOf returns nil if the Atom has none.
func RecordOf(atom *v2.Atom, live child.Objects) *Record {
	object, stored := live[RecordRef(atom)], &Record{}
	if !child.RelationOf(atom, object).IsWritable() || json.Unmarshal([]byte(object.GetAnnotations()[v2.RolloutAnnotation]), stored) != nil {
		return nil
	}
	return stored
}

// Child returns the object that stores the record.
func (r Record) Child(atom *v2.Atom) (render.Child, error) {
	text, err := json.Marshal(r)
	return render.RolloutRecord(atom, RecordRef(atom).Name, string(text), []byte("{}")), err
}

// HeldChild returns the object that stores a held template.
func (r Record) HeldChild(atom *v2.Atom, held *corev1.PodTemplateSpec) (render.Child, error) {
	data, err := json.Marshal(held)
	return render.RolloutRecord(atom, r.HeldRef(atom).Name, "held template", data), err
}

// Phase is empty if there is no candidate.
func (r Record) Phase() v2.RolloutPhase {
	if r.Candidate == nil {
		return ""
	}
	return r.Candidate.Phase
}

// holds reports whether the candidate is kept from the workload.
func (r Record) holds() bool { return r.Candidate != nil && r.Candidate.Phase != v2.RolloutPromoting }

func (r Record) clone() Record {
	r.Prepared = slices.Clone(r.Prepared)
	if r.Candidate != nil {
		r.Candidate = new(*r.Candidate)
	}
	return r
}

func (r *Record) release(revision string) {
	r.Released, r.IsRolledBack = revision, false
	r.prepare(revision)
}

func (r *Record) prepare(revision string) {
	if revision != "" && !slices.Contains(r.Prepared, revision) {
		r.Prepared = append(r.Prepared[max(0, len(r.Prepared)+1-maxPrepared):], revision)
	}
}

// StepID is what a promotion or an abort of the candidate's present step must name.
func (r Record) StepID() string { return r.stepID(r.Candidate.Step) }

func (r Record) stepID(step int32) string {
	return fmt.Sprintf("%s-%s-%d", r.Candidate.Revision, strconv.FormatInt(r.Try, 36), step)
}

// CanaryID differs between any two canaries that must not share a Deployment.
func (r Record) CanaryID(shape string) string {
	return shortDigest(fmt.Appendf(nil, "%s %d %s", r.Candidate.Revision, r.Try, shape))
}
