package podlabeler

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
	"github.com/atom-operator/atom-operator/controllers/podlabeler/plan"
)

func (p *planner) sources(ctx context.Context, pod *podcache.Pod) (plan.Sources, error) {
	var node corev1.Node
	var namespace corev1.Namespace
	if p.readsNodes && pod.Node != "" {
		if err := p.cache.Get(ctx, client.ObjectKey{Name: pod.Node}, &node, client.UnsafeDisableDeepCopy); client.IgnoreNotFound(err) != nil {
			return plan.Sources{}, err
		}
	}
	if p.readsNamespaces {
		if err := p.cache.Get(ctx, client.ObjectKey{Name: pod.Namespace}, &namespace, client.UnsafeDisableDeepCopy); client.IgnoreNotFound(err) != nil {
			return plan.Sources{}, err
		}
	}
	sources := plan.Sources{Node: map[string]string{}, Namespace: namespace.Labels}
	if node.UID != "" {
		sources.NodeKeys = p.AllowedNodeLabels
	}
	for _, key := range sources.NodeKeys {
		if value, found := node.Labels[key]; found {
			sources.Node[key] = value
		}
	}
	return sources, nil
}

// unavailableSource says what the rule asks to copy and cannot, or is empty.
func (p *planner) unavailableSource(ctx context.Context, labeler *plv1.PodLabeler) string {
	if errs := plan.ValidateNodeKeys(&labeler.Spec, p.AllowedNodeLabels); len(errs) > 0 {
		return errs[0].Error()
	}
	// A ClusterPodLabeler has no namespace to be found.
	sources, _ := p.sources(ctx, &podcache.Pod{Namespace: labeler.Namespace})
	const unreadable = "%s: the operator may not read %s; grant it list and watch on them, and restart it"
	for _, copied := range plan.Copies(&labeler.Spec) {
		switch _, found := sources.Namespace[copied.FromNamespace]; {
		case copied.FromNode != "" && !p.readsNodes:
			return fmt.Sprintf(unreadable, copied.Path, "nodes")
		case copied.FromNode != "":
		case !p.readsNamespaces:
			return fmt.Sprintf(unreadable, copied.Path, "namespaces")
		case !found && sources.Namespace != nil && copied.Fallback == nil:
			// Nodes and namespaces differ, but a key that a rule's only namespace lacks is more likely a typo.
			return fmt.Sprintf("%s: the namespace has no label %q", copied.Path, copied.FromNamespace)
		}
	}
	return ""
}
