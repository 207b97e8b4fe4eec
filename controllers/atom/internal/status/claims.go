package status

import (
	"cmp"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/component-helpers/storage/volume"
	"k8s.io/utils/ptr"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

// ClaimFacts are what is known of a claim that is not bound.
type ClaimFacts struct {
	Claim *corev1.PersistentVolumeClaim
	// LastEvent is nil if it has none.
	LastEvent *corev1.Event
	// BindingMode is that of its StorageClass, if that could be read.
	BindingMode storagev1.VolumeBindingMode
	LacksClass  bool
}

// UnboundClaim is why a claim has no volume.
type UnboundClaim struct {
	Message string
	// AwaitsPod is true if it is to get none before a pod needs it.
	AwaitsPod bool
}

// WhyUnbound explains a claim that is not bound.
func WhyUnbound(facts ClaimFacts) UnboundClaim {
	claim, event := facts.Claim, ptr.Deref(facts.LastEvent, corev1.Event{})
	class := ptr.Deref(claim.Spec.StorageClassName, "")
	isLate := facts.BindingMode == storagev1.VolumeBindingWaitForFirstConsumer || facts.BindingMode == "" && event.Reason == "WaitForFirstConsumer"
	switch {
	case claim.Status.Phase == corev1.ClaimLost:
		return UnboundClaim{Message: fmt.Sprintf("its PersistentVolume %s is gone", claim.Spec.VolumeName)}
	case claim.Spec.VolumeName != "":
		return UnboundClaim{Message: cmp.Or(event.Message, "waiting for PersistentVolume "+claim.Spec.VolumeName)}
	case facts.LacksClass:
		return UnboundClaim{Message: fmt.Sprintf("StorageClass %s does not exist, and no PersistentVolume matches", class)}
	case isLate && claim.Annotations[volume.AnnSelectedNode] == "":
		return UnboundClaim{Message: "waiting for its first consumer, a pod that uses it", AwaitsPod: true}
	case event.Message != "":
		return UnboundClaim{Message: event.Message}
	case class == "":
		return UnboundClaim{Message: "it has no StorageClass, and no PersistentVolume matches"}
	default:
		return UnboundClaim{Message: fmt.Sprintf("waiting for StorageClass %s to provide a volume", class)}
	}
}

// ownedClaims returns the live ones, in the spec's order.
func ownedClaims(in Input) (claims []*corev1.PersistentVolumeClaim) {
	for _, c := range in.Children.Desired {
		if claim, ok := c.Live.(*corev1.PersistentVolumeClaim); ok && c.Relation == child.Owned {
			claims = append(claims, claim)
		}
	}
	return claims
}

// whyUnbound allows for a claim that was made in this pass, of which nothing has been read.
func (in Input) whyUnbound(claim *corev1.PersistentVolumeClaim) UnboundClaim {
	if claim.Status.Phase == corev1.ClaimBound {
		return UnboundClaim{}
	}
	return cmp.Or(in.UnboundClaims[claim.Name], UnboundClaim{Message: "waiting for a volume"})
}

func claimsOf(in Input) (claims []v2.VolumeClaimStatus) {
	for _, claim := range ownedClaims(in) {
		message := conditions.Line(in.whyUnbound(claim).Message, conditions.MaxColumn)
		claims = append(claims, v2.VolumeClaimStatus{Name: claim.Name, Phase: claim.Status.Phase, Message: message})
	}
	return claims
}

// withClaims gives an unbound claim as the reason where the pods show no cause, or one that may only follow from it.
func withClaims(in Input, current conditions.Condition, now time.Time) conditions.Condition {
	switch current.Reason {
	case v2.ReasonRolledOut, v2.ReasonRollingOut, v2.ReasonDeadlineExceeded, v2.ReasonUnschedulable:
	default:
		return current
	}
	for _, claim := range ownedClaims(in) {
		why := in.whyUnbound(claim)
		if why.Message == "" || why.AwaitsPod {
			continue
		}
		unbound := conditions.New(conditions.Reconciling, v2.ReasonClaimUnbound, "PersistentVolumeClaim %s is not bound: %s", claim.Name, why.Message)
		if current.Type == conditions.Stalled || claim.Status.Phase == corev1.ClaimLost || now.Sub(claim.CreationTimestamp.Time) > workload.DefaultDeadline {
			unbound.Type = conditions.Stalled
		}
		return unbound
	}
	return current
}
