package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
)

var tests = map[string]func(context.Context, *cluster) error{
	"atom-becomes-ready":          atomBecomesReady,
	"whole-app-runs":              wholeAppRuns,
	"failed-before-holds-release": failedBeforeHoldsRelease,
	"canary-awaits-promotion":     canaryAwaitsPromotion,
	"conversion-loses-nothing":    conversionLosesNothing,
	"replica-limit-holds":         replicaLimitHolds,
	"nodes-have-noderequests":     nodesHaveNoderequests,
	"rule-labels-and-unlabels":    ruleLabelsAndUnlabels,
	"cluster-rule-wins":           clusterRuleWins,
	"atoms-are-stored-as-v2":      atomsAreStoredAsV2,
}

func conversionLosesNothing(ctx context.Context, c *cluster) error {
	atom := c.newConfiguredAtom(0)
	atom.Spec.Rollout = &v2.Rollout{Canary: &v2.Canary{Steps: []v2.CanaryStep{{Weight: 20, Pause: "1m"}}}}
	atom.Spec.Upgradeable, atom.Spec.ServiceMetadata = true, &v2.ChildMetadata{Annotations: map[string]string{"example.com/note": "kept"}}
	if err := c.create(ctx, atom); err != nil {
		return err
	}
	key := client.ObjectKeyFromObject(atom)
	err := retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		var asV1 v1.Atom
		if err := c.Get(ctx, key, &asV1); err != nil {
			return err
		}
		asV1.Annotations, asV1.Spec.Deployment.MinReadySeconds = nil, 1
		return c.Update(ctx, &asV1)
	})
	if err != nil {
		return err
	}

	var back v2.Atom
	if err := c.Get(ctx, key, &back); err != nil {
		return err
	}
	atom.Spec.Deployment.MinReadySeconds = 1
	if !back.Spec.Upgradeable || back.Spec.Rollout == nil || len(back.Spec.ConfigMaps) == 0 || !equality.Semantic.DeepEqual(back.Spec, atom.Spec) {
		return fmt.Errorf("the Atom changed on its way through v1: %+v", back.Spec)
	}
	return nil
}

func replicaLimitHolds(ctx context.Context, c *cluster) error {
	atom := c.newAtom(math.MaxInt32)
	atom.Namespace, atom.Name = c.namespace, "too-many"
	switch err := c.Create(ctx, atom, client.DryRunAll); {
	case err == nil:
		return fmt.Errorf("an Atom with %d replicas was admitted", math.MaxInt32)
	case !strings.Contains(err.Error(), "replicas too many error"):
		return fmt.Errorf("the Atom was refused, but not for its replicas: %w", err)
	default:
		return nil
	}
}

func nodesHaveNoderequests(ctx context.Context, c *cluster) error {
	var nodes corev1.NodeList
	if err := c.List(ctx, &nodes); err != nil {
		return err
	}
	for _, node := range nodes.Items {
		err := await(ctx, c, client.ObjectKey{Name: node.Name}, func(request *nrv1.Noderequest) error {
			if request.Status.NodeName != node.Name {
				return fmt.Errorf("the Noderequest %s has no status", node.Name)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return countsAPod(ctx, c)
}

// countsAPod tells live Noderequests from those that an uninstalled operator left behind.
func countsAPod(ctx context.Context, c *cluster) error {
	pod := &corev1.Pod{Spec: c.idlePod()}
	pod.Spec.Containers[0].Resources = corev1.ResourceRequirements{
		Requests: corev1.ResourceList{corev1.ResourceEphemeralStorage: resource.MustParse("0")},
		Limits:   corev1.ResourceList{corev1.ResourceEphemeralStorage: resource.MustParse("1Ei")},
	}
	if err := c.create(ctx, pod); err != nil {
		return err
	}
	err := await(ctx, c, client.ObjectKeyFromObject(pod), func(found *corev1.Pod) error {
		if pod.Spec.NodeName = found.Spec.NodeName; pod.Spec.NodeName == "" {
			return errors.New("the test's pod is not scheduled")
		}
		return nil
	})
	if err != nil {
		return err
	}
	return await(ctx, c, client.ObjectKey{Name: pod.Spec.NodeName}, func(request *nrv1.Noderequest) error {
		if limits := request.Status.Resources[corev1.ResourceEphemeralStorage].Limits; limits.CmpInt64(1<<60) < 0 {
			return fmt.Errorf("the Noderequest %s does not count a new pod", request.Name)
		}
		return nil
	})
}

func atomsAreStoredAsV2(ctx context.Context, c *cluster) error {
	return await(ctx, c, client.ObjectKey{Name: "atoms.apps.atom"}, func(crd *apiextensionsv1.CustomResourceDefinition) error {
		if !slices.Equal(crd.Status.StoredVersions, []string{v2.GroupVersion.Version}) {
			return fmt.Errorf("storedVersions is %q: the migration has not finished", crd.Status.StoredVersions)
		}
		return nil
	})
}
