package observe

import (
	"cmp"
	"fmt"
	"time"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/ownership"
	"github.com/atom-operator/atom-operator/controllers/atom/reload"
)

// A change is rolled out once none has followed it for settleTime, or maxSettleTime after the first.
const settleTime, maxSettleTime = 3 * time.Second, 15 * time.Second

// Memory is what an Observer keeps of one Atom from pass to pass.
type Memory struct {
	progress progress
	changes  changes
}

// progress times a workload that lacks pods. A restart only lengthens the wait for its deadline.
type progress struct {
	// rollout identifies the write that started it.
	rollout                    string
	mostAvailable, mostUpdated int32
	since                      time.Time
}

// track returns since when the workload has been seen unfinished, and getting no further.
func (p *progress) track(atom *v2.Atom, running workload.Workload, now time.Time) time.Time {
	if running.Progress().IsComplete() {
		*p = progress{}
		return now
	}
	object, available, updated := running.Object(), running.Status().AvailableReplicas, running.Status().UpdatedReplicas
	applied, _ := ownership.Ours(object.GetManagedFields())
	current := fmt.Sprint(object.GetUID(), object.GetLabels()[v2.DigestLabel], applied.Time, child.ArePaused(atom))
	// A StatefulSet takes a pod away for each that it updates, so it gets further with no more of them available.
	if current != p.rollout {
		*p = progress{current, available, updated, now}
	} else if available > p.mostAvailable || updated > p.mostUpdated {
		*p = progress{current, max(available, p.mostAvailable), max(updated, p.mostUpdated), now}
	}
	return p.since
}

// changes times the edits that roll the pods of an Atom that reloads, since one apply makes them an object at a time.
type changes struct {
	template string
	digests  map[reload.Source]string
	// first is zero once they have settled.
	first, settlesAt time.Time
}

// track returns when the latest of them can be taken for the last.
func (c *changes) track(atom *v2.Atom, sources reload.Sources, digests map[reload.Source]string, now time.Time) (time.Time, error) {
	if len(sources) == 0 {
		*c = changes{}
		return time.Time{}, nil
	}
	template, err := rollout.TemplateDigest(atom)
	if err != nil {
		return time.Time{}, err
	}
	changed := c.template != "" && c.template != template
	for source, before := range c.digests {
		changed = changed || digests[source] != "" && digests[source] != before
	}
	if changed {
		c.first = cmp.Or(c.first, now)
		c.settlesAt = now.Add(min(settleTime, maxSettleTime-now.Sub(c.first)))
	}
	if !c.settlesAt.After(now) {
		c.first = time.Time{}
	}
	c.template, c.digests = template, digests
	return c.settlesAt, nil
}
