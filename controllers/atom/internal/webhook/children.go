package webhook

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	authenticationv1 "k8s.io/api/authentication/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/status"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// handleChildren lets the API server judge the children, rather than copy its rules.
func (v *validator) handleChildren(ctx context.Context, author authenticationv1.UserInfo, atom, old *v2.Atom) admission.Response {
	live, err := v.readChildren(ctx, atom)
	// An operator on namespaced Roles cannot look there. Nor will it act there,
	// but it may be told to later, so it still checks the author.
	outOfReach := apierrors.IsForbidden(err) && !v.Scope.Has(atom.Namespace)
	if err != nil && !outOfReach {
		return admission.Errored(http.StatusInternalServerError, err)
	}
	children, err := child.NewSet(atom, workload.Render(atom, live), live)
	if err != nil {
		return admission.Errored(http.StatusInternalServerError, err)
	}
	if response := v.checkAuthor(ctx, author, atom, old, children.Desired); !response.Allowed || outOfReach {
		return response
	}
	return v.tryChildren(ctx, atom, changedChildren(atom, old, children.Desired, live))
}

func (v *validator) readChildren(ctx context.Context, atom *v2.Atom) (child.Objects, error) {
	live := child.Objects{}
	for _, desired := range workload.Render(atom, nil) {
		ref := child.RefOf(desired)
		object, err := child.Read(ctx, v.client, atom.Namespace, ref)
		if err != nil {
			return nil, err
		}
		if object != nil {
			live[ref] = object
		}
	}
	return live, nil
}

// changedChildren leaves out those that the old Atom asked for in the same form,
// so that a child the server has come to refuse does not block other edits.
func changedChildren(atom, old *v2.Atom, children []child.Child, live child.Objects) (changed []child.Child) {
	if old.UID == "" || child.MayAdopt(atom) && !child.MayAdopt(old) {
		return children
	}
	before := workload.Render(old, live)
	for _, c := range children {
		i := slices.IndexFunc(before, func(b render.Child) bool { return child.RefOf(b) == c.Ref() })
		if i >= 0 && equality.Semantic.DeepEqual(before[i].AsWritten, c.AsWritten) {
			continue
		}
		if i >= 0 && !equality.Semantic.DeepEqual(before[i].AsWritten, before[i].Object) {
			// Leftovers that were accepted once do not block later edits.
			c.AsWritten = c.Object
		}
		changed = append(changed, c)
	}
	return changed
}

func (v *validator) tryChildren(ctx context.Context, atom *v2.Atom, children []child.Child) admission.Response {
	var warnings []string
	var causes []metav1.StatusCause
	for _, c := range children {
		childWarnings, err := v.tryChild(ctx, atom, c)
		if err != nil && !child.IsRefusal(err) {
			return admission.Errored(http.StatusInternalServerError, fmt.Errorf("checking %s: %w", c, err))
		}
		if err != nil {
			causes = append(causes, child.Causes(c.Child, err)...)
		}
		warnings = append(warnings, childWarnings...)
	}
	if len(causes) > 0 {
		result := apierrors.NewInvalid(child.AtomKind, atom.Name, nil).ErrStatus
		result.Details.Causes = causes
		result.Message = fmt.Sprintf("%s %q is invalid: %s", child.AtomKind, atom.Name, child.DescribeCauses(causes))
		return refuse(result).WithWarnings(warnings...)
	}
	return admission.Allowed("").WithWarnings(warnings...)
}

func (v *validator) tryChild(ctx context.Context, atom *v2.Atom, c child.Child) ([]string, error) {
	warnings, err := child.DryRun(ctx, v.client, c)
	if child.IsNotServed(c.Kind, err) {
		return []string{status.WriteFailed(c, err).Message}, nil
	}
	if child.IsRefusal(err) && c.Relation == child.Absent {
		// The controller may have created it since, and so hold its node ports.
		if created, _ := child.Read(ctx, v.client, atom.Namespace, c.Ref()); created != nil {
			c.Live, c.Relation = created, child.RelationOf(atom, created)
			warnings, err = child.DryRun(ctx, v.client, c)
		}
	}
	if c.Relation == child.Foreign {
		warnings = append(warnings, c.AtomPath("metadata.name")+": "+status.NameTaken(c).Message)
	}
	return warnings, err
}
