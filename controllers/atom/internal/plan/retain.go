package plan

import (
	"cmp"
	"maps"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/status"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// retain keeps the account and the config that the spec no longer describes, for as long as a pod can need them.
func (r *release) retain(observed Observed) {
	left := r.leftovers(observed)
	if len(left) == 0 {
		return
	}
	earlier, named, isJobActive := r.earlierNeeds(observed), sets.New[child.Ref](), false
	for _, c := range r.desired {
		live := observed.Live[child.RefOf(c)]
		maps.Copy(named, needsOf(workload.PodOf(c.Object)))
		if cronJob, ok := live.(*batchv1.CronJob); ok {
			maps.Copy(named, needsOf(workload.PodOf(cronJob)))
			// The Jobs of a whole spec are not watched, and name no copy.
			isJobActive = isJobActive || len(cronJob.Status.Active) > 0
		}
	}
	for _, ref := range left {
		plain := child.Ref{Kind: ref.Kind, Name: render.CopiedName(observed.Live[ref])}
		isNeeded := named.Has(ref) || earlier.Has(ref) || plain.Name == "" && isJobActive
		if ref.Name == render.OriginalName(observed.Atom, plain.Name) {
			// Once the spec has given a ConfigMap up, its content is no longer the Atom's to hold.
			isNeeded = earlier.Has(plain) && (r.Rollback != nil || !needsOf(&r.pods.InSpec.Spec).Has(plain))
		}
		if isNeeded || r.isRollingOut() {
			r.desired = append(r.desired, render.Retained(observed.Atom, observed.Live[ref]))
		}
	}
}

// restoreCopies makes a deleted copy that the last good template needs again, if the plain name has its content, as after a rollback.
func (r *release) restoreCopies(observed Observed) {
	if r.Rollback == nil {
		return
	}
	needed := needsOf(&r.LastGood.Spec)
	for _, c := range r.desired {
		if plain, ok := observed.Live[child.RefOf(c)].(*corev1.ConfigMap); ok {
			if copied := render.CopyOf(observed.Atom, plain); needed.Has(child.RefOf(copied)) && r.indexOf(child.RefOf(copied)) < 0 {
				r.desired = append(r.desired, copied)
			}
		}
	}
}

func (r *release) leftovers(observed Observed) (left []child.Ref) {
	for ref, object := range observed.Live {
		relation := child.RelationOf(observed.Atom, object)
		if ref.Kind.IsForPods && r.indexOf(ref) < 0 && (relation == child.Owned || relation == child.Orphaned && child.IsHistory(object)) {
			left = append(left, ref)
		}
	}
	slices.SortFunc(left, func(a, b child.Ref) int { return cmp.Compare(a.String(), b.String()) })
	return left
}

// earlierNeeds names what the workload's earlier templates refer to: the last good one, and those of running Jobs.
func (r *release) earlierNeeds(observed Observed) sets.Set[child.Ref] {
	needed := sets.New[child.Ref]()
	if r.wanted == nil {
		return needed
	}
	if r.LastGood != nil {
		needed = needsOf(&r.LastGood.Spec)
	}
	for i := range observed.Jobs {
		if job := &observed.Jobs[i]; status.ResultOf(job) == v2.JobRunning {
			maps.Copy(needed, needsOf(&job.Spec.Template.Spec))
		}
	}
	return needed
}
