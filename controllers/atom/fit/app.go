package fit

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/validation"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// App is a workload that wants placing. The pods of the Deployment or StatefulSet of its name are its own.
type App struct {
	types.NamespacedName
	Replicas int32
	// Pod is the template's spec, and Before what it was. That is nil if it is not known.
	Pod, Before *corev1.PodSpec
}

// AppOf describes the workload of an Atom that has one. Old is the stored Atom, and empty if there is none.
func AppOf(atom, old *v2.Atom) App {
	specified := workload.InSpec(atom)
	name := types.NamespacedName{Namespace: atom.Namespace, Name: workload.RefOf(atom).Name}
	app := App{NamespacedName: name, Replicas: validation.FewestReplicas(atom), Pod: &specified.Template().Spec}
	if before := workload.InSpec(old); old.UID != "" && before != nil {
		app.Before = &before.Template().Spec
		if atom.Spec.Autoscaling == nil {
			// Unlike the count of all pods, this leaves out a rollout's surge.
			app.Replicas = ptr.Deref(specified.Replicas(), old.Status.Workflow.UpdatedReplicas)
		}
	}
	return app
}

// runs reports whether the pod is one of the app's replicas.
func (a App) runs(pod *podcache.Pod) bool {
	return !pod.Finished && !pod.Terminating && pod.Namespace == a.Namespace && pod.Controller().Workload().Name == a.Name
}
