package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// fieldManager starts with "kubectl" so that Flux undoes the plugin's edits as it does kubectl's.
const fieldManager = "kubectl-atom"

var atomKind = v2.GroupVersion.WithKind("Atom")

// cluster is a connection, and the namespace that the user has chosen.
type cluster struct {
	client.WithWatch
	config    *rest.Config
	namespace string
}

func (c *cli) connect() (*cluster, error) {
	config, err := c.kube.ToRESTConfig()
	if err != nil {
		return nil, err
	}
	namespace, _, err := c.kube.ToRawKubeConfigLoader().Namespace()
	if err != nil {
		return nil, err
	}
	scheme := runtime.NewScheme()
	if err := errors.Join(clientgoscheme.AddToScheme(scheme), render.AddToScheme(scheme), v2.AddToScheme(scheme), nrv1.AddToScheme(scheme)); err != nil {
		return nil, err
	}
	connection, err := client.NewWithWatch(config, client.Options{Scheme: scheme, FieldOwner: fieldManager})
	return &cluster{connection, config, namespace}, err
}

// connectTo also reads an Atom.
func (c *cli) connectTo(ctx context.Context, name string) (*cluster, *v2.Atom, error) {
	kube, err := c.connect()
	if err != nil {
		return nil, nil, err
	}
	atom, err := kube.atom(ctx, name)
	return kube, atom, err
}

func (c *cluster) atom(ctx context.Context, name string) (*v2.Atom, error) {
	atom := &v2.Atom{}
	return atom, c.readAtom(ctx, name, atom)
}

// readAtom takes a name with or without the kind that kubectl puts before it.
func (c *cluster) readAtom(ctx context.Context, name string, into client.Object) error {
	for _, kind := range []string{"atom/", "atoms/", "at/", "atom.apps.atom/"} {
		name = strings.TrimPrefix(name, kind)
	}
	if strings.Contains(name, "/") {
		return fmt.Errorf("%q is not the name of an Atom; `kubectl atom status` lists them", name)
	}
	err := c.Get(ctx, c.key(name), into)
	if apierrors.IsNotFound(err) {
		return fmt.Errorf("namespace %s has no Atom %q", c.namespace, name)
	}
	// Decoding into a Go type clears it.
	into.GetObjectKind().SetGroupVersionKind(atomKind)
	return explainNoAtoms(err)
}

func (c *cluster) key(name string) client.ObjectKey {
	return client.ObjectKey{Namespace: c.namespace, Name: name}
}

// fromCache has the API server answer a list from memory. For a consistent one, an older server reads the whole kind from etcd.
func fromCache() client.ListOption {
	return &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: "0"}}
}

// explainNoAtoms rewords the error of a cluster that lacks the CRD.
func explainNoAtoms(err error) error {
	if meta.IsNoMatchError(err) {
		return fmt.Errorf("the cluster does not serve %s; install the operator", v2.GroupVersion)
	}
	return err
}
