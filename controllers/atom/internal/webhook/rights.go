package webhook

import (
	"context"
	"fmt"
	"net/http"

	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/internal/access"
)

// right is one over a child that an Atom's author must hold, and why.
type right struct{ verb, why string }

// rightsFor lists the rights that the operator would otherwise lend out, also over objects that do not exist yet.
func rightsFor(atom, old *v2.Atom, c child.Child) (rights []right) {
	if c.Kind.Privileged && !equality.Semantic.DeepEqual(atom.Spec.Route, old.Spec.Route) {
		rights = append(rights, right{"create", fmt.Sprintf("%s: setting it needs the right to create %s", c.SpecPath, c)})
	}
	if child.MayAdopt(atom) && (!child.MayAdopt(old) || c.Relation != child.Owned) {
		why := fmt.Sprintf("%s: adopting needs the right to update and delete %s", field.NewPath("metadata", "annotations").Key(v2.AdoptAnnotation), c)
		rights = append(rights, right{"update", why}, right{"delete", why})
	}
	return rights
}

func (v *validator) checkAuthor(ctx context.Context, author authenticationv1.UserInfo, atom, old *v2.Atom, children []child.Child) admission.Response {
	for _, c := range children {
		for _, needed := range rightsFor(atom, old, c) {
			action := authorizationv1.ResourceAttributes{Verb: needed.verb, Group: c.Kind.Group, Resource: c.Kind.Resource, Namespace: atom.Namespace}
			if needed.verb != "create" {
				action.Name = c.Object.GetName()
			}
			allowed, err := access.Allowed(ctx, v.client, author, action)
			if err != nil {
				return admission.Errored(http.StatusInternalServerError, err)
			}
			if !allowed {
				return admission.Denied(fmt.Sprintf("%s, and %q may not %s it", needed.why, author.Username, needed.verb))
			}
		}
	}
	return admission.Allowed("")
}
