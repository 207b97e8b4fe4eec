package controllers

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
)

// crdWait ends before the liveness probe, which nothing answers yet, would end the pod.
const crdWait = 30 * time.Second

// awaitCRDs gives CRDs that were made together with the pod time to be served. Whatever needs one that is still missing says so.
func awaitCRDs(ctx context.Context, config *rest.Config) error {
	httpClient, err := rest.HTTPClientFor(config)
	if err != nil {
		return err
	}
	mapper, err := apiutil.NewDynamicRESTMapper(config, httpClient)
	if err != nil {
		return err
	}
	err = wait.PollUntilContextTimeout(ctx, 500*time.Millisecond, crdWait, true, func(context.Context) (bool, error) {
		for _, kind := range []schema.GroupVersionKind{
			v2.GroupVersion.WithKind("Atom"), nrv1.GroupVersion.WithKind("Noderequest"),
			plv1.GroupVersion.WithKind("PodLabeler"), plv1.GroupVersion.WithKind("ClusterPodLabeler"),
		} {
			if _, err := mapper.RESTMapping(kind.GroupKind(), kind.Version); meta.IsNoMatchError(err) {
				return false, nil
			} else if err != nil {
				return false, err
			}
		}
		return true, nil
	})
	if wait.Interrupted(err) {
		return ctx.Err()
	}
	return err
}
