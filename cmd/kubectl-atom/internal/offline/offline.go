// Package offline renders an Atom with no cluster to look at.
package offline

import (
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// Children returns those that the operator would make in an empty namespace or, for an Atom that asks to adopt,
// over the same app already running. They have no owner, since that needs the Atom's UID.
func Children(atom *v2.Atom) (objects []client.Object) {
	children := render.Children(atom, nil)
	adopts := atom.Annotations[v2.AdoptAnnotation] == "true"
	if adopts {
		children = render.ChildrenGiven(atom, beforeAdoption(children))
	}
	for _, child := range children {
		if adopts && render.CopiedName(child.Object) != "" {
			continue
		}
		child.Object.SetOwnerReferences(nil)
		delete(child.Object.GetLabels(), v2.OwnerLabel)
		objects = append(objects, child.Object)
	}
	return objects
}

// beforeAdoption turns the children into the app as it would run without an Atom, whose pods read no copies.
func beforeAdoption(children []render.Child) render.Live {
	running, copies := map[string]client.Object{}, map[string]string{}
	for _, child := range children {
		if name := render.CopiedName(child.Object); name != "" {
			copies[child.Object.GetName()] = name
		} else {
			running[child.String()] = child.Object
		}
	}
	for _, object := range running {
		if template := inspect.TemplateOf(object); template != nil {
			render.UsePlainNames(&template.Spec, copies)
		}
	}
	return func(kind, name string) client.Object { return running[kind+" "+name] }
}
