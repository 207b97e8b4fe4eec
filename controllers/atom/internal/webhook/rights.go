package webhook

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/diff"
	"github.com/atom-operator/atom-operator/controllers/internal/access"
)

// right is one over a child that an Atom's author must hold, and why.
type right struct {
	verb string
	over child.Ref
	why  string
}

// rights lists those that the operator would otherwise lend out, also over objects that do not exist yet.
func (e edit) rights() (rights []right, err error) {
	for _, c := range e.children.Desired {
		why, err := e.whyCreate(c)
		if err != nil {
			return nil, err
		}
		if why != "" {
			rights = append(rights, right{"create", c.Ref(), why})
		}
		if why := e.whyTakeOver(c); why != "" {
			rights = append(rights, right{"update", c.Ref(), why}, right{"delete", c.Ref(), why})
		}
	}
	return rights, nil
}

// whyCreate goes by the child as it is rendered, which more of the Atom shapes than its own field.
func (e edit) whyCreate(c child.Child) (string, error) {
	if !c.Kind.Privileged {
		return "", nil
	}
	before, wasAsked := e.before[c.Ref()]
	if !wasAsked {
		return fmt.Sprintf("%s: setting it needs the right to create %s", c.SpecPath, c), nil
	}
	changes, err := diff.Between(withoutMarks(before.Object), withoutMarks(c.Object))
	if err != nil || len(changes) == 0 {
		return "", err
	}
	return fmt.Sprintf("%s: this edit changes %s of %s, which needs the right to create it", c.SpecPath, changes[0].Path, c), nil
}

// withoutMarks leaves out the labels that the operator keeps for itself.
func withoutMarks(object client.Object) client.Object {
	object = child.Clone(object)
	delete(object.GetLabels(), v2.DigestLabel)
	delete(object.GetLabels(), v2.OwnerLabel)
	return object
}

func (e edit) whyTakeOver(c child.Child) string {
	switch {
	case child.MayAdopt(e.atom) && (!child.MayAdopt(e.old) || c.Relation != child.Owned):
		return fmt.Sprintf("%s: adopting needs the right to update and delete %s", field.NewPath("metadata", "annotations").Key(v2.AdoptAnnotation), c)
	case c.Relation == child.Orphaned && !child.WasChild(e.atom, c.Live):
		return fmt.Sprintf("%s: %s has the label %s but was not written by the operator, so taking it over needs the right to update and delete it",
			c.AtomPath("metadata.name"), c, v2.NameLabel)
	default:
		return ""
	}
}

func (v *validator) checkAuthor(ctx context.Context, author authenticationv1.UserInfo, e edit) admission.Response {
	rights, err := e.rights()
	if err != nil {
		return retryable(err)
	}
	// Children of one kind follow each other, and any number of them need one right to create.
	rights = slices.CompactFunc(rights, func(a, b right) bool { return a.verb == "create" && b.verb == "create" && a.over.Kind == b.over.Kind })
	allowed := make([]bool, len(rights))
	var group errgroup.Group
	for i, needed := range rights {
		action := authorizationv1.ResourceAttributes{Verb: needed.verb, Group: needed.over.Kind.Group, Resource: needed.over.Kind.Resource, Namespace: e.atom.Namespace}
		if needed.verb != "create" {
			action.Name = needed.over.Name
		}
		group.Go(func() (err error) {
			allowed[i], err = access.Allowed(ctx, v.client, author, action)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return retryable(err)
	}
	if i := slices.Index(allowed, false); i >= 0 {
		return admission.Denied(fmt.Sprintf("%s, and %q may not %s it", rights[i].why, author.Username, rights[i].verb))
	}
	return admission.Allowed("")
}
