package main

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// largeAtoms each fill a minimal Atom to within a little of what docs/limits.md allows.
var largeAtoms = []struct {
	what string
	fill func(*v2.AtomSpec)
}{
	{"2,970 variables in 3 containers", func(spec *v2.AtomSpec) { addContainers(spec, 3, 990) }},
	{"100 containers of 28 variables", func(spec *v2.AtomSpec) { addContainers(spec, 100, 28) }},
	{"2,970 ports in 3 extra Services", func(spec *v2.AtomSpec) { addServices(spec, 3, 990) }},
	{"an argument of 1,000 KiB", func(spec *v2.AtomSpec) { addArgument(spec, 1000<<10) }},
	{"2 CronJobs with an argument of 1,000 KiB", func(spec *v2.AtomSpec) { addArgument(spec, 1000<<10); addCronJobs(spec, 2) }},
	{"8 CronJobs with 990 variables, and 1,950 ports", func(spec *v2.AtomSpec) { addContainers(spec, 1, 990); addCronJobs(spec, 8); addServices(spec, 2, 975) }},
	{"the most of every kind of child", func(spec *v2.AtomSpec) {
		addContainers(spec, 1, 210)
		addArgument(spec, 50<<10)
		addServices(spec, 16, 140)
		addRoutes(spec, 16)
		addConfigAndClaims(spec, 32)
		addCronJobs(spec, 32)
		spec.ServiceAccount, spec.DisruptionBudget, spec.Monitor = &v2.ServiceAccount{}, &v2.DisruptionBudget{}, &v2.Monitor{Port: intstr.FromInt32(80)}
	}},
}

func addContainers(spec *v2.AtomSpec, count, variables int) {
	containers := make([]corev1.Container, count)
	for i := range containers {
		containers[i] = corev1.Container{Name: fmt.Sprint("app-", i), Image: "nginx:1.27"}
		for j := range variables {
			containers[i].Env = append(containers[i].Env, corev1.EnvVar{Name: fmt.Sprint("VARIABLE_", j), Value: "some value"})
		}
	}
	spec.Deployment.Template.Spec.Containers = containers
}

func addArgument(spec *v2.AtomSpec, bytes int) {
	spec.Deployment.Template.Spec.Containers[0].Command = []string{"echo", strings.Repeat("a", bytes)}
}

func addServices(spec *v2.AtomSpec, count, ports int) {
	for i := range count {
		service := v2.ExtraService{Name: fmt.Sprint("extra-", i)}
		for j := range int32(ports) { //nolint:gosec // They are few.
			service.Spec.Ports = append(service.Spec.Ports, corev1.ServicePort{Name: fmt.Sprint("port-", j), Port: 1000 + j})
		}
		spec.ExtraServices = append(spec.ExtraServices, service)
	}
}

// childName is unique among the large Atoms, which share a namespace.
func childName(spec *v2.AtomSpec, i int) v2.ChildMetadata {
	return v2.ChildMetadata{Name: fmt.Sprint(spec.Service.Selector["app"], "-", i)}
}

func addRoutes(spec *v2.AtomSpec, count int) {
	for i := range count {
		ingress := v2.Ingress{ChildMetadata: childName(spec, i)}
		ingress.Spec.DefaultBackend = &networkingv1.IngressBackend{Service: &networkingv1.IngressServiceBackend{
			Name: spec.Service.Selector["app"], Port: networkingv1.ServiceBackendPort{Number: 80},
		}}
		route := v2.HTTPRoute{ChildMetadata: childName(spec, i)}
		route.Spec.Rules = []gatewayv1.HTTPRouteRule{{BackendRefs: []gatewayv1.HTTPBackendRef{{BackendRef: gatewayv1.BackendRef{
			BackendObjectReference: gatewayv1.BackendObjectReference{Name: gatewayv1.ObjectName(spec.Service.Selector["app"]), Port: new(int32(80))},
		}}}}}
		spec.Ingresses, spec.HTTPRoutes = append(spec.Ingresses, ingress), append(spec.HTTPRoutes, route)
	}
}

func addConfigAndClaims(spec *v2.AtomSpec, count int) {
	app := &spec.Deployment.Template.Spec.Containers[0]
	for i := range count {
		name := childName(spec, i)
		spec.ConfigMaps = append(spec.ConfigMaps, v2.ConfigMap{ChildMetadata: name, Data: map[string]string{"TEXT": strings.Repeat("a", 2<<10)}})
		app.EnvFrom = append(app.EnvFrom, corev1.EnvFromSource{ConfigMapRef: &corev1.ConfigMapEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: name.Name}}})
		spec.VolumeClaims = append(spec.VolumeClaims, v2.VolumeClaim{ChildMetadata: name, Spec: claimSpec()})
	}
}

func claimSpec() corev1.PersistentVolumeClaimSpec {
	return corev1.PersistentVolumeClaimSpec{
		AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
		Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")}},
	}
}

// addCronJobs adds them in the short form, in which each has a copy of the app's pod template.
func addCronJobs(spec *v2.AtomSpec, count int) {
	for i := range count {
		spec.CronJobs = append(spec.CronJobs, v2.CronJob{ChildMetadata: childName(spec, i), Schedule: "@yearly", Args: []string{fmt.Sprint("task-", i)}})
	}
}
