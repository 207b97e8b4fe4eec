package main

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/manifest"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/placement"
	"github.com/atom-operator/atom-operator/controllers/atom/fit"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// fitWorkload is an app to place, and the pods that it has now.
type fitWorkload struct {
	name string
	app  fit.App
	pods []*corev1.Pod
}

// stored returns the Atom, Deployment or StatefulSet that a manifest would update, or nil. Other kinds' pods all count as new.
func (c *cluster) stored(ctx context.Context, object client.Object) (client.Object, error) {
	switch object.(type) {
	case *v2.Atom:
		return c.find(ctx, object.GetName(), &v2.Atom{})
	case *appsv1.Deployment:
		return c.find(ctx, object.GetName(), &appsv1.Deployment{})
	case *appsv1.StatefulSet:
		return c.find(ctx, object.GetName(), &appsv1.StatefulSet{})
	default:
		return nil, nil
	}
}

// find returns nil if there is no such object. A manifest with generateName has no name, and is always new.
func (c *cluster) find(ctx context.Context, name string, into client.Object) (client.Object, error) {
	if name == "" {
		return nil, nil
	}
	if err := c.Get(ctx, c.key(name), into); err != nil {
		return nil, explainNoAtoms(client.IgnoreNotFound(err))
	}
	return into, nil
}

// withPods lists the pods by the selector of the workload that runs, which an Atom may have yet to adopt.
func (c *cluster) withPods(ctx context.Context, object, stored client.Object) (workload fitWorkload, err error) {
	workload = fitWorkload{name: manifest.NameOf(object), app: placement.AppOf(object, stored)}
	running := stored
	if atom, isAtom := object.(*v2.Atom); isAtom {
		kind, name := render.WorkloadOf(atom)
		running, err = c.find(ctx, name, kind.New())
	}
	if running == nil {
		return workload, err
	}
	selector, err := metav1.LabelSelectorAsSelector(inspect.PodsOf(running).Selector)
	if err == nil {
		workload.pods, err = c.listPods(ctx, selector)
	}
	return workload, err
}
