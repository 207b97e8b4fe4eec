package podlabeler

import (
	"context"
	"errors"
	"time"

	"k8s.io/utils/clock"
	"k8s.io/utils/lru"
	"sigs.k8s.io/controller-runtime/pkg/client"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
	"github.com/atom-operator/atom-operator/controllers/podlabeler/plan"
)

// No event says that a controller or a Service has gone, so what they hold back is looked at again.
const (
	heldPollInterval = time.Minute
	// servicePollInterval is shorter since that takes one list, and someone may be moving traffic.
	servicePollInterval = 10 * time.Second
)

var pollIntervals = map[string]time.Duration{
	plv1.ReasonWouldOrphan:     heldPollInterval,
	plv1.ReasonWouldAdopt:      heldPollInterval,
	plv1.ReasonWouldDisconnect: servicePollInterval,
}

// planner gathers what a plan needs. Labelling and counting both plan through it, so
// the status describes what is really done.
type planner struct {
	Options
	// readsNodes and readsNamespaces are false under namespaced Roles.
	readsNodes, readsNamespaces bool

	clock     clock.PassiveClock
	cache     client.Reader
	pods      *podcache.Cache
	selectors *selectorReader
	history   *history
	// compiled holds the last compilation of each ClusterPodLabeler, by UID.
	compiled *lru.Cache
}

// purpose is what a plan is made for, which says how fresh its selectors must be.
type purpose int

const (
	// toPatch makes the changes.
	toPatch purpose = iota
	// toCheck finds out whether there is anything to patch.
	toCheck
	// toReport also holds the changes that failed and are due for another try.
	toReport
)

// decision is a plan with everything held that must not be changed now.
type decision struct {
	*plan.Plan
	// retry is how long until a held change is worth another look, or zero.
	retry time.Duration
}

// decide plans for one pod. If the selectors cannot be read it returns both the
// error and a plan with everything held; if they may not be read yet, a tooSoon alone.
func (p *planner) decide(ctx context.Context, pod *podcache.Pod, rules ruleSet, purpose purpose) (decision, error) {
	sources, err := p.sources(ctx, pod)
	if err != nil {
		return decision{}, err
	}
	planned := plan.New(pod, p.rulesFor(pod, rules), sources)
	if len(planned.Changes()) == 0 {
		return decision{Plan: planned}, nil
	}
	selectors, err := p.selectors.concerning(ctx, pod, planned.CouldLeaveService(), freshness{purpose, rules.changed, rules.spansNamespaces})
	if _, wait := errors.AsType[tooSoon](err); wait {
		return decision{}, err
	} else if err != nil {
		planned.Hold(patchFailed(err))
		return decision{Plan: planned}, err
	}
	planned.HoldUnsafeFor(selectors)
	retry := backoff.Soonest(p.history.holdContested(pod, planned), p.history.holdFailed(pod, planned, purpose == toReport))
	// What is left of a safe set of changes may not be safe.
	planned.HoldUnsafeFor(selectors)
	for _, why := range planned.Held() {
		retry = backoff.Soonest(retry, pollIntervals[why.Reason])
	}
	return decision{planned, retry}, nil
}

func patchFailed(err error) plan.Hold {
	return plan.Hold{Reason: plv1.ReasonPatchFailed, Message: conditions.Line(err.Error(), maxSkipMessage)}
}
