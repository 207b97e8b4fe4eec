package main

import (
	"context"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// logSource finds pods whose logs are an Atom's.
type logSource struct {
	selector labels.Selector
	// own drops those of the selected pods that are another's.
	own func([]*corev1.Pod) ([]*corev1.Pod, error)
}

// logSourcesOf returns sources that share no pod, and what to say if they have none.
func logSourcesOf(ctx context.Context, kube *cluster, atom *v2.Atom) (sources []logSource, whyNone string, err error) {
	if kind, _ := render.WorkloadOf(atom); kind == nil {
		selector, err := labels.Parse(batchv1.ControllerUidLabel)
		own := func(pods []*corev1.Pod) ([]*corev1.Pod, error) { return keepCronJobPods(ctx, kube, atom, pods) }
		return []logSource{{selector, own}}, atom.Name + " has only CronJobs, and no pod of theirs exists now.", err
	}
	app, err := kube.appPods(ctx, atom)
	if err != nil {
		return nil, "", err
	}
	selector, err := metav1.LabelSelectorAsSelector(app.Selector)
	own := func(pods []*corev1.Pod) ([]*corev1.Pod, error) {
		return slices.DeleteFunc(pods, func(pod *corev1.Pod) bool { return !app.Has(pod) }), nil
	}
	// A canary's pods may lack a label of the workload's selector.
	canary := logSource{labels.SelectorFromSet(labels.Set{v2.CanaryLabel: render.Mark(atom.Name)}), func(pods []*corev1.Pod) ([]*corev1.Pod, error) {
		return slices.DeleteFunc(pods, app.Has), nil
	}}
	return []logSource{{selector, own}, canary}, atom.Name + " has no pods now.", err
}

func listLogPods(ctx context.Context, kube *cluster, sources []logSource) (all []*corev1.Pod, _ error) {
	for _, source := range sources {
		pods, err := kube.listPods(ctx, source.selector)
		if err == nil {
			pods, err = source.own(pods)
		}
		if all = append(all, pods...); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// keepCronJobPods goes by owners, since the Jobs of a CronJob in the long form have no label of the Atom's.
func keepCronJobPods(ctx context.Context, kube *cluster, atom *v2.Atom, pods []*corev1.Pod) ([]*corev1.Pod, error) {
	var jobs batchv1.JobList
	err := kube.List(ctx, &jobs, client.InNamespace(atom.Namespace))
	own := sets.New[types.UID]()
	for _, job := range jobs.Items {
		owner := metav1.GetControllerOf(&job)
		if owner != nil && owner.Kind == render.CronJobKind && slices.ContainsFunc(atom.Status.CronJobs, func(c v2.CronJobStatus) bool { return c.Name == owner.Name }) {
			own.Insert(job.UID)
		}
	}
	return slices.DeleteFunc(pods, func(pod *corev1.Pod) bool { return !own.Has(types.UID(pod.Labels[batchv1.ControllerUidLabel])) }), err
}
