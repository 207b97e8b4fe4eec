package main

import (
	"context"
	"fmt"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/hack/localcluster"
)

// benchStrangers fills an Atom's namespace with objects of its children's kinds that are not its own.
func benchStrangers(ctx context.Context, results *report) {
	const each = 2500
	r := newRig(ctx, 0)
	defer r.stop()
	r.kubectl(ctx, "create", "clusterrolebinding", "secret-reader", "--clusterrole=atom-operator-secret-reader",
		"--serviceaccount="+localcluster.OperatorNamespace+":atom-operator-controller-manager")
	r.startOperator(ctx)
	atom := minimalAtom(0)
	// It has the operator watch the namespace's ConfigMaps and Secrets.
	atom.Spec.ReloadOnChange, atom.Spec.Deployment.Template.Spec.Containers[0].EnvFrom = true, []corev1.EnvFromSource{
		{ConfigMapRef: &corev1.ConfigMapEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: "other-0"}}},
		{SecretRef: &corev1.SecretEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: "other-0"}}},
	}
	atom.Spec.ConfigMaps = []v2.ConfigMap{{ChildMetadata: v2.ChildMetadata{Name: "settings"}}}
	atom.Spec.CronJobs = []v2.CronJob{{ChildMetadata: v2.ChildMetadata{Name: "report"}, Schedule: "@daily", Command: []string{"report"}}}
	ready := r.follow(ctx, &v2.AtomList{}, distinct(1, isReady))
	check(r.Create(ctx, atom))
	<-ready
	r.awaitIdle(ctx)
	before := r.heap(ctx)

	progress("Creating %d each of ConfigMaps, Secrets, claims and Jobs", each)
	inParallel(each, clients, func(i int) error {
		for _, object := range strangers(metav1.ObjectMeta{Namespace: atom.Namespace, Name: fmt.Sprint("other-", i)}) {
			check(r.Create(ctx, object))
		}
		return nil
	})
	r.awaitIdle(ctx)
	after := r.heap(ctx)
	results.add(fmt.Sprintf("heap beside %d objects that are no Atom's", 4*each), after/before, 1.05, "×", fmt.Sprintf("%.1f MiB against %.1f MiB", after, before))
}

func strangers(name metav1.ObjectMeta) []client.Object {
	pod := corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever, Containers: []corev1.Container{{Name: "job", Image: "job"}}}
	return []client.Object{
		&corev1.ConfigMap{ObjectMeta: name, Data: map[string]string{"text": strings.Repeat("a", 10<<10)}},
		&corev1.Secret{ObjectMeta: name, StringData: map[string]string{"text": strings.Repeat("a", 10<<10)}},
		&corev1.PersistentVolumeClaim{ObjectMeta: name, Spec: claimSpec()},
		&batchv1.Job{ObjectMeta: name, Spec: batchv1.JobSpec{Suspend: new(true), Template: corev1.PodTemplateSpec{Spec: pod}}},
	}
}
