package plan

import (
	"cmp"
	"maps"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/status"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// followTemplate brings the CronJobs, the config and the account in line with the pods that run, which may not be the spec's.
func (r *release) followTemplate(observed Observed) {
	if r.wanted == nil {
		return
	}
	r.followWithCronJobs(observed.Atom)
	r.retain(observed)
	r.followWithConfig(observed.Atom)
}

// followWithCronJobs keeps them on the last good template until another has proved itself. None can in an app without pods.
func (r *release) followWithCronJobs(atom *v2.Atom) {
	template := r.wanted.Template()
	if running := r.pods.Running; r.LastGood != nil && r.Rollback == nil && running != nil && ptr.Deref(running.Replicas(), 1) > 0 {
		template = r.LastGood
	}
	for _, job := range render.ShortCronJobs(atom, r.wanted.Selector(), template) {
		r.desired[r.indexOf(child.RefOf(job))] = job
	}
}

// retain keeps the account and the config that the spec no longer describes, for as long as an earlier template can need them.
func (r *release) retain(observed Observed) {
	atom := observed.Atom
	var left []child.Ref
	for ref, object := range observed.Live {
		relation := child.RelationOf(atom, object)
		if ref.Kind.IsForPods && r.indexOf(ref) < 0 && (relation == child.Owned || relation == child.Orphaned && child.IsHistory(object)) {
			left = append(left, ref)
		}
	}
	if len(left) == 0 {
		return
	}
	slices.SortFunc(left, func(a, b child.Ref) int { return cmp.Compare(a.String(), b.String()) })
	// In a rollout there may be pods of any earlier template.
	keepsAll := r.pods.Running != nil && (!r.pods.IsWritten() || !workload.HasOnlyLatest(r.pods.Running))
	needed := r.earlierNeeds(observed)
	for _, ref := range left {
		plain := child.Ref{Kind: ref.Kind, Name: render.CopiedName(observed.Live[ref])}
		if keepsAll || needed.Has(ref) || needed.Has(plain) && ref.Name == render.OriginalName(atom, plain.Name) {
			// Ahead of the others, since a copy is written before its plain name.
			r.desired = slices.Insert(r.desired, 1, render.Retained(atom, observed.Live[ref]))
		}
	}
}

// earlierNeeds names what templates other than the spec's refer to: the last good one, and those of CronJobs and running Jobs.
func (r *release) earlierNeeds(observed Observed) sets.Set[child.Ref] {
	needed := sets.New[child.Ref]()
	if r.LastGood != nil {
		needed = needsOf(&r.LastGood.Spec)
	}
	for _, c := range r.desired {
		if live, ok := observed.Live[child.RefOf(c)].(*batchv1.CronJob); ok && live.Spec.JobTemplate.Labels[v2.NameLabel] != "" {
			maps.Copy(needed, needsOf(workload.PodOf(live)))
		}
	}
	for i := range observed.Jobs {
		if job := &observed.Jobs[i]; status.ResultOf(job) == v2.JobRunning {
			maps.Copy(needed, needsOf(&job.Spec.Template.Spec))
		}
	}
	if r.Rollback == nil {
		// What the spec's own template names and the Atom no longer has is another's to provide.
		return needed.Difference(needsOf(&r.pods.InSpec.Spec))
	}
	return needed
}

// followWithConfig gives each plain name the content that the workload is to read, or that earlier pods still read by that name.
func (r *release) followWithConfig(atom *v2.Atom) {
	used := needsOf(&r.wanted.Template().Spec)
	sources := map[string]*corev1.ConfigMap{}
	for _, c := range r.desired {
		source, _ := c.Object.(*corev1.ConfigMap)
		switch name := render.CopiedName(c.Object); {
		case name == "":
		case source.Name == render.OriginalName(atom, name):
			sources[name], r.leading = source, append(r.leading, child.RefOf(c))
		case used.Has(child.RefOf(c)):
			sources[name] = cmp.Or(sources[name], source)
		}
	}
	for _, c := range r.desired {
		if plain, ok := c.Object.(*corev1.ConfigMap); ok && sources[plain.Name] != nil {
			plain.Data, plain.BinaryData = sources[plain.Name].Data, sources[plain.Name].BinaryData
		}
	}
}

func (r *release) indexOf(ref child.Ref) int {
	return slices.IndexFunc(r.desired, func(c render.Child) bool { return child.RefOf(c) == ref })
}

func needsOf(pod *corev1.PodSpec) sets.Set[child.Ref] {
	needs := sets.New[child.Ref]()
	for kind, name := range render.Needs(pod) {
		needs.Insert(child.Ref{Kind: kind, Name: name})
	}
	return needs
}
