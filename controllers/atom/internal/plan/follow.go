package plan

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// followTemplate brings the CronJobs, the config and the account in line with the pods that run, which may not be the spec's.
func (r *release) followTemplate(observed Observed) {
	if r.wanted != nil {
		r.followWithCronJobs(observed.Atom)
	}
	r.retain(observed)
	if r.wanted != nil {
		r.restoreCopies(observed)
		r.followWithConfig(observed)
	}
}

// isRollingOut is true while there may be pods of any earlier template.
func (r *release) isRollingOut() bool {
	return r.pods.Running != nil && (!r.pods.IsWritten() || !workload.HasOnlyLatest(r.pods.Running))
}

// followWithCronJobs keeps them on the last good template until another has proved itself. None can in an app without pods.
func (r *release) followWithCronJobs(atom *v2.Atom) {
	template := r.wanted.Template()
	if running := r.pods.Running; r.LastGood != nil && r.Rollback == nil && running != nil && ptr.Deref(running.Replicas(), 1) > 0 {
		template = r.LastGood
	}
	for _, job := range render.ShortCronJobs(atom, r.wanted.Selector(), template) {
		r.desired[r.indexOf(child.RefOf(job))], r.followers = job, append(r.followers, child.RefOf(job))
	}
}

// followWithConfig gives each plain name the content that the workload is to read, or that earlier pods still read by that name.
func (r *release) followWithConfig(observed Observed) {
	atom, used := observed.Atom, needsOf(&r.wanted.Template().Spec)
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
			live, _ := observed.Live[child.RefOf(c)].(*corev1.ConfigMap)
			r.mirror(plain, sources[plain.Name], live)
		}
	}
}

// mirror lets a ConfigMap become immutable only with the content that it is to keep. Live may be nil.
func (r *release) mirror(plain, source, live *corev1.ConfigMap) {
	isBorrowed := !maps.Equal(plain.Data, source.Data) || !maps.EqualFunc(plain.BinaryData, source.BinaryData, bytes.Equal)
	plain.Data, plain.BinaryData = source.Data, source.BinaryData
	isFixed := live != nil && ptr.Deref(live.Immutable, false)
	if ptr.Deref(plain.Immutable, false) && !isFixed && (isBorrowed || live != nil && r.isRollingOut()) {
		plain.Immutable = nil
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
