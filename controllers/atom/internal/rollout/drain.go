package rollout

import (
	"time"

	"k8s.io/utils/ptr"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

const (
	defaultScaleDownDelaySeconds = 15
	// gatewayPatience is how long a gateway that lags has to see a route.
	gatewayPatience = 2 * time.Minute
)

// drainCanary decides which canary is to be there. One that is over stays until no gateway sends it requests, and no other starts meanwhile.
func (a *advancer) drainCanary() {
	phase, drain := a.Record.Phase(), a.Record.Drain
	a.RunsCanary = phase == v2.RolloutCanary && !a.hasOtherCanary() || phase == v2.RolloutPromoting && a.hasOwnCanary()
	a.Record.Drain = nil
	switch {
	case a.RunsCanary:
		a.Weight = a.Record.Candidate.Weight
	case !a.Canary.Exists || !a.Routes.Exist:
	case a.Routes.LeadToCanary:
		a.IsDraining = true
	default:
		if drain == nil || !drain.IsFollowed && a.Routes.AreFollowed {
			drain = &Drain{Since: a.now, IsFollowed: a.Routes.AreFollowed}
		}
		a.Record.Drain, a.IsDraining = drain, a.await(drain.Since.Add(a.delayAfter(drain)))
	}
}

func (a *advancer) delayAfter(drain *Drain) time.Duration {
	seconds := a.Record.ScaleDownDelaySeconds
	if a.spec.Canary != nil {
		seconds = a.spec.Canary.ScaleDownDelaySeconds
	}
	delay := time.Duration(ptr.Deref(seconds, defaultScaleDownDelaySeconds)) * time.Second
	if !drain.IsFollowed {
		delay += gatewayPatience
	}
	return delay
}
