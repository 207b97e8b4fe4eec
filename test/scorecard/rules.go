package main

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
)

const ruleKey = "example.com/labelled"

func ruleLabelsAndUnlabels(ctx context.Context, c *cluster) error {
	return c.setsAndUndoes(ctx, &plv1.PodLabeler{Spec: ruleSpec("yes")}, "yes", "")
}

func clusterRuleWins(ctx context.Context, c *cluster) error {
	if err := c.create(ctx, &plv1.PodLabeler{Spec: ruleSpec("by-namespace")}); err != nil {
		return err
	}
	return c.setsAndUndoes(ctx, &plv1.ClusterPodLabeler{Spec: plv1.ClusterPodLabelerSpec{
		NamespaceSelector: &metav1.LabelSelector{MatchLabels: map[string]string{corev1.LabelMetadataName: c.namespace}},
		PodLabelerSpec:    ruleSpec("by-cluster"),
	}}, "by-cluster", "by-namespace")
}

// ownLabels are on this test's pods alone.
func ownLabels() map[string]string {
	return map[string]string{"example.com/scorecard": ownName()}
}

func ruleSpec(value string) plv1.PodLabelerSpec {
	return plv1.PodLabelerSpec{Selector: &metav1.LabelSelector{MatchLabels: ownLabels()}, LabelKey: ruleKey, LabelValue: value}
}

// setsAndUndoes checks a pod's label while a rule exists, and after it has gone.
func (c *cluster) setsAndUndoes(ctx context.Context, rule client.Object, during, after string) error {
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Labels: ownLabels()}, Spec: c.idlePod()}
	awaitValue := func(want string) error {
		return await(ctx, c, client.ObjectKeyFromObject(pod), func(pod *corev1.Pod) error {
			if pod.Labels[ruleKey] != want {
				return fmt.Errorf("the pod's label %s is %q, not %q", ruleKey, pod.Labels[ruleKey], want)
			}
			return nil
		})
	}
	if err := errors.Join(c.create(ctx, pod), c.create(ctx, rule)); err != nil {
		return err
	}
	if err := awaitValue(during); err != nil {
		return err
	}
	if err := c.Delete(ctx, rule); err != nil {
		return err
	}
	return awaitValue(after)
}
