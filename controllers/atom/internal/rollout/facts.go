package rollout

import (
	"time"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// Facts are all that the next action of spec.rollout depends on, beside the Record and the time.
type Facts struct {
	Atom *v2.Atom
	// Revision and Restarts are those of the spec's template.
	Revision string
	Restarts Restarts
	// RevisionWithCopies differs while adopted pods read config by its plain name. It is how the revision would come back later.
	RevisionWithCopies string
	// Deadline is the workload's progress deadline.
	Deadline time.Duration
	// MustWait is true while a new revision may not start: more changes may follow, or the Deployment is paused.
	MustWait bool

	Stable StableFacts
	Canary CanaryFacts
	Routes RouteFacts
	Jobs   []JobFacts
	// BeforePod names a pod of a `before` Job that has not ended, if there is one. It can outlast its Job.
	BeforePod string
}

// StableFacts describe the Atom's workload.
type StableFacts struct {
	// Revision is the one that it has, and LastGood the last that was fully available. Either may be empty.
	Revision, LastGood string
	Size               int32
	// NeverServed is true if it is missing, or no revision has been available and the present one is failing.
	NeverServed bool
	// IsRolledOut is true if it has the spec's revision, and only that.
	IsRolledOut bool
	// IsRolledBack is true while a rollback holds, and ShouldRollBack if the revision that it has is due for one.
	IsRolledBack, ShouldRollBack bool
	// IsAdopting is true until the Atom has taken it over, and IsTaken while it is someone else's.
	IsAdopting, IsTaken bool
}

// CanaryFacts describe the live canary.
type CanaryFacts struct {
	// Shape is that of the canary that the spec asks for.
	Shape string
	// Exists is true if any of its objects does. ID is empty unless the Deployment does.
	Exists bool
	ID     string

	Size, Ready, Available int32
	// Crash describes one, if there has been any. Trouble is why pods are missing otherwise.
	Crash, Trouble string
}

// RouteFacts describe the Atom's HTTPRoutes.
type RouteFacts struct {
	// Weights has what each route that is to lead to a canary sends it now. It is empty if a canary goes by its share of the pods.
	Weights []int32
	// Exist is true if there is any live route, LeadToCanary if any does so, and AreFollowed if the gateways have seen them all.
	Exist, LeadToCanary, AreFollowed bool
	// AreRefused is true if one that leads to a canary has answers, and no gateway accepts it.
	AreRefused bool
}

// JobFacts describe a Job of `before` or of `check`.
type JobFacts struct {
	Name, Revision string
	IsBefore       bool
	Result         v2.JobResult

	// HasStarted is true while its pod runs. Trouble is why that does not, and IsStuck is true if the command cannot have begun.
	HasStarted, IsStuck bool
	Trouble             string

	// Cause is why it failed, and Duration how long it had run by then.
	Cause    string
	Duration time.Duration
	HasLog   bool
}
