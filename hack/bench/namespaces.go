package main

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
)

const tenants = labelledPods / podsPerApp

func tenantOf(pod int) string { return fmt.Sprint("tenant-", pod/podsPerApp) }

// benchNamespaces has a bare client put one label on every pod, and then a ClusterPodLabeler another.
func benchNamespaces(ctx context.Context, results *report) {
	r := newRig(ctx, 0)
	defer r.stop()
	progress("Making %d pods in %d namespaces", labelledPods, tenants)
	r.createNodes(ctx, 0, labelledPods/podsPerNode+1)
	inParallel(tenants, clients, func(i int) error { return r.createNamespace(ctx, tenantOf(i*podsPerApp)) })
	r.createPods(ctx, 0, labelledPods, tenantOf)
	r.startOperator(ctx)

	baseline := r.timeLabelling(ctx, "Labelling them with a bare client", "owner", metav1.NamespaceAll, func() { r.patchLabels(ctx, "owner", tenantOf) })
	awaitProfile := r.profileCPU(ctx, "cluster-labelling-cpu")
	rule := &plv1.ClusterPodLabeler{ObjectMeta: metav1.ObjectMeta{Name: "team"}}
	rule.Spec.LabelKey, rule.Spec.LabelValue = "team", "a"
	took := r.timeLabelling(ctx, "Labelling them with a rule", "team", metav1.NamespaceAll, func() { check(r.Create(ctx, rule)) })
	awaitProfile()
	check(r.cluster.Await(ctx, "the rule's status", func(ctx context.Context) error {
		if err := r.Get(ctx, client.ObjectKeyFromObject(rule), rule); err != nil || rule.Status.Labelled == labelledPods {
			return err
		}
		return fmt.Errorf("it counts %d labelled pods", rule.Status.Labelled)
	}))

	results.addRatio("one rule labelling 5000 pods in 500 namespaces", took, baseline, 1.25)
	writes := r.serverMetrics(ctx).sum("apiserver_request_total", `resource="clusterpodlabelers"`, `subresource="status"`)
	results.add("writes of its status", writes, 15, "", "")
}
