package migration

import (
	"context"
	"fmt"
	"slices"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// migrator takes one step of a migration in each call of Reconcile, so that it
// notices between any two that the CRD has changed. After a
// restart it starts over, and rewriting a migrated object writes nothing.
type migrator struct {
	Options
	client   client.Client
	clock    clock.PassiveClock
	rewriter rewriter
	reporter reporter

	progress *progress
}

// Reconcile takes the next step, if the CRD needs migrating.
func (m *migrator) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	crd := &apiextensionsv1.CustomResourceDefinition{}
	if err := m.client.Get(ctx, request.NamespacedName, crd); client.IgnoreNotFound(err) != nil {
		return reconcile.Result{}, err
	}
	if !m.needsMigration(crd) {
		m.progress = nil
		return reconcile.Result{}, m.reporter.idle(ctx, m.CRD)
	}
	if m.progress == nil {
		m.progress = &progress{best: m.reporter.lastMilestone(ctx)}
	}
	m.progress.follow(crd, m.clock.Now(), m.Delay)

	if m.progress.nextStep.Remaining(m.clock.Now()) == 0 {
		done, err := m.step(ctx, crd)
		if done {
			m.reporter.done(ctx, crd, m.progress)
			return reconcile.Result{}, m.reporter.idle(ctx, m.CRD)
		}
		m.progress.stepped(err, m.clock.Now())
	}
	m.reporter.underway(ctx, crd, m.progress, m.clock.Now())
	return reconcile.Result{RequeueAfter: max(time.Millisecond, m.progress.nextStep.Remaining(m.clock.Now()))}, nil
}

func (m *migrator) needsMigration(crd *apiextensionsv1.CustomResourceDefinition) bool {
	converts := crd.Spec.Conversion != nil && crd.Spec.Conversion.Strategy == apiextensionsv1.WebhookConverter
	return crd.DeletionTimestamp == nil && storageOf(crd).Name == m.Version && (converts || !m.NeedsWebhook) &&
		!slices.Equal(crd.Status.StoredVersions, []string{m.Version})
}

func storageOf(crd *apiextensionsv1.CustomResourceDefinition) apiextensionsv1.CustomResourceDefinitionVersion {
	for _, version := range crd.Spec.Versions {
		if version.Storage {
			return version
		}
	}
	return apiextensionsv1.CustomResourceDefinitionVersion{}
}

// step rewrites the next page, else retries what failed, else finishes.
func (m *migrator) step(ctx context.Context, crd *apiextensionsv1.CustomResourceDefinition) (done bool, err error) {
	// Time must be left to report a step that hangs.
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	p := m.progress
	switch {
	case !p.listed:
		page, err := m.rewriter.list(ctx, crd, p.next)
		if err != nil {
			return false, err
		}
		p.addPage(page, m.rewriter.rewrite(ctx, crd, page.keys))
		return false, nil
	case len(p.failed) > 0:
		return false, p.addRetry(m.rewriter.rewrite(ctx, crd, p.failedKeys()))
	default:
		err := m.trim(ctx, crd)
		return err == nil, err
	}
}

// trim fails if the CRD is no longer the one that the pass was made under.
func (m *migrator) trim(ctx context.Context, crd *apiextensionsv1.CustomResourceDefinition) error {
	trimmed := crd.DeepCopy()
	trimmed.Status.StoredVersions = []string{m.Version}
	if err := m.client.Status().Patch(ctx, trimmed, client.MergeFromWithOptions(crd, client.MergeFromWithOptimisticLock{})); err != nil {
		return fmt.Errorf("trimming storedVersions: %w", err)
	}
	return nil
}
