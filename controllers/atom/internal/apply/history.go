package apply

import (
	"context"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/history"
)

// record adds a revision to the workload's history, and drops what is then too old.
func (a Applier) record(ctx context.Context, atom *v2.Atom, workload client.Object, ending history.Revision) error {
	records, err := history.Read(ctx, a.APIServer, atom, workload)
	if err != nil {
		return err
	}
	earlier := history.Place(&ending, records)
	object, err := history.NewObject(atom, workload, ending)
	if err != nil {
		return err
	}
	// A record's data is immutable, so one that was made too soon is replaced.
	for _, old := range slices.Concat(records[len(earlier):], earlier[:max(0, len(earlier)+1-history.Limit)]) {
		if err := a.Client.Delete(ctx, old.Object); client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return a.Client.Create(ctx, object)
}
