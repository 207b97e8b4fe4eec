package webhook

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
	authenticationv1 "k8s.io/api/authentication/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/status"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/validation"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// handleChildren lets the API server judge the children, rather than copy its rules.
func (v *validator) handleChildren(ctx context.Context, author authenticationv1.UserInfo, atom, old *v2.Atom, asked []render.Child) admission.Response {
	var limit validation.ReplicaLimit
	var reading errgroup.Group
	reading.Go(func() (err error) {
		limit, err = v.replicaLimit(ctx, atom.Namespace)
		return err
	})
	live, err := readChildren(ctx, v.reader, atom, old, asked)
	outOfReach := v.isOutOfReach(atom.Namespace, err)
	if outOfReach {
		err = nil
	}
	if err := cmp.Or(err, reading.Wait()); err != nil {
		return retryable(err)
	}
	if err := limit.Check(atom, old, live); err != nil {
		return admission.Denied(err.Error()).WithWarnings(limit.Warnings...)
	}
	e, err := newEdit(atom, old, live)
	if err != nil {
		return retryable(err)
	}
	if response := v.checkAuthor(ctx, author, e); !response.Allowed {
		return response
	}

	changed := e.changed()
	var trials []trial
	if !outOfReach {
		trials = v.tryChildren(ctx, atom, changed)
	}
	response := verdict(atom.Name, trials, e.mistakes(changed))
	if !response.Allowed {
		return response.WithWarnings(trialWarnings(trials)...)
	}
	if err := v.neighbours.CheckQuotas(ctx, atom.Namespace, changed, e.children.Obsolete); err != nil {
		return admission.Denied("spec.extraServices: " + err.Error())
	}
	return response.WithWarnings(v.warnings(ctx, e, trials)...).WithWarnings(limit.Warnings...)
}

// isOutOfReach reports whether a read failed because the operator runs on namespaced Roles. It does
// not act in that namespace, but may be told to later, so limits and the author are still checked.
func (v *validator) isOutOfReach(namespace string, err error) bool {
	return apierrors.IsForbidden(err) && !v.Scope.Has(namespace)
}

// mistakes finds what no dry run of a single child shows.
func (e edit) mistakes(changed []child.Child) field.ErrorList {
	errs := slices.Concat(
		validation.ServiceConflicts(e.atom, e.children.Desired, changed, e.live),
		validation.ClaimChanges(e.atom, e.old.Spec.VolumeClaims, e.live),
		validation.EmptySelectors(validation.ServiceSelectors(e.exposed())),
	)
	// An app that already runs under its name can still be restored.
	ref := workload.RefOf(e.atom)
	if _, wasAsked := e.before[ref]; ref.Kind != nil && !wasAsked && e.children.Find(ref).Relation != child.Orphaned {
		errs = append(errs, validation.WorkloadName(e.children.Find(ref).Child)...)
	}
	return errs
}

// trial is a child and what came of its dry run.
type trial struct {
	child child.Child
	child.Trial
}

func (v *validator) tryChildren(ctx context.Context, atom *v2.Atom, children []child.Child) []trial {
	trials := make([]trial, len(children))
	var group sync.WaitGroup
	for i, c := range children {
		group.Go(func() { trials[i] = v.tryChild(ctx, atom, c) })
	}
	group.Wait()
	return trials
}

func (v *validator) tryChild(ctx context.Context, atom *v2.Atom, c child.Child) trial {
	result := child.DryRun(ctx, v.client, c)
	if child.IsNotServed(c.Kind, result.Err) {
		return trial{c, child.Trial{Warnings: []string{status.WriteFailed(c, result.Err).Message}}}
	}
	if child.IsRefusal(result.Err) && c.Relation == child.Absent {
		// The controller may have created it since, and so hold its node ports.
		if created, _ := child.Read(ctx, v.reader, atom.Namespace, c.Ref()); child.RelationOf(atom, created) == child.Owned {
			c.Live, c.Relation = created, child.Owned
			result = child.DryRun(ctx, v.client, c)
		}
	}
	if c.Relation == child.Foreign {
		result.Warnings = append(result.Warnings, c.AtomPath("metadata.name")+": "+status.NameTaken(c).Message)
	}
	return trial{c, result}
}

// verdict keeps the class of the API server's answers. The Atom is invalid only if wrong fields are all that is in its way.
func verdict(name string, trials []trial, mistakes field.ErrorList) admission.Response {
	var wrong, denied []metav1.StatusCause
	isExplained := map[string]bool{}
	for _, cause := range causesOf(mistakes) {
		if isExplained[cause.Field] = true; cause.Type == metav1.CauseTypeForbidden {
			denied = append(denied, cause)
		} else {
			wrong = append(wrong, cause)
		}
	}
	var fault error
	for _, t := range trials {
		switch {
		case child.IsWrongField(t.Err):
			wrong = append(wrong, slices.DeleteFunc(child.Causes(t.child.Child, t.Err), func(cause metav1.StatusCause) bool { return isExplained[cause.Field] })...)
		case child.IsRefusal(t.Err):
			denied = append(denied, child.Causes(t.child.Child, t.Err)...)
		case t.Err != nil && fault == nil:
			fault = fmt.Errorf("checking %s: %w", t.child, t.Err)
		}
	}
	switch {
	case len(denied) > 0:
		return forbidden(slices.Concat(denied, wrong))
	case fault != nil:
		return retryable(fault)
	case len(wrong) > 0:
		return invalid(name, wrong)
	default:
		return admission.Allowed("")
	}
}
