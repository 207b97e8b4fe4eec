package render

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// +kubebuilder:rbac:groups=batch,resources=cronjobs,verbs=get;list;watch;create;patch;delete

// CronJobKind names the kind of spec.cronJobs.
const CronJobKind = "CronJob"

var cronJobKind = &Kind{
	GroupVersionKind: batchv1.SchemeGroupVersion.WithKind(CronJobKind),
	Resource:         "cronjobs",
	AddToScheme:      batchv1.AddToScheme,
	New:              func() client.Object { return &batchv1.CronJob{} },
	NewList:          func() client.ObjectList { return &batchv1.CronJobList{} },
	render:           cronJobs,
}

func cronJobs(atom *v2.Atom, with inputs) (children []Child) {
	for i, asked := range atom.Spec.CronJobs {
		switch {
		case asked.Spec != nil:
			object := &batchv1.CronJob{ObjectMeta: objectMeta(atom, &asked.ChildMetadata), Spec: *asked.Spec.CronJobSpec.DeepCopy()}
			useAccount(atom, &object.Spec.JobTemplate.Spec.Template.Spec)
			children = append(children, listed(object, "cronJobs", i))
		case with.pods != nil:
			children = append(children, shortCronJob(atom, i, with.pods.selector, with.pods.template))
		}
	}
	return children
}

// IsShortForm reports whether a CronJob runs in the app's own pod template.
func IsShortForm(job v2.CronJob) bool { return job.Spec == nil }

// ShortCronJobs returns the CronJobs that run in the app's own pod template, given that and its selector.
// It leaves out one whose container the template lacks.
func ShortCronJobs(atom *v2.Atom, selector *metav1.LabelSelector, template *corev1.PodTemplateSpec) (children []Child) {
	for i, asked := range atom.Spec.CronJobs {
		isAsked := func(container corev1.Container) bool {
			return asked.Container == "" || container.Name == asked.Container
		}
		if IsShortForm(asked) && slices.ContainsFunc(template.Spec.Containers, isAsked) {
			children = append(children, shortCronJob(atom, i, selector, template).of(cronJobKind, atom))
		}
	}
	return children
}

func shortCronJob(atom *v2.Atom, index int, selector *metav1.LabelSelector, template *corev1.PodTemplateSpec) Child {
	asked := atom.Spec.CronJobs[index].DeepCopy()
	pod := jobTemplate(atom, template, selector, command{asked.Container, asked.Command, asked.Args})
	pod.Labels, pod.Annotations = labels.Merge(asked.PodLabels, pod.Labels), labels.Merge(pod.Annotations, asked.PodAnnotations)
	pod.Labels[v2.CronJobLabel] = Mark(asked.Name)
	child := listed(&batchv1.CronJob{ObjectMeta: objectMeta(atom, &asked.ChildMetadata), Spec: batchv1.CronJobSpec{
		Schedule: asked.Schedule, TimeZone: asked.TimeZone, ConcurrencyPolicy: asked.ConcurrencyPolicy, Suspend: asked.Suspend,
		JobTemplate: batchv1.JobTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{v2.NameLabel: Mark(atom.Name)}},
			Spec:       batchv1.JobSpec{Template: pod},
		},
	}}, "cronJobs", index)
	child.SpecPath = child.MetadataPath
	child.origins = map[string]string{
		"schedule": "schedule", "timeZone": "timeZone", "concurrencyPolicy": "concurrencyPolicy", "labels": "podLabels", "annotations": "podAnnotations",
	}
	return child
}
