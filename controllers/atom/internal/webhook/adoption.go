package webhook

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/diff"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/fieldset"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/ownership"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// maxFieldList keeps a warning within the 256 characters to which the API server may cut it.
const maxFieldList = 170

// adoptionWarnings says what taking objects over does to them: first whether pods restart, then what goes, then what changes.
func adoptionWarnings(atom *v2.Atom, trials []trial) []string {
	var restarts, removals, overwrites []string
	for _, t := range trials {
		if t.Result == nil || !isTakenOver(t.child) {
			continue
		}
		adopting := fmt.Sprintf("%s: adopting %s", t.child.SpecPath, t.child)
		changes, err := adoptionChanges(t)
		if err != nil {
			removals = append(removals, fmt.Sprintf("%s may remove fields: %v", adopting, err))
		}
		inTemplate := slices.IndexFunc(changes, func(change diff.Change) bool { return strings.HasPrefix(change.Path, "spec.template.") })
		if running := workload.Of(t.child.Live); running != nil && inTemplate >= 0 && ptr.Deref(running.Replicas(), 1) > 0 {
			restarts = append(restarts, fmt.Sprintf("%s restarts its pods, since the template differs in %s", adopting, changes[inTemplate].Path))
			if rollout.IsGated(atom) && t.child.Relation == child.Adoptable {
				restarts = append(restarts, "spec.rollout: an adoption has no Job before it and no canary; adopt the app as it runs, and change it afterwards")
			}
		}
		if was, is := workload.PodOf(t.child.Live).ServiceAccountName, workload.PodOf(t.child.Object).ServiceAccountName; was == "" && is != "" {
			overwrites = append(overwrites, fmt.Sprintf("%s runs its pods under ServiceAccount %s, in place of the default one", adopting, is))
		}
		removals = append(removals, listFields(adopting+" removes ", changes, diff.Removed)...)
		overwrites = append(overwrites, listFields(adopting+" changes ", changes, diff.Changed)...)
	}
	return slices.Concat(restarts, removals, overwrites)
}

// adoptionChanges foresees child.Apply. The dry run replaced the whole spec, whereas an apply leaves what others still own.
func adoptionChanges(t trial) ([]diff.Change, error) {
	c := t.child
	ledger, err := ownership.Read(c.Live.GetManagedFields(), c.Kind.GroupVersion().String())
	if err != nil {
		return nil, err
	}
	ours, _ := ownership.Ours(c.Live.GetManagedFields())
	owned, err := fieldset.Of(ours)
	if err != nil {
		return nil, err
	}
	owned = owned.Union(ledger.Others())
	tracking := fieldpath.NewSet()
	if c.ReplacesApplier {
		ledger.Succeed()
		for section, keys := range map[string]map[string]string{"labels": c.Live.GetLabels(), "annotations": c.Live.GetAnnotations()} {
			for key := range keys {
				if render.IsTrackingKey(key) {
					tracking.Insert(fieldpath.MakePathOrDie("metadata", section, key))
				}
			}
		}
	}
	ledger.Unshare()
	kept := ledger.Others().Difference(tracking)
	kept.Insert(fieldpath.MakePathOrDie("spec", "replicas"))

	replaced := child.Clone(t.Result)
	replaced.SetAnnotations(c.Object.GetAnnotations())
	changes, err := diff.OfApply(c.Live, replaced, c.Object, kept)
	return slices.DeleteFunc(changes, func(change diff.Change) bool {
		return strings.Contains(change.Path, "["+v2.KeyPrefix) || strings.Contains(change.Path, corev1.LastAppliedConfigAnnotation) ||
			change.Type == diff.Removed && isUnowned(change.Path, owned)
	}), err
}

// isUnowned finds a field of the spec that admission added, such as an Ingress's default class. No apply removes it.
func isUnowned(path string, owned *fieldpath.Set) bool {
	name, isInSpec := strings.CutPrefix(path, "spec.")
	spec, element := owned.WithPrefix(fieldpath.FieldNameElement("spec")), fieldpath.FieldNameElement(name)
	return isInSpec && !strings.ContainsAny(name, ".[") && !spec.Empty() && !spec.Members.Has(element) && spec.WithPrefix(element).Empty()
}

// listFields puts the paths of the changes of one type on as few lines as they fit.
func listFields(prefix string, changes []diff.Change, ofType diff.Type) (lines []string) {
	for _, change := range changes {
		switch last := len(lines) - 1; {
		case change.Type != ofType:
		case last >= 0 && len(lines[last])-len(prefix)+len(change.Path) < maxFieldList:
			lines[last] += ", " + change.Path
		default:
			lines = append(lines, prefix+change.Path)
		}
	}
	return lines
}
