package traffic

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// A pod need not declare a port to listen on it. Where a Service's target changes to such a port
// together with the template, the spec's pods are taken to listen on it, and the others on the previous one.

// movesUndeclared reports whether a port now leads to a number that the model does not declare.
func movesUndeclared(port, previous corev1.ServicePort, model backend) bool {
	return port.TargetPort.Type == intstr.Int && !model.declares(port) && previous.Port != 0 && previous.TargetPort != port.TargetPort
}

// isReleasing reports whether the template is about to change or, for a Service that follows already, has yet to prove itself.
func (p Pods) isReleasing(isFollowing bool) bool {
	switch {
	case p.Running == nil:
		return false
	case p.IsRolledBack:
		return isFollowing
	default:
		return !p.IsWritten() || isFollowing && !p.Running.Progress().IsComplete()
	}
}

// undeclaredTarget moves over once as many of the spec's pods are available as there are others.
func (p Pods) undeclaredTarget(asked, previous, present corev1.ServicePort) intstr.IntOrString {
	status := p.Running.Status()
	switch others := status.Replicas - status.UpdatedReplicas; {
	case p.IsRolledBack:
		return previous.TargetPort
	case p.IsWritten() && p.Running.Progress().Started && status.AvailableReplicas-others >= others:
		return asked.TargetPort
	default:
		return cmp.Or(present.TargetPort, previous.TargetPort)
	}
}
