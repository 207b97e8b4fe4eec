package validation

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"k8s.io/utils/ptr"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
)

// ReplicasPath is the Atom's field for the number of pods.
func ReplicasPath(atom *v2.Atom) string {
	return workload.InSpec(atom).SpecPath() + ".replicas"
}

// ReplicaLimit is the most replicas that an Atom may ask for.
type ReplicaLimit struct {
	Max int32
	// Warnings say why the namespace's own limit is not used.
	Warnings []string
	source   string
}

// ReplicaLimitOf returns the limit in a Namespace's annotations, or else the operator's.
func ReplicaLimitOf(annotations map[string]string, operators int32) ReplicaLimit {
	const annotation = "the Namespace's annotation " + v2.MaxReplicasAnnotation
	limit := ReplicaLimit{Max: operators, source: "the operator's --max-replicas, which " + annotation + " can override"}
	text, isSet := annotations[v2.MaxReplicasAnnotation]
	if own, err := strconv.ParseInt(strings.TrimSpace(text), 10, 32); err == nil && own >= 1 {
		return ReplicaLimit{Max: int32(own), source: annotation}
	} else if isSet {
		limit.Warnings = []string{fmt.Sprintf("%s is ignored: %.40q is not a whole number from 1 to %d", annotation, text, math.MaxInt32)}
	}
	return limit
}

// Check holds both the replicas and the autoscaler's maximum to the limit.
func (l ReplicaLimit) Check(atom, old *v2.Atom, live child.Objects) error {
	if workload.InSpec(atom) == nil {
		return nil
	}
	wanted, previous := ptr.Deref(workload.InSpec(atom).Replicas(), 0), PresentReplicas(old, live)
	if err := l.CheckField(ReplicasPath(atom), wanted, previous); err != nil || atom.Spec.Autoscaling == nil {
		return err
	}
	if old.Spec.Autoscaling != nil {
		previous = old.Spec.Autoscaling.MaxReplicas
	}
	return l.CheckField("spec.autoscaling.maxReplicas", atom.Spec.Autoscaling.MaxReplicas, previous)
}

// CheckField holds one number to the limit. It lets one that is over a lowered limit stay or shrink.
func (l ReplicaLimit) CheckField(path string, wanted, previous int32) error {
	if wanted <= l.Max || wanted <= previous {
		return nil
	}
	return fmt.Errorf("%s: replicas too many error: %d is more than the limit of %d (%s)", path, wanted, l.Max, l.source)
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
