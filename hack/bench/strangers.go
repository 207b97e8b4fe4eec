package main

import (
	"context"
	"fmt"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// benchStrangers fills an Atom's namespace with objects of its children's kinds that are not its own.
func benchStrangers(ctx context.Context, results *report) {
	const each = 2000
	r := newRig(ctx)
	defer r.stop()
	r.startOperator(ctx)
	atom := newAtom(0)
	atom.Spec.ServiceAccount = &v2.ServiceAccount{}
	atom.Spec.ConfigMaps = []v2.ConfigMap{{ChildMetadata: v2.ChildMetadata{Name: "settings"}}}
	atom.Spec.CronJobs = []v2.CronJob{{ChildMetadata: v2.ChildMetadata{Name: "report"}, Schedule: "@daily", Command: []string{"report"}}}
	ready := r.follow(ctx, &v2.AtomList{}, distinct(1, func(atom *v2.Atom) bool { return meta.IsStatusConditionTrue(atom.Status.Conditions, "Ready") }))
	check(r.Create(ctx, atom))
	<-ready
	r.awaitIdle(ctx)
	before := r.heap(ctx)

	progress("Creating %d each of ConfigMaps, ServiceAccounts, claims and Jobs", each)
	inParallel(each, clients, func(i int) error {
		for _, object := range strangers(metav1.ObjectMeta{Namespace: atom.Namespace, Name: fmt.Sprint("other-", i)}) {
			check(r.Create(ctx, object))
		}
		return nil
	})
	r.awaitIdle(ctx)
	after := r.heap(ctx)
	results.add(fmt.Sprintf("heap beside %d objects that are no Atom's", 4*each), after/before, 1.1, "×", fmt.Sprintf("%.1f MiB against %.1f MiB", after, before))
}

func strangers(name metav1.ObjectMeta) []client.Object {
	pod := corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever, Containers: []corev1.Container{{Name: "job", Image: "job"}}}
	return []client.Object{
		&corev1.ConfigMap{ObjectMeta: name, Data: map[string]string{"text": strings.Repeat("a", 10<<10)}},
		&corev1.ServiceAccount{ObjectMeta: name},
		&corev1.PersistentVolumeClaim{ObjectMeta: name, Spec: corev1.PersistentVolumeClaimSpec{
			AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")}},
		}},
		&batchv1.Job{ObjectMeta: name, Spec: batchv1.JobSpec{Suspend: new(true), Template: corev1.PodTemplateSpec{Spec: pod}}},
	}
}
