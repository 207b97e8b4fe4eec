package validation

import (
	"fmt"

	"k8s.io/utils/ptr"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
)

// ReplicasPath is the Atom's field for the number of pods.
func ReplicasPath(atom *v2.Atom) string {
	return workload.InSpec(atom).SpecPath() + ".replicas"
}

// ReplicaLimit holds both the replicas and the autoscaler's maximum to --max-replicas.
func ReplicaLimit(atom, old *v2.Atom, live child.Objects, limit int32) error {
	if workload.InSpec(atom) == nil {
		return nil
	}
	wanted, previous := ptr.Deref(workload.InSpec(atom).Replicas(), 0), PresentReplicas(old, live)
	if err := Replicas(ReplicasPath(atom), wanted, previous, limit); err != nil || atom.Spec.Autoscaling == nil {
		return err
	}
	if old.Spec.Autoscaling != nil {
		previous = old.Spec.Autoscaling.MaxReplicas
	}
	return Replicas("spec.autoscaling.maxReplicas", atom.Spec.Autoscaling.MaxReplicas, previous, limit)
}

// PresentReplicas is the size that a stored Atom asks for or, if it leaves that to others, that
// its workload does. The status would not do: it counts a rollout's surge.
func PresentReplicas(atom *v2.Atom, live child.Objects) int32 {
	written := workload.InSpec(atom)
	if written == nil {
		return 0
	}
	replicas := written.Replicas()
	if running := workload.Live(atom, live); replicas == nil && running != nil {
		replicas = running.Replicas()
	}
	return ptr.Deref(replicas, 0)
}

// Replicas holds one number to the limit. It lets one that is over a lowered limit stay or shrink.
func Replicas(path string, wanted, previous, limit int32) error {
	if wanted <= limit || wanted <= previous {
		return nil
	}
	return fmt.Errorf("%s: replicas too many error: %d is more than the limit of %d (the operator's --max-replicas)", path, wanted, limit)
}

// ReplicasIgnored is the warning for replicas that are set beside an autoscaler.
func ReplicasIgnored(atom *v2.Atom) string {
	return ReplicasPath(atom) + ": has no effect while spec.autoscaling is set"
}

// FewestReplicas is how many pods the Atom runs at the least.
func FewestReplicas(atom *v2.Atom) int32 {
	if scaling := atom.Spec.Autoscaling; scaling != nil {
		return ptr.Deref(scaling.MinReplicas, 1)
	}
	return ptr.Deref(workload.InSpec(atom).Replicas(), max(1, atom.Status.Workflow.Replicas))
}
