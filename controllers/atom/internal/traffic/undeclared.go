package traffic

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// A pod need not declare a port to listen on it. Where a Service's target changes to such a port together with
// the workload, the pods that served before are taken to listen on the previous one, and all others on the new.

// movesUndeclared reports whether a port is to lead, or led meanwhile, to another number that the model does not declare.
func movesUndeclared(asked, previous, present corev1.ServicePort, model backend) bool {
	return asked.TargetPort.Type == intstr.Int && !model.declares(asked) && previous.Port != 0 &&
		(previous.TargetPort != asked.TargetPort || present.Port != 0 && present.TargetPort != asked.TargetPort)
}

// isReleasing reports whether the workload is about to change or, for a Service that follows already, has yet to prove itself.
func (p Pods) isReleasing(isFollowing bool) bool {
	switch {
	case p.Running == nil:
		return false
	case p.IsRolledBack:
		return isFollowing
	default:
		return p.IsHeld || !p.IsWritten() || isFollowing && !p.Running.Progress().IsComplete()
	}
}

// readyOwners names the controllers of the pods that are ready.
func readyOwners(own []backend) (owners []string) {
	for _, b := range own {
		if b.ready {
			owners = append(owners, b.owner)
		}
	}
	slices.Sort(owners)
	return slices.Compact(owners)
}

// undeclaredTarget takes the side that has more ready pods, and otherwise that of the desired template.
func (p Pods) undeclaredTarget(asked, previous, present intstr.IntOrString, own []backend, earlierOwners []string) intstr.IntOrString {
	var lead int
	for _, b := range own {
		switch {
		case !b.ready:
		case slices.Contains(earlierOwners, b.owner):
			lead--
		default:
			lead++
		}
	}
	switch {
	case lead < 0 || p.IsHeld || p.IsRolledBack && (lead == 0 || p.IsWritten() && p.Running.Progress().IsComplete()):
		return previous
	case lead > 0 && asked == previous:
		// The edit was taken back, and its pods still serve.
		return cmp.Or(present, asked)
	default:
		return asked
	}
}
