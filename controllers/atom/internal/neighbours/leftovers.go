package neighbours

import (
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// leftovers names the children of an earlier Atom that this one does not take back with the others.
// They are not pruned, since someone may have come to rely on them meanwhile.
func (f *Finder) leftovers(ctx context.Context, app App) (warnings []string) {
	if !slices.ContainsFunc(app.Children.Desired, func(c child.Child) bool { return c.Relation == child.Orphaned && !c.Kind.IsData }) {
		return nil
	}
	for _, kind := range render.Kinds {
		if kind.Kind == render.RevisionKind {
			continue
		}
		found := &metav1.PartialObjectMetadataList{}
		found.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
		for _, object := range listFrom(ctx, f.apiServer, app.Atom.Namespace, found, client.MatchingLabels{v2.NameLabel: render.Mark(app.Atom.Name)}).Items {
			ref := child.Ref{Kind: kind, Name: object.Name}
			isTakenUp := object.Annotations[v2.CopyOfAnnotation] != "" || child.IsCanary(&object)
			if app.Children.Find(ref) == nil && len(object.OwnerReferences) == 0 && !isTakenUp && child.WasChild(app.Atom, &object) {
				warnings = append(warnings, fmt.Sprintf("spec: %s is left from an earlier Atom of this name, and stays as it is; delete it, or ask for it", ref))
			}
		}
	}
	return warnings
}
