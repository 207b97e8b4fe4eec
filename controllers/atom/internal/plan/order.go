package plan

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// Write is an apply or a delete of one child.
type Write struct {
	child.Ref
	// AfterOwning and AfterApplying name the children that must by then be the Atom's, or be as it asks.
	AfterOwning, AfterApplying []child.Ref
}

// IsDue reports whether the children are as the write needs them.
func (w Write) IsDue(children child.Set) bool {
	return !slices.ContainsFunc(w.AfterOwning, func(ref child.Ref) bool { return children.Owned(ref) == nil }) &&
		!slices.ContainsFunc(w.AfterApplying, func(ref child.Ref) bool { return children.Find(ref).State != child.UpToDate })
}

// applies puts the leading children, the copies of the config and a template to go back to before the workload.
func applies(atom *v2.Atom, children child.Set, leading []child.Ref) []Write {
	var first, rest []Write
	running := children.Find(workload.RefOf(atom))
	if running != nil {
		leading = append(newlyNeeded(*running, children), leading...)
	}
	for _, c := range children.Desired {
		write := Write{Ref: c.Ref()}
		switch {
		case c.State == child.UpToDate || c.Relation.IsTaken():
		case running == nil:
			rest = append(rest, afterOthers(c, children))
		case write.Ref == running.Ref():
			write.AfterApplying = leading
			rest = append(rest, write)
		case (slices.Contains(leading, write.Ref) || render.CopiedName(c.Object) != "") && !running.Relation.IsTaken(),
			c.Kind.Kind == render.RevisionKind && running.Relation.IsWritable():
			first = append(first, afterOthers(c, children))
		case c.Relation != child.Owned:
			// Until the workload is ours, the others would serve a stranger's pods, or none.
			write = afterOthers(c, children)
			write.AfterOwning = slices.Insert(write.AfterOwning, 0, running.Ref())
			rest = append(rest, write)
		default:
			rest = append(rest, afterOthers(c, children))
		}
	}
	return append(first, rest...)
}

// afterOthers has a child wait for those, other than the workload, that it would harm the app without.
func afterOthers(c child.Child, children child.Set) Write {
	write := Write{Ref: c.Ref()}
	if _, isCronJob := c.Object.(*batchv1.CronJob); isCronJob {
		write.AfterApplying = newlyNeeded(c, children)
	}
	if child.IsCanary(c.Object) && workload.Of(c.Object) != nil {
		write.AfterApplying = append(newlyNeeded(c, children), aheadOfCanary(children)...)
	}
	for _, other := range children.Desired {
		// What the plain name holds is lost with this write, unless a copy has it.
		if c.Kind == other.Kind && other.Relation == child.Absent && render.CopiedName(other.Object) == c.Object.GetName() {
			write.AfterOwning = append(write.AfterOwning, other.Ref())
		}
	}
	for _, backend := range render.Backends(c.Object) {
		switch service := serviceOf(backend); {
		case c.Relation != child.Owned || children.Owned(service) == nil:
			// It would publish a stranger's Service.
			write.AfterOwning = append(write.AfterOwning, service)
		case !hasPort(children.Owned(service), backend):
			write.AfterApplying = append(write.AfterApplying, service)
		}
	}
	return write
}

// aheadOfCanary names what must be written before a canary's pods: the record, their Services, and the budget that is not to count them.
func aheadOfCanary(children child.Set) (refs []child.Ref) {
	for _, c := range children.Desired {
		switch c.Object.(type) {
		case *appsv1.ControllerRevision, *corev1.Service:
			if child.IsForRollout(c.Object) {
				refs = append(refs, c.Ref())
			}
		case *policyv1.PodDisruptionBudget:
			refs = append(refs, c.Ref())
		}
	}
	return refs
}

// newlyNeeded names the Atom's account, claims and config that a child's pods are to use and do not yet.
func newlyNeeded(c child.Child, children child.Set) (needed []child.Ref) {
	var had sets.Set[child.Ref]
	if c.Relation.IsWritable() {
		had = needsOf(workload.PodOf(c.Live))
	}
	wanted := needsOf(workload.PodOf(c.Object)).Difference(had)
	for _, other := range children.Desired {
		if !wanted.Has(other.Ref()) {
			continue
		}
		needed = append(needed, other.Ref())
		// Were the plain name a stranger's, adopting it later would show that the pods need not have rolled.
		if plain := children.Find(child.Ref{Kind: other.Kind, Name: render.CopiedName(other.Object)}); plain != nil && plain.Relation != child.Owned {
			needed = append(needed, plain.Ref())
		}
	}
	return needed
}

func serviceOf(backend render.Backend) child.Ref {
	return child.Ref{Kind: render.KindNamed("Service"), Name: backend.Service}
}

func hasPort(live client.Object, backend render.Backend) bool {
	service, ok := live.(*corev1.Service)
	return ok && (len(service.Spec.Ports) == 0 || render.PortNumber(&service.Spec, &backend.Port) != 0)
}
