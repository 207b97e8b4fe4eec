// Package placement finds the pods that manifests ask for, and words where they fit.
package placement

import (
	"cmp"
	"fmt"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/manifest"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/podtemplate"
	"github.com/atom-operator/atom-operator/controllers/atom/fit"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
)

// Decode returns nil for a document that asks for no number of pods, such as a Service, a DaemonSet or an Atom that has only CronJobs.
func Decode(document *manifest.Document) (client.Object, error) {
	if document.IsAtom() {
		atom, err := document.Atom()
		if err != nil || podtemplate.Of(atom) == nil && len(atom.Spec.CronJobs) > 0 {
			return nil, err
		}
		return atom, document.Wrap(cmp.Or(manifest.First(inspect.Validate(atom)), manifest.First(podsOfAtom(atom).validate())))
	}
	workloads := map[schema.GroupVersionKind]client.Object{
		appsv1.SchemeGroupVersion.WithKind("Deployment"):            &appsv1.Deployment{},
		appsv1.SchemeGroupVersion.WithKind("StatefulSet"):           &appsv1.StatefulSet{},
		appsv1.SchemeGroupVersion.WithKind("ReplicaSet"):            &appsv1.ReplicaSet{},
		batchv1.SchemeGroupVersion.WithKind("Job"):                  &batchv1.Job{},
		batchv1.SchemeGroupVersion.WithKind("CronJob"):              &batchv1.CronJob{},
		corev1.SchemeGroupVersion.WithKind("ReplicationController"): &corev1.ReplicationController{},
		corev1.SchemeGroupVersion.WithKind("Pod"):                   &corev1.Pod{},
	}
	given := document.GroupVersionKind()
	object := workloads[given]
	if object == nil {
		for known := range workloads {
			// An operator's kind may have the same name, in a group of its own.
			if strings.EqualFold(given.Kind, known.Kind) && !strings.Contains(given.Group, ".") {
				return nil, document.Wrap(fmt.Errorf("write apiVersion: %s and kind: %s", known.GroupVersion(), known.Kind))
			}
		}
		return nil, nil
	}
	if err := manifest.Decode(document.JSON, object); err != nil {
		return nil, document.Wrap(err)
	}
	return object, document.Wrap(manifest.First(podsOf(object).validate()))
}

// AppOf takes what Decode returned, and the same object as the cluster has it. That is nil if it has none.
func AppOf(object, stored client.Object) fit.App {
	if atom, isAtom := object.(*v2.Atom); isAtom {
		return appOfAtom(atom, stored)
	}
	wanted, before := podsOf(object), podsOf(stored)
	return fit.App{
		NamespacedName: client.ObjectKeyFromObject(object),
		Replicas:       ptr.Deref(wanted.replicas, ptr.Deref(before.replicas, 1)),
		Pod:            withClaims(wanted.spec, wanted.claims),
		Before:         before.spec,
	}
}

func appOfAtom(atom *v2.Atom, stored client.Object) fit.App {
	old, exists := stored.(*v2.Atom)
	if !exists {
		old = &v2.Atom{}
	}
	// Admission sees an Atom with the stored status, whatever the manifest has.
	atom = atom.DeepCopy()
	atom.Status = old.Status
	app := fit.AppOf(atom, old)
	app.Pod = withClaims(app.Pod, podsOfAtom(atom).claims)
	return app
}

// withClaims adds the volumes that a StatefulSet's controller would.
func withClaims(spec *corev1.PodSpec, claims []corev1.PersistentVolumeClaim) *corev1.PodSpec {
	spec = spec.DeepCopy()
	for _, claim := range claims {
		spec.Volumes = append(spec.Volumes, corev1.Volume{
			Name: claim.Name, VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name}},
		})
	}
	return spec
}
