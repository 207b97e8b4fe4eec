package main

import (
	"context"
	"encoding/json"
	"fmt"

	"golang.org/x/sync/errgroup"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/kubectl/pkg/util/podutils"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/overview"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

const maxParallelReads = 8

// readApp reads what it can, and records why it cannot read the rest.
func (c *cluster) readApp(ctx context.Context, atom *v2.Atom) overview.App {
	app := overview.App{Atom: atom}
	for _, child := range atom.Status.Children {
		if child.Kind != render.RevisionKind {
			app.Children = append(app.Children, overview.Child{Kind: child.Kind, Name: child.Name})
		}
	}
	if atom.Spec.Rollout != nil || atom.Status.Rollout != nil {
		// The Atom's message names the Job, for those who may not list it.
		jobs, _ := c.hookJobs(ctx, atom)
		for i, job := range jobs {
			app.Children = append(app.Children, overview.Child{Kind: overview.JobKind, Name: job.Name, Object: &jobs[i]})
		}
	}
	var reads errgroup.Group
	reads.SetLimit(maxParallelReads)
	for i := range app.Children {
		reads.Go(func() error {
			c.readChild(ctx, &app.Children[i])
			return nil
		})
	}
	_ = reads.Wait()
	return app
}

func (c *cluster) readChild(ctx context.Context, child *overview.Child) {
	// A later operator may have kinds that this release does not know.
	if kind := render.KindNamed(child.Kind); kind != nil && child.Object == nil {
		child.Object = kind.New()
		child.Err = c.Get(ctx, c.key(child.Name), child.Object)
	}
	if child.Err == nil && inspect.ReplicasOf(child.Object) != nil {
		child.Pods, child.PodsErr = c.readPodRows(ctx, child.Object)
	}
}

// readPodRows asks for a table, so that a pod's state is worded as in `kubectl get pods`.
func (c *cluster) readPodRows(ctx context.Context, workload client.Object) (rows []overview.Pod, err error) {
	core, err := corev1client.NewForConfig(c.config)
	if err != nil {
		return nil, err
	}
	pods := inspect.PodsOf(workload)
	var table metav1.Table
	if err := core.RESTClient().Get().Namespace(c.namespace).Resource("pods").
		SetHeader("Accept", "application/json;as=Table;v=v1;g=meta.k8s.io").
		Param("labelSelector", metav1.FormatLabelSelector(pods.Selector)).Param("includeObject", string(metav1.IncludeObject)).
		Do(ctx).Into(&table); err != nil {
		return nil, err
	}
	label, latest := c.latestPodLabel(ctx, workload)
	for _, row := range table.Rows {
		pod := &corev1.Pod{}
		if err := json.Unmarshal(row.Object.Raw, pod); err != nil {
			return nil, err
		}
		cells := map[string]string{}
		for i, column := range table.ColumnDefinitions {
			cells[column.Name] = fmt.Sprint(row.Cells[i])
		}
		if pods.Has(pod) {
			rows = append(rows, overview.Pod{
				Name: pod.Name, Ready: cells["Ready"], State: cells["Status"], Restarts: cells["Restarts"], Age: cells["Age"],
				IsReady: podutils.IsPodReady(pod), IsOld: latest != "" && pod.Labels[label] != latest,
			})
		}
	}
	return rows, nil
}

// latestPodLabel returns the label that pods of the latest revision have. Its value is empty if that cannot be told.
func (c *cluster) latestPodLabel(ctx context.Context, workload client.Object) (key, value string) {
	if set, ok := workload.(*appsv1.StatefulSet); ok {
		return appsv1.StatefulSetRevisionLabel, set.Status.UpdateRevision
	}
	var sets appsv1.ReplicaSetList
	if c.List(ctx, &sets, client.InNamespace(c.namespace), client.MatchingLabels(inspect.PodsOf(workload).Selector.MatchLabels)) != nil {
		return "", ""
	}
	for _, set := range sets.Items {
		if metav1.IsControlledBy(&set, workload) && set.Annotations[render.RevisionAnnotation] == workload.GetAnnotations()[render.RevisionAnnotation] {
			return appsv1.DefaultDeploymentUniqueLabelKey, set.Labels[appsv1.DefaultDeploymentUniqueLabelKey]
		}
	}
	return "", ""
}
