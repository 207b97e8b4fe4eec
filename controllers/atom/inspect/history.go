package inspect

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/history"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/status"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// History returns an Atom's revisions, oldest first. The last is the one that runs.
func History(ctx context.Context, reader client.Reader, atom *v2.Atom) (revisions []history.Revision, err error) {
	ref, live := workload.RefOf(atom), child.Objects{}
	if ref.Kind == nil {
		return nil, fmt.Errorf("Atom %s has only CronJobs, and so no revisions", atom.Name) //nolint:staticcheck // It is a kind's name.
	}
	if err := live.Read(ctx, reader, atom.Namespace, ref); err != nil {
		return nil, err
	}
	running := workload.Live(atom, live)
	if running == nil {
		return nil, fmt.Errorf("there is no %s of the Atom's yet, and so no revision", ref)
	}
	applied, err := rollout.AppliedTemplate(running)
	if err != nil {
		return nil, err
	}
	for kind, name := range render.Needs(&applied.Spec) {
		if kind.Kind != render.ConfigMapKind {
			continue
		}
		if err := live.Read(ctx, reader, atom.Namespace, child.Ref{Kind: kind, Name: name}, child.Ref{Kind: kind, Name: render.OriginalName(atom, name)}); err != nil {
			return nil, err
		}
	}
	records, err := history.Read(ctx, reader, atom, running.Object())
	current := rollout.RevisionOf(atom, live, applied, status.OfRollout(running, failureOf(atom)))
	for _, record := range history.Place(&current, records) {
		revisions = append(revisions, record.Revision)
	}
	return append(revisions, current), err
}

// failureOf takes from the status what the operator knows from the pods.
func failureOf(atom *v2.Atom) podcache.Failure {
	ready := meta.FindStatusCondition(atom.Status.Conditions, conditions.Ready)
	ofOtherRevision := []string{v2.ReasonRolledBack, v2.ReasonBeforeFailed, v2.ReasonCanaryAborted}
	if ready == nil || !meta.IsStatusConditionTrue(atom.Status.Conditions, conditions.Stalled) || slices.Contains(ofOtherRevision, ready.Reason) {
		return podcache.Failure{}
	}
	return podcache.Failure{Reason: ready.Reason, Message: ready.Message}
}
