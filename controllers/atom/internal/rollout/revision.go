package rollout

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/history"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/ownership"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

// AppliedTemplate returns a live workload's template without the API server's defaults and others' additions.
func AppliedTemplate(running workload.Workload) (*corev1.PodTemplateSpec, error) {
	applied, err := ownership.Applied(running.Object())
	if err != nil {
		return nil, err
	}
	return workload.Of(applied).Template(), nil
}

// RevisionOf describes the Atom's live workload, given its AppliedTemplate and the state of its rollout.
func RevisionOf(atom *v2.Atom, live child.Objects, applied *corev1.PodTemplateSpec, state conditions.Condition) history.Revision {
	running := workload.Live(atom, live)
	revision := history.Revision{StartedAt: running.Object().GetCreationTimestamp(), Template: *applied.DeepCopy(), ConfigMaps: configOf(atom, live, &applied.Spec)}
	render.UsePlainNames(&revision.Template.Spec, live.Copies())
	if revision.StartedAt.Before(&atom.CreationTimestamp) {
		revision.StartedAt = atom.CreationTimestamp
	}
	// A StatefulSet names its revisions instead, which leaves zero.
	revision.Number, _ = strconv.ParseInt(running.Progress().Revision, 10, 32)

	switch {
	case workload.HasRolledOut(running):
		revision.Result = history.Succeeded
	case state.Type == conditions.Ready || state.Reason == v2.ReasonRollingOut || state.Reason == v2.ReasonPaused:
		revision.Result = history.RollingOut
	default:
		revision.Result, revision.Cause = history.Failed, conditions.Line(state.Reason+": "+state.Message, conditions.MaxCause)
	}
	return revision
}

// configOf returns what a pod reads of the Atom's ConfigMaps. One that the Atom merely could adopt is not among them.
func configOf(atom *v2.Atom, live child.Objects, pod *corev1.PodSpec) []v2.ConfigMap {
	byName := map[string]v2.ConfigMap{}
	for kind, name := range render.Needs(pod) {
		read := cmp.Or(live[child.Ref{Kind: kind, Name: render.OriginalName(atom, name)}], live[child.Ref{Kind: kind, Name: name}])
		if source, ok := read.(*corev1.ConfigMap); ok && child.RelationOf(atom, source) == child.Owned {
			name = cmp.Or(render.CopiedName(source), name)
			byName[name] = v2.ConfigMap{ChildMetadata: v2.ChildMetadata{Name: name}, Data: source.Data, BinaryData: source.BinaryData}
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b v2.ConfigMap) int { return cmp.Compare(a.Name, b.Name) })
}
