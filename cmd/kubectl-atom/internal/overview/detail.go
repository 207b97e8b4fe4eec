package overview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/utils/ptr"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// detail is the little that is most worth knowing of a child.
func (p Printer) detail(atom *v2.Atom, child Child) string {
	if child.Err != nil {
		return unread(child.Err)
	}
	switch object := child.Object.(type) {
	case *appsv1.Deployment:
		return workloadDetail(object.Status.ReadyReplicas, object.Spec.Replicas, &object.Spec.Template)
	case *appsv1.StatefulSet:
		return workloadDetail(object.Status.ReadyReplicas, object.Spec.Replicas, &object.Spec.Template)
	case *corev1.Service:
		return serviceDetail(object)
	case *corev1.ConfigMap:
		if keys := len(object.Data) + len(object.BinaryData); keys != 1 {
			return fmt.Sprintf("%d keys", keys)
		}
		return "1 key"
	case *corev1.PersistentVolumeClaim:
		return claimDetail(atom, object)
	case *autoscalingv2.HorizontalPodAutoscaler:
		return fmt.Sprintf("%d to %d pods, wants %d", ptr.Deref(object.Spec.MinReplicas, 1), object.Spec.MaxReplicas, object.Status.DesiredReplicas)
	case *policyv1.PodDisruptionBudget:
		return fmt.Sprintf("disruptions allowed: %d", object.Status.DisruptionsAllowed)
	case *batchv1.CronJob:
		return p.cronJobDetail(atom, object)
	case *batchv1.Job:
		return p.hookDetail(object)
	default:
		return render.URLOf(object)
	}
}

func (p Printer) hookDetail(job *batchv1.Job) string {
	hook, result := "before", "Running"
	if job.Labels[v2.CheckLabel] != "" {
		hook = "check"
	}
	for _, condition := range job.Status.Conditions {
		if condition.Status == corev1.ConditionTrue {
			result = string(condition.Type)
		}
	}
	return list(hook, result, "age "+p.age(job.CreationTimestamp.Time))
}

func workloadDetail(ready int32, wanted *int32, template *corev1.PodTemplateSpec) string {
	parts := []string{fmt.Sprintf("%d/%d ready", ready, ptr.Deref(wanted, 1))}
	for _, container := range template.Spec.Containers {
		parts = append(parts, container.Image)
	}
	return list(parts...)
}

func serviceDetail(service *corev1.Service) string {
	address := cmp.Or(service.Spec.ExternalName, service.Spec.ClusterIP)
	if balancers := service.Status.LoadBalancer.Ingress; len(balancers) > 0 {
		address = cmp.Or(balancers[0].Hostname, balancers[0].IP)
	} else if service.Spec.Type == corev1.ServiceTypeLoadBalancer {
		address = "<pending>"
	}
	parts := []string{fmt.Sprint(service.Spec.Type, " ", address)}
	for _, port := range service.Spec.Ports {
		if port.NodePort != 0 {
			parts = append(parts, fmt.Sprintf("%d:%d/%s", port.Port, port.NodePort, port.Protocol))
		} else {
			parts = append(parts, fmt.Sprintf("%d/%s", port.Port, port.Protocol))
		}
	}
	return list(parts...)
}

func claimDetail(atom *v2.Atom, claim *corev1.PersistentVolumeClaim) string {
	parts := []string{string(claim.Status.Phase), claim.Spec.Resources.Requests.Storage().String()}
	for _, status := range atom.Status.VolumeClaims {
		if status.Name == claim.Name {
			parts = append(parts, status.Message)
		}
	}
	return list(parts...)
}

func (p Printer) cronJobDetail(atom *v2.Atom, cronJob *batchv1.CronJob) string {
	suspended, result := "", "not run yet"
	if ptr.Deref(cronJob.Spec.Suspend, false) {
		suspended = "suspended"
	}
	for _, status := range atom.Status.CronJobs {
		if status.Name == cronJob.Name && status.LastRunTime != nil {
			result = fmt.Sprintf("last run %s (%s ago)", status.LastResult, p.age(status.LastRunTime.Time))
		}
	}
	return list(cronJob.Spec.Schedule, suspended, result)
}

func list(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}
