package clean

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"
)

// Pod is Defaults for the spec of a pod template.
func Pod(spec *corev1.PodSpec) {
	drop(&spec.DNSPolicy, corev1.DNSClusterFirst)
	drop(&spec.RestartPolicy, corev1.RestartPolicyAlways)
	drop(&spec.SchedulerName, corev1.DefaultSchedulerName)
	dropPointer(&spec.TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds)
	dropEmpty(&spec.SecurityContext)
	spec.ServiceAccountName, spec.DeprecatedServiceAccount = cmp.Or(spec.ServiceAccountName, spec.DeprecatedServiceAccount), ""
	for _, containers := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
		for i := range containers {
			container(&containers[i])
		}
	}
	for i := range spec.Volumes {
		volume(&spec.Volumes[i].VolumeSource)
	}
	AtomicFields(spec)
}

func container(c *corev1.Container) {
	drop(&c.ImagePullPolicy, pullPolicyOf(c.Image))
	drop(&c.TerminationMessagePath, corev1.TerminationMessagePathDefault)
	drop(&c.TerminationMessagePolicy, corev1.TerminationMessageReadFile)
	for i := range c.Ports {
		drop(&c.Ports[i].Protocol, corev1.ProtocolTCP)
	}
	for _, probe := range []*corev1.Probe{c.LivenessProbe, c.ReadinessProbe, c.StartupProbe} {
		if probe == nil {
			continue
		}
		drop(&probe.TimeoutSeconds, 1)
		drop(&probe.PeriodSeconds, 10)
		drop(&probe.SuccessThreshold, 1)
		drop(&probe.FailureThreshold, 3)
		httpGet(probe.HTTPGet)
		if probe.GRPC != nil {
			dropPointer(&probe.GRPC.Service, "")
		}
	}
	if c.Lifecycle != nil {
		for _, handler := range []*corev1.LifecycleHandler{c.Lifecycle.PostStart, c.Lifecycle.PreStop} {
			if handler != nil {
				httpGet(handler.HTTPGet)
			}
		}
	}
}

func pullPolicyOf(image string) corev1.PullPolicy {
	name, _, hasDigest := strings.Cut(image, "@")
	_, tag, hasTag := strings.Cut(name[strings.LastIndex(name, "/")+1:], ":")
	if tag == "latest" || !hasTag && !hasDigest {
		return corev1.PullAlways
	}
	return corev1.PullIfNotPresent
}

func httpGet(action *corev1.HTTPGetAction) {
	if action != nil {
		drop(&action.Path, "/")
		drop(&action.Scheme, corev1.URISchemeHTTP)
	}
}

func selectors(field *corev1.ObjectFieldSelector, amount *corev1.ResourceFieldSelector) {
	if field != nil {
		drop(&field.APIVersion, "v1")
	}
	if amount != nil && amount.Divisor.IsZero() {
		amount.Divisor = resource.Quantity{}
	}
}

func volume(source *corev1.VolumeSource) {
	const mode = corev1.ConfigMapVolumeSourceDefaultMode
	switch {
	case *source == corev1.VolumeSource{}:
		// This default is the clearer form.
		source.EmptyDir = &corev1.EmptyDirVolumeSource{}
	case source.ConfigMap != nil:
		dropPointer(&source.ConfigMap.DefaultMode, mode)
	case source.Secret != nil:
		dropPointer(&source.Secret.DefaultMode, mode)
	case source.DownwardAPI != nil:
		dropPointer(&source.DownwardAPI.DefaultMode, mode)
	case source.HostPath != nil:
		dropPointer(&source.HostPath.Type, corev1.HostPathUnset)
	case source.Ephemeral != nil && source.Ephemeral.VolumeClaimTemplate != nil:
		dropPointer(&source.Ephemeral.VolumeClaimTemplate.Spec.VolumeMode, corev1.PersistentVolumeFilesystem)
	case source.Projected != nil:
		dropPointer(&source.Projected.DefaultMode, mode)
	}
}

// AtomicFields removes the defaults inside the fields that have one manager as a whole, which even a server-side apply owns.
func AtomicFields(spec *corev1.PodSpec) {
	for _, container := range slices.Concat(spec.InitContainers, spec.Containers) {
		for _, variable := range container.Env {
			if from := variable.ValueFrom; from != nil {
				selectors(from.FieldRef, from.ResourceFieldRef)
			}
		}
	}
	for _, volume := range spec.Volumes {
		files := ptr.Deref(volume.DownwardAPI, corev1.DownwardAPIVolumeSource{}).Items
		for _, source := range ptr.Deref(volume.Projected, corev1.ProjectedVolumeSource{}).Sources {
			files = slices.Concat(files, ptr.Deref(source.DownwardAPI, corev1.DownwardAPIProjection{}).Items)
			if token := source.ServiceAccountToken; token != nil {
				dropPointer(&token.ExpirationSeconds, 3600)
			}
		}
		for _, file := range files {
			selectors(file.FieldRef, file.ResourceFieldRef)
		}
	}
}
