package webhook

import (
	"context"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/fit"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/validation"
)

func (v *validator) fitWarnings(ctx context.Context, atom, old *v2.Atom) []string {
	switch shortfall := v.Fit.Shortfall(ctx, fit.AppOf(atom, old)); {
	case shortfall == "":
		return nil
	case atom.Spec.Autoscaling != nil:
		return []string{"spec.autoscaling.minReplicas: " + shortfall}
	default:
		return []string{validation.ReplicasPath(atom) + ": " + shortfall}
	}
}
