package conversion

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"gomodules.xyz/jsonpatch/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// A CRD ties the scale subresource to one field, and the Atom's is spec.deployment.replicas. So an
// Atom with a StatefulSet has its number of pods there too, and whichever of the two was set last counts.

var writtenReplicas = fieldpath.MakePathOrDie("spec", "statefulSet", "replicas")

// counts is the little of an Atom that bears on this. The schema has not yet seen the rest.
type counts struct {
	metav1.PartialObjectMetadata
	Spec struct {
		Deployment  count `json:"deployment"`
		StatefulSet count `json:"statefulSet"`
	} `json:"spec"`
}

// count is the spec of either kind of workload.
type count map[string]json.RawMessage

// replicas is nil if they are not set, or are no number.
func (c count) replicas() (replicas *int32) {
	if json.Unmarshal(c["replicas"], &replicas) != nil {
		return nil
	}
	return replicas
}

// MirrorReplicas returns the patch that a raw Atom of either version needs for that. Old is nil on creation.
// It leaves an Atom that it cannot read to the schema and the validator, which name the field.
func MirrorReplicas(atom, old []byte, manager string) []jsonpatch.Operation {
	var sent counts
	after := countsOf(atom)
	_, hasReplicas := after.Spec.Deployment["replicas"]
	hasDeployment := len(after.Spec.Deployment) > 1 || len(after.Spec.Deployment) == 1 && !hasReplicas
	if after.Spec.StatefulSet == nil || hasDeployment || json.Unmarshal(atom, &sent) != nil {
		return nil
	}
	// All of it is replaced, since a typed client adds empty fields that v2's schema would refuse.
	mirror := count{}
	if replicas := lastSet(after, countsOf(old), manager); replicas != nil {
		mirror["replicas"] = fmt.Append(nil, *replicas)
	}
	if sent.APIVersion == v1.GroupVersion.String() {
		mirror["template"] = json.RawMessage(v2.StandInTemplate)
	}
	switch {
	case len(mirror) > 0:
		return []jsonpatch.Operation{jsonpatch.NewOperation("add", "/spec/deployment", mirror)}
	case sent.Spec.Deployment != nil:
		return []jsonpatch.Operation{jsonpatch.NewOperation("remove", "/spec/deployment", nil)}
	default:
		return nil
	}
}

// countsOf reads an Atom as v2, which leaves out the empty fields of a Deployment that is there only for its replicas.
func countsOf(atom []byte) (read counts) {
	atom, err := v2.FromV1JSON(atom)
	if err != nil || json.Unmarshal(atom, &read) != nil {
		return counts{}
	}
	return read
}

func lastSet(after, before counts, manager string) *int32 {
	scaled, written := after.Spec.Deployment.replicas(), after.Spec.StatefulSet.replicas()
	if isRestated(after, manager) || ptr.Equal(scaled, before.Spec.Deployment.replicas()) && !ptr.Equal(written, before.Spec.StatefulSet.replicas()) {
		return written
	}
	return cmp.Or(scaled, written)
}

// isRestated reports whether the request applies a manifest that has statefulSet.replicas, which undoes a scale as it does
// for a Deployment. The mirror may be in there too, since `kubectl get` shows it, and is then out of date.
func isRestated(atom counts, manager string) bool {
	all, err := readOwners(atom.ManagedFields)
	return err == nil && slices.ContainsFunc(all, func(o *owner) bool {
		return o.Manager == manager && (o.isApplier() || manager == "kubectl-client-side-apply") && o.fields.Has(writtenReplicas)
	})
}
