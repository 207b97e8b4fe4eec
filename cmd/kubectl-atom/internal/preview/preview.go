// Package preview puts the changes to an Atom's children into words and a unified diff. It does no I/O.
package preview

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/pmezard/go-difflib/difflib"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/clean"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/manifest"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// Preview is what an apply would do.
type Preview struct {
	// Diff is empty if no child would change.
	Diff string
	// Pods says whether they would restart.
	Pods string
}

// Of leaves out defaults, and what the operator writes only for itself.
func Of(changes []inspect.Change) (Preview, error) {
	preview := Preview{Pods: "no pod would restart"}
	for _, change := range changes {
		before, errBefore := bare(change.Before)
		after, errAfter := bare(change.After)
		if err := cmp.Or(errBefore, errAfter); err != nil {
			return Preview{}, err
		}
		if before != nil && after != nil {
			carryOver(change.Live, before, after)
			preview.Pods = cmp.Or(restartOf(change.Live, before, after), preview.Pods)
		}
		text, err := unified(before, after)
		if err != nil {
			return Preview{}, err
		}
		preview.Diff += text
	}
	return preview, nil
}

// bare keeps of the operator's marks only whose the child is, so that an adoption shows.
func bare(child client.Object) (client.Object, error) {
	if child == nil {
		return nil, nil
	}
	cleaned, err := clean.Object(child)
	if err != nil {
		return nil, err
	}
	if name := child.GetLabels()[v2.NameLabel]; name != "" {
		cleaned.SetLabels(labels.Merge(cleaned.GetLabels(), labels.Set{v2.NameLabel: name}))
	}
	if deadline := child.GetAnnotations()[v2.DeadlineAnnotation]; deadline != "" {
		cleaned.SetAnnotations(labels.Merge(cleaned.GetAnnotations(), labels.Set{v2.DeadlineAnnotation: deadline}))
	}
	if owner := metav1.GetControllerOf(child); owner != nil {
		// A new Atom has another UID at each dry run.
		cleaned.SetOwnerReferences([]metav1.OwnerReference{{APIVersion: owner.APIVersion, Kind: owner.Kind, Name: owner.Name, UID: "..."}})
	}
	if template := inspect.TemplateOf(cleaned); template != nil {
		delete(template.Annotations, v2.ReloadedAnnotation)
	}
	return cleaned, nil
}

// carryOver leaves in place what an apply would, although the Atom does not say it.
func carryOver(live, before, after client.Object) {
	if before.GetLabels()[v2.NameLabel] == "" {
		after.SetLabels(labels.Merge(untracked(before.GetLabels()), after.GetLabels()))
		after.SetAnnotations(labels.Merge(untracked(before.GetAnnotations()), after.GetAnnotations()))
	}
	if claim, ok := after.(*corev1.PersistentVolumeClaim); ok {
		was, _ := before.(*corev1.PersistentVolumeClaim)
		claim.Spec.VolumeName = cmp.Or(claim.Spec.VolumeName, was.Spec.VolumeName)
		claim.Spec.StorageClassName = cmp.Or(claim.Spec.StorageClassName, was.Spec.StorageClassName)
	}
	replicas := inspect.ReplicasOf(after)
	if replicas == nil {
		return
	}
	present := *inspect.ReplicasOf(live)
	*inspect.ReplicasOf(before), *replicas = present, cmp.Or(*replicas, present)
	// A restart stays if it is not the Atom's to take back, and repeating it changes nothing.
	was, is := inspect.TemplateOf(before), inspect.TemplateOf(after)
	restarted := inspect.TemplateOf(live).Annotations[render.RestartedAt]
	if restarted != "" && is.Annotations[render.RestartedAt] == restarted || is.Annotations[render.RestartedAt] == "" && before.GetLabels()[v2.NameLabel] == "" {
		delete(was.Annotations, render.RestartedAt)
		delete(is.Annotations, render.RestartedAt)
	}
}

func untracked(keys map[string]string) map[string]string {
	keys = maps.Clone(keys)
	maps.DeleteFunc(keys, func(key, _ string) bool { return render.IsTrackingKey(key) })
	return keys
}

// restartOf says nothing unless the child is a workload whose pods the change bears on.
func restartOf(live, before, after client.Object) string {
	hasPods := func(object client.Object) bool {
		replicas := inspect.ReplicasOf(object)
		return replicas != nil && ptr.Deref(*replicas, 1) > 0
	}
	if !hasPods(live) || !hasPods(after) || equality.Semantic.DeepEqual(inspect.TemplateOf(before), inspect.TemplateOf(after)) {
		return ""
	}
	changes := "the pod template of " + manifest.NameOf(after) + " changes"
	if deployment, ok := after.(*appsv1.Deployment); ok && deployment.Spec.Paused {
		return "pods would restart once the Deployment's rollout is resumed, since " + changes
	}
	if set, ok := after.(*appsv1.StatefulSet); ok && set.Spec.UpdateStrategy.Type == appsv1.OnDeleteStatefulSetStrategyType {
		return "no pod would restart until it is deleted, although " + changes
	}
	return "pods would restart, since " + changes
}

func unified(before, after client.Object) (string, error) {
	from, errFrom := linesOf(before)
	to, errTo := linesOf(after)
	if err := cmp.Or(errFrom, errTo); err != nil {
		return "", err
	}
	name := manifest.NameOf(cmp.Or(after, before))
	return difflib.GetUnifiedDiffString(difflib.UnifiedDiff{A: from, B: to, FromFile: "live/" + name, ToFile: "merged/" + name, Context: 3})
}

func linesOf(object client.Object) ([]string, error) {
	if object == nil {
		return nil, nil
	}
	text, err := manifest.Marshal(object)
	return slices.Collect(strings.Lines(string(text))), err
}
