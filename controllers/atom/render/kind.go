package render

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// Kind is a kind of object that Atoms own. To add one, describe it in a file of
// its own, with its RBAC, and list it in Kinds.
type Kind struct {
	schema.GroupVersionKind
	Resource    string
	AddToScheme func(*runtime.Scheme) error
	New         func() client.Object
	NewList     func() client.ObjectList

	// Addon names what a cluster must have installed to serve the kind, if anything.
	Addon string
	// Privileged is true if an Atom's author must have the right to create the kind.
	Privileged bool
	// Post, if set, names a role that children take over from each other, such as
	// being the route. The old one stays until the new one is written.
	Post string
	// IsData is true if the kind holds the app's data. Such a child is never deleted, and has no owner reference.
	IsData bool
	// IsForPods is true if pods need the kind to start, so that one that is no longer asked for stays until they have gone.
	IsForPods bool
	// Content names the fields that say what the object is, if that is not its spec.
	Content []string

	// render returns the children of this kind. It is nil for the workloads,
	// and for a kind that does not follow from the spec.
	render func(atom *v2.Atom, with inputs) []Child
}

// Kinds lists every kind of child, in the order in which they are written unless one needs another.
var Kinds = []*Kind{
	deploymentKind, statefulSetKind, accountKind, configMapKind, claimKind, serviceKind,
	autoscalerKind, budgetKind, ingressKind, httpRouteKind, cronJobKind, monitorKind, revisionKind,
}

// KindNamed returns nil for a kind that this release does not know.
func KindNamed(name string) *Kind {
	for _, kind := range Kinds {
		if kind.Kind == name {
			return kind
		}
	}
	return nil
}

// AddToScheme registers every kind of child.
func AddToScheme(scheme *runtime.Scheme) error {
	for _, kind := range Kinds {
		if err := kind.AddToScheme(scheme); err != nil {
			return err
		}
	}
	return nil
}
