package main

import (
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

const usualAtoms, manyAtoms, wholeApps = 500, 5000, 200

// load is a number of like apps.
type load struct {
	name  string
	atoms []*v2.Atom
}

func newLoad(count int, what string, newAtom func(i int) *v2.Atom) load {
	l := load{name: fmt.Sprint(count, " ", what)}
	for i := range count {
		l.atoms = append(l.atoms, newAtom(i))
	}
	return l
}

func minimalLoad(count int) load { return newLoad(count, "minimal Atoms", minimalAtom) }

// minimalAtom has a Service and no pods.
func minimalAtom(i int) *v2.Atom {
	name := fmt.Sprint("app-", i)
	labels := map[string]string{"app": name}
	return &v2.Atom{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: name}, Spec: v2.AtomSpec{
		Deployment: appsv1.DeploymentSpec{
			Replicas: new(int32(0)),
			Selector: &metav1.LabelSelector{MatchLabels: labels},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: labels},
				Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: "nginx:1.27", Ports: []corev1.ContainerPort{{ContainerPort: 80}}}}},
			},
		},
		Service: &corev1.ServiceSpec{Selector: labels, Ports: []corev1.ServicePort{{Port: 80}}},
	}}
}

//go:embed app.yaml
var appYAML string

func wholeApp(i int) *v2.Atom {
	atom := &v2.Atom{}
	check(yaml.UnmarshalStrict([]byte(strings.ReplaceAll(appYAML, "NAME", fmt.Sprint("app-", i))), atom))
	return atom
}

// plainObjects are what one would write for an app without the operator, with the Deployment last.
func plainObjects(atom *v2.Atom) (objects []client.Object) {
	copies := map[string]string{}
	for _, child := range slices.Backward(render.Children(atom, nil)) {
		if name := render.CopiedName(child.Object); name != "" {
			copies[child.Object.GetName()] = name
			continue
		}
		if deployment, ok := child.Object.(*appsv1.Deployment); ok {
			render.UsePlainNames(&deployment.Spec.Template.Spec, copies)
		}
		child.Object.SetOwnerReferences(nil)
		child.Object.SetLabels(nil)
		objects = append(objects, child.Object)
	}
	return objects
}

// spreadAtoms returns many minimal Atoms, the usual number to a namespace, and makes those.
func (r *rig) spreadAtoms(ctx context.Context) load {
	l := minimalLoad(manyAtoms)
	for i, atom := range l.atoms {
		if atom.Namespace = fmt.Sprint("apps-", i/usualAtoms); i%usualAtoms == 0 {
			check(r.createNamespace(ctx, atom.Namespace))
		}
	}
	return l
}
