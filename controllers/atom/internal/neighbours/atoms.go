package neighbours

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/conversion"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/validation"
)

// maxAtoms is how many other Atoms are looked for.
const maxAtoms = 40

func (f *Finder) otherAtoms(ctx context.Context, app App) (warnings []string) {
	for _, name := range rivalsOf(app) {
		other, err := conversion.ReadAtom(ctx, f.apiServer, client.ObjectKey{Namespace: app.Atom.Namespace, Name: name})
		if err != nil {
			continue
		}
		for _, theirs := range validation.ValidChildren(other) {
			if i := slices.IndexFunc(app.Exposed, func(c child.Child) bool { return c.Ref() == child.RefOf(theirs) }); i >= 0 {
				warnings = append(warnings, fmt.Sprintf("%s: Atom %s asks for %s too, and only one of them can have it",
					app.Exposed[i].AtomPath("metadata.name"), name, theirs))
			}
		}
	}
	return warnings
}

// rivalsOf returns the names of the Atoms that could derive the name of one of the app's Services: an Atom's name,
// perhaps with a hyphen and more. A name that another Atom was given outright shows only once its object exists.
func rivalsOf(app App) []string {
	names := sets.New[string]()
	for _, c := range app.Exposed {
		if service, isService := c.Object.(*corev1.Service); isService {
			for i, char := range service.Name + "-" {
				if char == '-' {
					names.Insert(service.Name[:i])
				}
			}
		}
	}
	sorted := sets.List(names.Delete(app.Atom.Name))
	return sorted[:min(len(sorted), maxAtoms)]
}
