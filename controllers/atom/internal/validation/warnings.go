package validation

import (
	"fmt"
	"maps"
	"slices"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/sets"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// Warnings points out what is valid and probably a mistake. DefaultRequests
// returns those that the namespace gives a container, and is called only if one lacks any.
func Warnings(atom *v2.Atom, defaultRequests func() corev1.ResourceList) []string {
	warnings := slices.Concat(annotationWarnings(atom), ignoredFields(atom))
	written := workload.InSpec(atom)
	if written == nil {
		return warnings
	}
	pod := &written.Template().Spec
	return slices.Concat(warnings, portWarnings(&atom.Spec, pod), autoscalingWarnings(atom, pod, defaultRequests),
		BudgetWarnings(atom), ClaimWarnings(atom), statefulSetWarnings(&atom.Spec), canaryWarnings(atom))
}

func ignoredFields(atom *v2.Atom) (warnings []string) {
	spec := &atom.Spec
	for _, ignored := range []struct {
		name, needs string
		is          bool
	}{
		{"serviceMetadata", "spec.service", spec.ServiceMetadata != nil && spec.Service == nil},
		{"deploymentMetadata", "spec.deployment", spec.DeploymentMetadata != nil && !spec.HasDeployment()},
		{"statefulSetMetadata", "spec.statefulSet", spec.StatefulSetMetadata != nil && spec.StatefulSet == nil},
		{"deployment.replicas", "a workload", spec.Deployment.Replicas != nil && workload.InSpec(atom) == nil},
		{"upgradeable", "a workload", spec.Upgradeable && workload.InSpec(atom) == nil},
		{"reloadOnChange", "a workload", spec.ReloadOnChange && workload.InSpec(atom) == nil},
	} {
		if ignored.is {
			warnings = append(warnings, fmt.Sprintf("spec.%s: has no effect without %s", ignored.name, ignored.needs))
		}
	}
	return warnings
}

// RemovalWarnings points out an account or config that the edit gives up, and that a pod template goes on naming.
func RemovalWarnings(children child.Set, before map[child.Ref]render.Child) (warnings []string) {
	for _, c := range children.Desired {
		for kind, name := range render.Needs(workload.PodOf(c.Object)) {
			ref := child.Ref{Kind: kind, Name: name}
			if _, wasAsked := before[ref]; wasAsked && kind.IsForPods && children.Find(ref) == nil {
				warnings = append(warnings, fmt.Sprintf("%s: still names %s, which therefore stays the Atom's and is deleted with it", c.SpecPath, ref))
			}
		}
	}
	return slices.Compact(warnings)
}

// PolicyWarnings points out a change of the deletion policy that is not yet in force.
func PolicyWarnings(atom, old *v2.Atom) []string {
	orphans := func(atom *v2.Atom) bool { return atom.Spec.DeletionPolicy == v2.DeletionPolicyOrphan }
	if old.UID == "" || !child.ArePaused(atom) || orphans(atom) == orphans(old) {
		return nil
	}
	return []string{"spec.deletionPolicy: takes effect only once the children are written, and the Atom is paused"}
}

func annotationWarnings(atom *v2.Atom) (warnings []string) {
	read := slices.Concat(switches, requests)
	for _, key := range slices.Sorted(maps.Keys(OurKeys(atom.Annotations))) {
		if !slices.Contains(read, key) && key != v2.UncheckedAnnotation {
			warnings = append(warnings, fmt.Sprintf("%s: has no effect; the operator reads %q", annotationsPath.Key(key), read))
		}
	}
	return warnings
}

func portWarnings(spec *v2.AtomSpec, pod *corev1.PodSpec) (warnings []string) {
	named := sets.New[string]()
	for _, port := range podcache.DeclaredPorts(pod) {
		named.Insert(port.Name)
	}
	check := func(path string, service *corev1.ServiceSpec) {
		for i, port := range service.Ports {
			if name := port.TargetPort.StrVal; name != "" && !named.Has(name) {
				warnings = append(warnings, fmt.Sprintf("%s.ports[%d].targetPort: no container has a port named %q", path, i, name))
			}
		}
	}
	if spec.Service != nil {
		check("spec.service", spec.Service)
	}
	if spec.Monitor != nil && !podcache.NewPorts(pod).Set().Has(spec.Monitor.Port, corev1.ProtocolTCP) {
		warnings = append(warnings, fmt.Sprintf("spec.monitor.port: no container declares the port %q, so nothing is scraped", spec.Monitor.Port.String()))
	}
	for i := range spec.ExtraServices {
		check(fmt.Sprintf("spec.extraServices[%d].spec", i), &spec.ExtraServices[i].Spec)
	}
	return warnings
}

func autoscalingWarnings(atom *v2.Atom, pod *corev1.PodSpec, defaultRequests func() corev1.ResourceList) (warnings []string) {
	if atom.Spec.Autoscaling == nil {
		return nil
	}
	if workload.InSpec(atom).Replicas() != nil {
		warnings = append(warnings, ReplicasIgnored(atom))
	}
	for _, metric := range render.Metrics(atom.Spec.Autoscaling) {
		var source autoscalingv2.ContainerResourceMetricSource
		if metric.ContainerResource != nil {
			source = *metric.ContainerResource
		} else if metric.Resource != nil {
			source.Name, source.Target = metric.Resource.Name, metric.Resource.Target
		}
		container := withoutRequest(pod, source)
		if container == "" || source.Target.AverageUtilization == nil {
			continue
		}
		if _, isDefaulted := defaultRequests()[source.Name]; !isDefaulted {
			warnings = append(warnings, fmt.Sprintf("spec.autoscaling: container %q requests no %s, so its utilization cannot be measured", container, source.Name))
		}
	}
	return warnings
}

// withoutRequest names the first container that a metric covers and that does not request its resource.
func withoutRequest(pod *corev1.PodSpec, source autoscalingv2.ContainerResourceMetricSource) string {
	// A limit is the default request.
	requests := func(resources corev1.ResourceRequirements) bool {
		_, requested := resources.Requests[source.Name]
		_, limited := resources.Limits[source.Name]
		return requested || limited
	}
	if source.Container == "" && pod.Resources != nil && requests(*pod.Resources) {
		return ""
	}
	for _, container := range withSidecars(pod) {
		if (source.Container == "" || source.Container == container.Name) && !requests(container.Resources) {
			return container.Name
		}
	}
	return ""
}

// withSidecars returns the containers that run for as long as the pod.
func withSidecars(pod *corev1.PodSpec) []corev1.Container {
	return slices.Concat(pod.Containers, slices.DeleteFunc(slices.Clone(pod.InitContainers), func(init corev1.Container) bool { return init.RestartPolicy == nil }))
}

// BudgetWarnings points out a disruption budget that would block every drain.
func BudgetWarnings(atom *v2.Atom) []string {
	budget, replicas := atom.Spec.DisruptionBudget, int(FewestReplicas(atom))
	if budget == nil || replicas == 0 {
		return nil
	}
	// The disruption controller rounds both up.
	if most, err := intstr.GetScaledValueFromIntOrPercent(budget.MaxUnavailable, replicas, true); err == nil && most == 0 {
		return []string{"spec.disruptionBudget.maxUnavailable: lets no pod be evicted, which blocks every drain"}
	}
	if fewest, err := intstr.GetScaledValueFromIntOrPercent(budget.MinAvailable, replicas, true); err == nil && fewest >= replicas {
		return []string{fmt.Sprintf("spec.disruptionBudget.minAvailable: lets none of %d pods be evicted, which blocks every drain", replicas)}
	}
	return nil
}
