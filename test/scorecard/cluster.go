package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/go-logr/logr"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/config"
	"sigs.k8s.io/controller-runtime/pkg/log"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
)

// cluster is a client that remembers what it creates.
type cluster struct {
	client.Client
	namespace, image string
	created          []client.Object
}

func connect(ctx context.Context) (*cluster, error) {
	log.SetLogger(logr.Discard())
	restConfig, err := config.GetConfig()
	if err != nil {
		return nil, err
	}
	restConfig.WarningHandlerWithContext = rest.NoWarnings{}
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(corev1.AddToScheme, appsv1.AddToScheme, batchv1.AddToScheme, apiextensionsv1.AddToScheme,
		v1.AddToScheme, v2.AddToScheme, nrv1.AddToScheme, plv1.AddToScheme)
	if err := builder.AddToScheme(scheme); err != nil {
		return nil, err
	}
	c := &cluster{namespace: os.Getenv("SCORECARD_NAMESPACE")}
	if c.Client, err = client.New(restConfig, client.Options{Scheme: scheme}); err != nil {
		return nil, err
	}

	var self corev1.Pod
	if err := c.Get(ctx, c.key(ownName()), &self); err != nil {
		return nil, fmt.Errorf("reading the test's own pod; run it as the service account in config/scorecard/access.yaml: %w", err)
	}
	c.image = self.Spec.Containers[0].Image
	return c, nil
}

func (c *cluster) create(ctx context.Context, object client.Object) error {
	object.SetNamespace(c.namespace)
	object.SetGenerateName("scorecard-")
	if err := c.Create(ctx, object); err != nil {
		return err
	}
	c.created = append(c.created, object)
	return nil
}

func (c *cluster) cleanUp(ctx context.Context) error {
	var errs []error
	for _, object := range c.created {
		errs = append(errs, client.IgnoreNotFound(c.Delete(ctx, object, client.PropagationPolicy(metav1.DeletePropagationBackground))))
	}
	return errors.Join(errs...)
}

// patience is how long one thing may take to happen.
const patience = 45 * time.Second

// await reads an object until check has no complaint, and otherwise returns the last one.
func await[T any, P interface {
	*T
	client.Object
}](ctx context.Context, c *cluster, key client.ObjectKey, check func(P) error) error {
	var complaint error
	if wait.PollUntilContextTimeout(ctx, 250*time.Millisecond, patience, true, func(ctx context.Context) (bool, error) {
		object := P(new(T))
		if err := c.Get(ctx, key, object); err == nil {
			complaint = check(object)
		} else if ctx.Err() == nil || complaint == nil {
			complaint = err
		}
		return complaint == nil, nil
	}) != nil {
		return complaint
	}
	return nil
}

// idlePod meets the restricted Pod Security level.
func (c *cluster) idlePod() corev1.PodSpec {
	return corev1.PodSpec{Containers: []corev1.Container{{
		Name: "app", Image: c.image, Args: []string{idleCommand},
		SecurityContext: &corev1.SecurityContext{
			RunAsNonRoot:             new(true),
			AllowPrivilegeEscalation: new(false),
			Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
			SeccompProfile:           &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		},
	}}}
}

func (c *cluster) newAtom(replicas int32) *v2.Atom {
	return &v2.Atom{Spec: v2.AtomSpec{
		Deployment: appsv1.DeploymentSpec{Replicas: &replicas, Template: corev1.PodTemplateSpec{Spec: c.idlePod()}},
		Service:    &corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 80}}},
	}}
}
