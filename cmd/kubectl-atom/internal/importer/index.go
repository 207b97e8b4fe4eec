package importer

import (
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// index answers who uses what without a search of the whole input.
type index struct {
	objects map[ref]*object
	// users has all that run pods, by the account, config and claims that those need. Servers has only those that keep running.
	users, servers map[ref][]*object
	// byLabel and byImage have the servers, with the label or the image in place of a name.
	byLabel, byImage map[ref][]*object
	// selections remembers the answers of selectedBy.
	selections map[ref][]*object
	// scalers has the object that scales a workload.
	scalers map[ref]*object
	// claimTemplates has each StatefulSet by the start of its claims' names.
	claimTemplates map[ref]*object
}

func newIndex(objects []*object) *index {
	x := &index{
		objects: map[ref]*object{}, users: map[ref][]*object{}, servers: map[ref][]*object{}, byLabel: map[ref][]*object{},
		byImage: map[ref][]*object{}, selections: map[ref][]*object{}, scalers: map[ref]*object{}, claimTemplates: map[ref]*object{},
	}
	for _, o := range objects {
		x.objects[o.ref], x.scalers[o.scales] = o, o
		if set, ok := o.typed.(*appsv1.StatefulSet); ok {
			for _, claim := range set.Spec.VolumeClaimTemplates {
				x.claimTemplates[ref{o.namespace, render.ClaimKind, claim.Name + "-" + o.Name + "-"}] = o
			}
		}
		if !hasListedOwner(o) {
			x.addPods(o)
		}
	}
	return x
}

// hasListedOwner is true of a ReplicaSet, a Job or a pod whose owner's template stands for it.
func hasListedOwner(o *object) bool {
	kind, _, _ := strings.Cut(o.owner, "/")
	return slices.Contains([]string{render.DeploymentKind, render.StatefulSetKind, render.CronJobKind, "DaemonSet", "ReplicaSet", "Job"}, kind)
}

func (x *index) addPods(o *object) {
	add := func(to map[ref][]*object, key ref) {
		if known := to[key]; len(known) == 0 || known[len(known)-1] != o {
			to[key] = append(known, o)
		}
	}
	for _, need := range needsOf(o) {
		if add(x.users, need); isServer(o) {
			add(x.servers, need)
		}
	}
	if !isServer(o) {
		return
	}
	for key, value := range o.pods[0].Labels {
		add(x.byLabel, ref{o.namespace, key, value})
	}
	add(x.byImage, imageOf(o))
}

// isServer is false of what runs to an end. A chart often gives its Jobs and tests the labels of the app.
func isServer(o *object) bool {
	return len(o.pods) > 0 && o.Kind != render.CronJobKind && o.Kind != "Job" && !isHook(o)
}

func needsOf(o *object) (needs []ref) {
	for _, template := range o.pods {
		for kind, name := range render.Needs(&template.Spec) {
			needs = append(needs, ref{o.namespace, kind.Kind, name})
		}
	}
	return needs
}

// imageOf has the account too, since an Atom has only one.
func imageOf(o *object) ref {
	pod := &o.pods[0].Spec
	return ref{o.namespace, pod.ServiceAccountName, pod.Containers[0].Image}
}

// selectedBy returns the servers whose pods have the labels. It returns none for no labels.
func (x *index) selectedBy(namespace string, selector labels.Set) []*object {
	key := ref{namespace, "", selector.String()}
	if selected, isKnown := x.selections[key]; isKnown {
		return selected
	}
	var fewest []*object
	isFirst := true
	for name, value := range selector {
		if with := x.byLabel[ref{namespace, name, value}]; isFirst || len(with) < len(fewest) {
			fewest, isFirst = with, false
		}
	}
	matches := selector.AsSelectorPreValidated()
	x.selections[key] = slices.DeleteFunc(slices.Clone(fewest), func(o *object) bool { return !matches.Matches(labels.Set(o.pods[0].Labels)) })
	return x.selections[key]
}

// makerOf returns the StatefulSet that makes a claim from a template, or nil.
func (x *index) makerOf(claim ref) *object {
	prefix := claim
	if prefix.name = strings.TrimRight(claim.name, "0123456789"); prefix == claim {
		return nil
	}
	return x.claimTemplates[prefix]
}
