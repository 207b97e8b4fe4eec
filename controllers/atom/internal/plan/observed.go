package plan

import (
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/canary"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/status"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/traffic"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/reload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// Observed is what was read of one Atom and its children. It is not changed afterwards.
type Observed struct {
	// Atom is nil if it is gone or going, or could not be read.
	Atom *v2.Atom
	// Err is what kept the rest from being read.
	Err error

	// Live holds every object that has the name of a desired child, the Atom's label, or an entry in its status.
	Live    child.Objects
	History rollout.History
	// Jobs are those that have the Atom's label. One that has ended may lack its spec.
	Jobs []batchv1.Job
	// UnboundClaims says why each claim that has no volume does not, by name.
	UnboundClaims map[string]status.UnboundClaim

	// Digests are those of the ConfigMaps and Secrets that reload the pods. UnreadSources has the ones that could not be read.
	Digests       map[reload.Source]string
	UnreadSources map[reload.Source]error

	// SettlesAt is when the template and those sources will have stopped changing.
	SettlesAt time.Time
	// UnfinishedSince is since when the workload has been seen unfinished, and getting no further.
	UnfinishedSince time.Time
	// Pods lists those of the namespace, the same at each call. Few plans need them.
	Pods func() []*podcache.Pod
	// Unready are the workload's pods that should be ready and are not, and PodFailure is why one is not.
	Unready    []*podcache.Pod
	PodFailure podcache.Failure
	// MissingSources are what the last good template needs and is gone. They are looked for only when a rollback is due.
	MissingSources []string

	// CanaryFailure is why a canary's pod is not ready. HookPods describes, by the Job's name, the pod of each of Hooks that has not succeeded.
	CanaryFailure podcache.Failure
	HookPods      map[string]HookPod

	// MissingReferences are what the route needs and does not exist.
	MissingReferences []traffic.Reference
	// NeedsPolling is true if some of this can change with no event to tell of it.
	NeedsPolling bool
}

// HookPod is what is known of the pod of a Job of spec.rollout.
type HookPod struct {
	Exists, IsReady bool
	// Failure is what keeps it from running, or from being made.
	Failure podcache.Failure
}

// Hooks returns the Atom's Jobs of spec.rollout.
func (o Observed) Hooks() (hooks []*batchv1.Job) {
	for i := range o.Jobs {
		job := &o.Jobs[i]
		if relation := child.RelationOf(o.Atom, job); job.Labels[v2.RevisionLabel] != "" && (relation == child.Owned || relation == child.Orphaned) {
			hooks = append(hooks, job)
		}
	}
	return hooks
}

// Canary returns the live objects of the Atom's canary.
func (o Observed) Canary() child.Objects {
	objects := child.Objects{}
	for ref, object := range o.Live {
		if child.IsCanary(object) && child.MayPrune(o.Atom, ref.Kind, object) {
			objects[ref] = object
		}
	}
	return objects
}

// CanaryDeployment returns the one among those, or nil.
func (o Observed) CanaryDeployment() workload.Workload {
	return workload.Of(o.Canary()[canary.DeploymentRef(o.Atom)])
}

// LagsBehindStatus reports whether the status knows of a write that the live objects do not show.
func (o Observed) LagsBehindStatus() bool {
	return slices.ContainsFunc(o.Atom.Status.Children, func(record v1.ChildStatus) bool {
		live := o.Live[child.Ref{Kind: render.KindNamed(record.Kind), Name: record.Name}]
		if live == nil {
			return true
		}
		digest, isLabelled := live.GetLabels()[v2.DigestLabel]
		return isLabelled && digest != record.AppliedDigest || live.GetGeneration() < record.Generation
	})
}
