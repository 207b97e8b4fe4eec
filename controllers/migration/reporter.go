package migration

import (
	"context"
	"fmt"
	"strings"
	"time"

	olmconditions "github.com/operator-framework/operator-lib/conditions"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

var (
	pendingGauge = promauto.With(metrics.Registry).NewGaugeVec(prometheus.GaugeOpts{
		Name: "atom_operator_migration_pending",
		Help: "1 while objects of the CRD are being migrated to its storage version.",
	}, []string{"crd"})
	objectsGauge = promauto.With(metrics.Registry).NewGaugeVec(prometheus.GaugeOpts{
		Name: "atom_operator_migration_objects",
		Help: "Objects in the latest migration pass, by state: rewritten, remaining or failed.",
	}, []string{"crd", "state"})
)

// announceInterval spaces out the Events and log lines of a migration.
const announceInterval = 30 * time.Second

// reporter shows a migration in the log, Events, metrics and OLM.
type reporter struct {
	recorder    events.EventRecorder
	upgradeable olmconditions.Condition

	announced       time.Time
	announcedReason string
}

func (r *reporter) underway(ctx context.Context, crd *apiextensionsv1.CustomResourceDefinition, p *progress, now time.Time) {
	pendingGauge.WithLabelValues(crd.Name).Set(1)
	setObjectGauges(crd.Name, p)

	message := conditions.Line(fmt.Sprintf("Migrating %s to %s: %s", crd.Name, storageOf(crd).Name, p), maxMessage)
	eventType, reason := corev1.EventTypeNormal, "Migrating"
	if p.lastError != nil {
		eventType, reason = corev1.EventTypeWarning, "MigrationFailing"
	}
	if reason != r.announcedReason || now.Sub(r.announced) >= announceInterval {
		r.announced, r.announcedReason = now, reason
		log.FromContext(ctx).Info(message)
		// Events that differ only in their note are folded into one, so the action differs too.
		r.recorder.Eventf(crd, nil, eventType, reason, fmt.Sprint("Rewrite", p.rewritten), "%s", message)
	}

	status := metav1.ConditionFalse
	if p.isStuck(now) {
		// The next release may be what mends it.
		status, reason = metav1.ConditionTrue, "MigrationStuck"
	}
	message += fmt.Sprintf(milestoneFormat, p.best.rewritten, p.best.at.UTC().Format(time.RFC3339))
	if err := r.setUpgradeable(ctx, status, reason, message); err != nil {
		log.FromContext(ctx).Error(err, "Could not tell OLM of the migration")
	}
}

const (
	maxMessage = 1024
	// milestoneFormat ends the message of OLM's condition, where the next leader finds it.
	milestoneFormat = "\nFurthest so far: %d at %s"
)

// lastMilestone returns the milestone that an earlier leader reported, if any. Without it,
// a leader that kept restarting would hold up upgrades for ever.
func (r *reporter) lastMilestone(ctx context.Context) (best milestone) {
	if r.upgradeable == nil {
		return milestone{}
	}
	current, err := r.upgradeable.Get(ctx)
	if err != nil {
		return milestone{}
	}
	var at string
	_, last, _ := strings.Cut(current.Message, "\n")
	if _, err := fmt.Sscanf("\n"+last, milestoneFormat, &best.rewritten, &at); err != nil || best.at.UnmarshalText([]byte(at)) != nil {
		return milestone{}
	}
	return best
}

func (r *reporter) done(ctx context.Context, crd *apiextensionsv1.CustomResourceDefinition, p *progress) {
	setObjectGauges(crd.Name, p)
	message := fmt.Sprintf("Migrated %s to %s: %d rewritten", crd.Name, storageOf(crd).Name, p.rewritten)
	log.FromContext(ctx).Info(message)
	r.recorder.Eventf(crd, nil, corev1.EventTypeNormal, "Migrated", "Trim", "%s", message)
}

// idle also lifts a hold that an earlier leader died with.
func (r *reporter) idle(ctx context.Context, crd string) error {
	pendingGauge.WithLabelValues(crd).Set(0)
	return r.setUpgradeable(ctx, metav1.ConditionTrue, "NothingToMigrate", "No migration of "+crd+" is under way")
}

func setObjectGauges(crd string, p *progress) {
	objectsGauge.WithLabelValues(crd, "rewritten").Set(float64(p.rewritten))
	objectsGauge.WithLabelValues(crd, "remaining").Set(float64(p.remaining))
	objectsGauge.WithLabelValues(crd, "failed").Set(float64(len(p.failed) + p.forgotten))
}

func (r *reporter) setUpgradeable(ctx context.Context, status metav1.ConditionStatus, reason, message string) error {
	if r.upgradeable == nil {
		return nil
	}
	// Get also fails if the condition was never set; Set then tells which it was.
	if current, err := r.upgradeable.Get(ctx); err == nil && current.Status == status && current.Message == message {
		return nil
	}
	if err := r.upgradeable.Set(ctx, status, olmconditions.WithReason(reason), olmconditions.WithMessage(message)); err != nil {
		return fmt.Errorf("setting OLM's Upgradeable condition: %w", err)
	}
	return nil
}
