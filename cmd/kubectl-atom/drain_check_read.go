package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/drain"
)

// readForDrain reads the drained nodes, what bears on their pods, and the Noderequests of the rest.
func (c *cluster) readForDrain(ctx context.Context, names []string, selector labels.Selector) (*drain.Cluster, error) {
	nodes, err := c.nodesForDrain(ctx, names, selector)
	if err != nil {
		return nil, err
	}
	snapshot := &drain.Cluster{Nodes: nodes}
	// These come before any node's pods, so that one which is placed in between counts twice, rather than not at all.
	// On a recent server, this consistent read also brings the cache up to date.
	if snapshot.Unscheduled, err = c.podsOnNode(ctx, ""); err != nil {
		return nil, err
	}
	if err := c.readNodes(ctx, slices.DeleteFunc(slices.Clone(nodes), func(node *drain.Node) bool { return !node.Drained })); err != nil {
		return nil, err
	}
	snapshot.Namespaces = drain.NamespacesOf(nodes)
	if err := c.readNamespaces(ctx, snapshot.Namespaces); err != nil {
		return nil, err
	}
	reads, ctx := parallelReads(ctx)
	for _, budget := range drain.BudgetsToRead(snapshot) {
		reads.Go(func() error {
			selector, err := metav1.LabelSelectorAsSelector(budget.Spec.Selector)
			if err != nil {
				return err
			}
			return c.List(ctx, &budget.Pods, client.InNamespace(budget.Namespace), client.MatchingLabelsSelector{Selector: selector}, fromCache())
		})
	}
	return snapshot, reads.Wait()
}

// checkDrain reads a few of the other nodes, and more only if those do not settle where the pods go.
func (c *cluster) checkDrain(ctx context.Context, snapshot *drain.Cluster, options drain.Options) (report drain.Report, _ error) {
	const atFirst, later, perDrainedNode = 16, 112, 2
	var drained int
	for _, node := range snapshot.Nodes {
		if node.Drained {
			drained++
		}
	}
	for _, batch := range []int{atFirst, later} {
		if err := c.readNodes(ctx, drain.NodesToRead(snapshot, batch+perDrainedNode*drained)); err != nil {
			return report, err
		}
		// The emptiest nodes are read first, and are also those that an autoscaler deletes.
		snapshot.Nodes = slices.DeleteFunc(snapshot.Nodes, func(node *drain.Node) bool { return node.Live != nil && node.Live.UID == "" })
		if report = drain.Check(snapshot, options); !report.DoubtsPlacement() {
			break
		}
	}
	return report, nil
}

func (c *cluster) nodeMetadata(ctx context.Context) ([]metav1.PartialObjectMetadata, error) {
	var list metav1.PartialObjectMetadataList
	list.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("NodeList"))
	err := c.List(ctx, &list)
	return list.Items, err
}

// nodesForDrain goes by the Nodes, since a Noderequest may be missing or left over.
func (c *cluster) nodesForDrain(ctx context.Context, names []string, selector labels.Selector) (nodes []*drain.Node, _ error) {
	existing, err := c.nodeMetadata(ctx)
	if err != nil {
		return nil, err
	}
	unseen := sets.Set[string]{}
	for _, name := range names {
		unseen.Insert(strings.TrimPrefix(name, "node/"))
	}
	for _, node := range existing {
		nodes = append(nodes, &drain.Node{Name: node.Name, Drained: unseen.Has(node.Name) || len(names) == 0 && selector.Matches(labels.Set(node.Labels))})
		unseen.Delete(node.Name)
	}
	if len(unseen) > 0 {
		return nil, fmt.Errorf("the cluster has no node %q", sets.List(unseen)[0])
	}
	if !slices.ContainsFunc(nodes, func(node *drain.Node) bool { return node.Drained }) {
		return nil, fmt.Errorf("no node has the labels %s", selector)
	}

	requests, err := c.noderequests(ctx, labels.Everything())
	byName := map[string]*nrv1.Noderequest{}
	for i := range requests {
		byName[requests[i].Name] = &requests[i]
	}
	for _, node := range nodes {
		node.Summary = byName[node.Name]
	}
	return nodes, err
}

func (c *cluster) readNodes(ctx context.Context, nodes []*drain.Node) error {
	reads, ctx := parallelReads(ctx)
	for _, node := range nodes {
		reads.Go(func() (err error) {
			node.Pods, err = c.podsOnNode(ctx, node.Name, fromCache())
			return err
		})
		reads.Go(func() error {
			node.Live = &corev1.Node{}
			if node.Drained {
				return c.Get(ctx, client.ObjectKey{Name: node.Name}, node.Live)
			}
			return c.getIfFound(ctx, "", node.Name, node.Live)
		})
		reads.Go(func() error {
			var storage storagev1.CSINode
			err := c.getIfFound(ctx, "", node.Name, &storage)
			node.Drivers = storage.Spec.Drivers
			return err
		})
	}
	return reads.Wait()
}

func (c *cluster) podsOnNode(ctx context.Context, node string, options ...client.ListOption) ([]corev1.Pod, error) {
	var pods corev1.PodList
	err := c.List(ctx, &pods, append(options, client.MatchingFields{"spec.nodeName": node})...)
	return pods.Items, err
}

func (c *cluster) readNamespaces(ctx context.Context, namespaces map[string]*drain.Namespace) error {
	reads, ctx := parallelReads(ctx)
	for name, namespace := range namespaces {
		reads.Go(func() error { return c.List(ctx, &namespace.Quotas, client.InNamespace(name)) })
		reads.Go(func() error { return c.List(ctx, &namespace.LimitRanges, client.InNamespace(name)) })
		reads.Go(func() error {
			var budgets policyv1.PodDisruptionBudgetList
			err := c.List(ctx, &budgets, client.InNamespace(name))
			for _, budget := range budgets.Items {
				namespace.Budgets = append(namespace.Budgets, &drain.Budget{PodDisruptionBudget: budget})
			}
			return err
		})
		for key, controller := range namespace.Controllers {
			reads.Go(func() error { return c.getIfFound(ctx, name, key.Name, controller) })
		}
		for claimName, claim := range namespace.Claims {
			reads.Go(func() error {
				if err := c.getIfFound(ctx, name, claimName, &claim.PersistentVolumeClaim); err != nil || claim.Spec.VolumeName == "" {
					return err
				}
				return c.getIfFound(ctx, "", claim.Spec.VolumeName, &claim.Volume)
			})
		}
	}
	return reads.Wait()
}

func (c *cluster) getIfFound(ctx context.Context, namespace, name string, into client.Object) error {
	return client.IgnoreNotFound(c.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, into))
}

func parallelReads(ctx context.Context) (*errgroup.Group, context.Context) {
	const atOnce = 16
	reads, ctx := errgroup.WithContext(ctx)
	reads.SetLimit(atOnce)
	return reads, ctx
}
