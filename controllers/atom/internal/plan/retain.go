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
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// retain keeps the account and the config that the spec no longer describes, for as long as a pod can need them.
func (r *release) retain(observed Observed) {
	left := r.leftovers(observed)
	if len(left) == 0 {
		return
	}
	inSpec := sets.New[child.Ref]()
	if r.wanted != nil {
		inSpec = needsOf(&r.pods.InSpec.Spec)
	}
	earlier, named := r.earlierNeeds(observed), r.namedByTemplates(observed).Union(inSpec)
	for _, ref := range left {
		isNeeded := r.isRollingOut() || named.Has(ref) || earlier.Has(ref)
		switch plain := (child.Ref{Kind: ref.Kind, Name: render.CopiedName(observed.Live[ref])}); {
		case plain.Name == "":
			isNeeded = isNeeded || r.hasUnseenUsers(observed)
		case ref.Name == render.OriginalName(observed.Atom, plain.Name):
			// Once the spec has given a ConfigMap up, its content is no longer the Atom's to hold.
			isNeeded = (isNeeded || earlier.Has(plain)) && (r.runsEarlier() || !inSpec.Has(plain))
		}
		if isNeeded {
			r.desired = append(r.desired, render.Retained(observed.Atom, observed.Live[ref]))
		}
	}
}

// namedByTemplates is what the desired children refer to, and the CronJobs until they are written.
func (r *release) namedByTemplates(observed Observed) sets.Set[child.Ref] {
	named := sets.New[child.Ref]()
	for _, c := range r.desired {
		maps.Copy(named, needsOf(workload.PodOf(c.Object)))
		if cronJob, ok := observed.Live[child.RefOf(c)].(*batchv1.CronJob); ok {
			maps.Copy(named, needsOf(workload.PodOf(cronJob)))
		}
	}
	return named
}

// hasUnseenUsers reports whether pods run whose template is not known: those that are stopping,
// and those of a CronJob in the long form, whose Jobs are not watched.
func (r *release) hasUnseenUsers(observed Observed) bool {
	for _, asked := range observed.Atom.Spec.CronJobs {
		live, ok := observed.Live.Writable(observed.Atom)(render.CronJobKind, asked.Name).(*batchv1.CronJob)
		if ok && asked.Spec != nil && len(live.Status.Active) > 0 {
			return true
		}
	}
	return r.wanted != nil && slices.ContainsFunc(observed.Pods(), func(pod *podcache.Pod) bool {
		return pod.Terminating && !pod.Finished && pod.Controller().Workload() == r.wanted.Name()
	})
}

// restoreCopies makes a deleted copy that an earlier template needs again, if the plain name has its content, as it does while that template runs.
func (r *release) restoreCopies(observed Observed) {
	if !r.runsEarlier() {
		return
	}
	needed := needsOf(&r.wanted.Template().Spec)
	for _, asked := range observed.Atom.Spec.ConfigMaps {
		plain, ok := observed.Live.Writable(observed.Atom)(render.ConfigMapKind, asked.Name).(*corev1.ConfigMap)
		if !ok {
			continue
		}
		isOriginal := r.Rollback != nil && needed.Has(child.Ref{Kind: render.KindNamed(render.ConfigMapKind), Name: plain.Name})
		copied := render.CopyOf(observed.Atom, plain, isOriginal)
		if (isOriginal || needed.Has(child.RefOf(copied))) && r.indexOf(child.RefOf(copied)) < 0 {
			r.desired = append(r.desired, copied)
		}
	}
}

func (r *release) leftovers(observed Observed) (left []child.Ref) {
	for ref, object := range observed.Live {
		if ref.Kind.IsForPods && r.indexOf(ref) < 0 && child.MayPrune(observed.Atom, ref.Kind, object) {
			left = append(left, ref)
		}
	}
	slices.SortFunc(left, func(a, b child.Ref) int { return cmp.Compare(a.String(), b.String()) })
	return left
}

// earlierNeeds names what the workload's earlier templates refer to: the last good one, a canary's, and those of running Jobs.
func (r *release) earlierNeeds(observed Observed) sets.Set[child.Ref] {
	needed := sets.New[child.Ref]()
	if r.wanted == nil {
		return needed
	}
	if r.LastGood != nil {
		needed = needsOf(&r.LastGood.Spec)
	}
	if canary := observed.CanaryDeployment(); canary != nil {
		maps.Copy(needed, needsOf(&canary.Template().Spec))
	}
	for i := range observed.Jobs {
		if job := &observed.Jobs[i]; workload.ResultOf(job) == v2.JobRunning {
			maps.Copy(needed, needsOf(&job.Spec.Template.Spec))
		}
	}
	return needed
}
