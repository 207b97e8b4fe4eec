package podlabeler

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

// reporter is what the two controllers that write status have in common.
type reporter struct {
	*planner
	client   client.Client
	recorder events.EventRecorder
	pace     pace
}

// stalled returns the condition of a rule that has a mistake or lacks a source, and otherwise the zero value.
func (r *reporter) stalled(ctx context.Context, labeler *plv1.PodLabeler, mistakes error) conditions.Condition {
	if mistakes != nil {
		return conditions.New(conditions.Stalled, plv1.ReasonInvalid, "%v", mistakes)
	}
	if unavailable := r.unavailableSource(ctx, labeler); unavailable != "" {
		return conditions.New(conditions.Stalled, plv1.ReasonSourceUnavailable, "%s", unavailable)
	}
	return conditions.Condition{}
}

// write stores the status of a rule of either kind, if it has changed.
func (r *reporter) write(ctx context.Context, before, after client.Object) error {
	if equality.Semantic.DeepEqual(before, after) {
		return nil
	}
	// Not a merge patch, which would leave out a count that is still zero.
	switch err := r.client.Status().Update(ctx, after); {
	case apierrors.IsConflict(err) || apierrors.IsNotFound(err):
		// The change that caused it brings us back.
		return nil
	case err != nil:
		return fmt.Errorf("writing the status of the rule %s: %w", after.GetName(), err)
	}
	conditions.Announce(r.recorder, after, asPodLabeler(before).Status.Conditions, asPodLabeler(after).Status.Conditions, plv1.ReasonLabelling, plv1.ReasonCounting)
	return nil
}
