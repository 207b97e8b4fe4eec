package upgrade

import (
	"slices"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/diff"
)

// Release is the version of an earlier operator.
type Release string

// The releases that admit fields which they do not know.
const (
	Release010 Release = "0.1.0"
	Release020 Release = "0.2.0"
)

// UnknownFields returns the paths of what an Atom sets and the release cannot see.
func (r Release) UnknownFields(atom *v2.Atom) (paths []string, err error) {
	known, whole := &v2.Atom{Spec: r.known(&atom.Spec)}, &v2.Atom{Spec: atom.Spec}
	// An empty spec would be left out, and so be named in place of its fields.
	known.Spec.Upgradeable, whole.Spec.Upgradeable = true, true
	changes, err := diff.Between(known, whole)
	for _, change := range changes {
		paths = append(paths, change.Path)
	}
	return paths, err
}

// known copies what the release has, so that a field that is added later is unknown with no change here.
func (r Release) known(spec *v2.AtomSpec) v2.AtomSpec {
	known := v2.AtomSpec{
		Deployment: spec.Deployment, Service: spec.Service, Upgradeable: spec.Upgradeable,
		DeploymentMetadata: withoutName(spec.DeploymentMetadata), ServiceMetadata: withoutName(spec.ServiceMetadata),
	}
	if r != Release020 {
		return known
	}
	known.ReloadOnChange, known.ExtraServices = spec.ReloadOnChange, slices.Clone(spec.ExtraServices)
	for i, s := range spec.ExtraServices {
		known.ExtraServices[i] = v2.ExtraService{Name: s.Name, ChildMetadata: *withoutName(&s.ChildMetadata), Spec: s.Spec}
	}
	if a := spec.Autoscaling; a != nil {
		known.Autoscaling = &v2.Autoscaling{
			MinReplicas: a.MinReplicas, MaxReplicas: a.MaxReplicas, Metrics: a.Metrics, Behavior: a.Behavior,
			TargetCPUUtilizationPercentage: a.TargetCPUUtilizationPercentage, TargetMemoryUtilizationPercentage: a.TargetMemoryUtilizationPercentage,
		}
	}
	if b := spec.DisruptionBudget; b != nil {
		known.DisruptionBudget = &v2.DisruptionBudget{
			MinAvailable: b.MinAvailable, MaxUnavailable: b.MaxUnavailable, UnhealthyPodEvictionPolicy: b.UnhealthyPodEvictionPolicy,
		}
	}
	if route := spec.Route; route != nil {
		known.Route = &v2.Route{
			Hosts: route.Hosts, Path: route.Path, Port: route.Port, TLSSecretName: route.TLSSecretName,
			Annotations: route.Annotations, IngressClassName: route.IngressClassName, Gateway: route.Gateway,
		}
	}
	return known
}

func withoutName(metadata *v2.ChildMetadata) *v2.ChildMetadata {
	if metadata == nil {
		return nil
	}
	return &v2.ChildMetadata{Labels: metadata.Labels, Annotations: metadata.Annotations}
}
