package webhook

import (
	"context"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/neighbours"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/validation"
)

// neighboursDeadline is as long as reads that only lead to warnings may hold up an answer.
const neighboursDeadline = 3 * time.Second

// warnings returns those for an Atom that is admitted. The gravest come first, since the list is capped.
func (v *validator) warnings(ctx context.Context, e edit, trials []trial) []string {
	ctx, cancel := context.WithTimeout(ctx, neighboursDeadline)
	defer cancel()
	defaultRequests := sync.OnceValue(func() corev1.ResourceList { return v.neighbours.DefaultRequests(ctx, e.atom.Namespace) })
	var ofPods []string
	if pods := e.workload(); pods != nil {
		ofPods = append(validation.SelectorWarnings(validation.ServiceSelectors(e.children.Desired), pods), v.fitWarnings(ctx, e.atom, e.old)...)
	}
	return slices.Concat(
		v.Scope.Warnings(e.atom.Namespace),
		validation.PolicyWarnings(e.atom, e.old),
		validation.RequestWarnings(e.atom, e.old),
		adoptionWarnings(e.atom, trials),
		trialWarnings(trials),
		validation.RemovalWarnings(e.children, e.before),
		ofPods,
		validation.Warnings(e.atom, defaultRequests),
		v.neighbours.Warnings(ctx, neighbours.App{Atom: e.atom, Workload: e.workload(), Children: e.children, Exposed: e.exposed()}),
	)
}

func trialWarnings(trials []trial) (warnings []string) {
	for _, t := range trials {
		warnings = append(warnings, t.Warnings...)
	}
	return warnings
}
