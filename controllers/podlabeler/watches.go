package podlabeler

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/backlog"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
	"github.com/atom-operator/atom-operator/controllers/podlabeler/plan"
)

// planInput is a kind that plans depend on, other than pods.
type planInput struct {
	kind    client.Object
	changed predicate.Predicate
	// podsOf returns the pods that an object bears on.
	podsOf func(client.Object) []*podcache.Pod
	// isBacklog puts those pods behind all other work, since they can be all that the cluster has.
	isBacklog bool
}

func (p *planner) planInputs() []planInput {
	inputs := []planInput{{kind: &plv1.PodLabeler{}, changed: ruleChanged, podsOf: func(rule client.Object) []*podcache.Pod {
		return p.pods.InNamespace(rule.GetNamespace())
	}}}
	if p.ClusterRules {
		inputs = append(inputs, planInput{kind: &plv1.ClusterPodLabeler{}, changed: ruleChanged, podsOf: p.allPods, isBacklog: true})
	}
	if p.readsNodes {
		inputs = append(inputs, planInput{kind: &corev1.Node{}, changed: predicate.LabelChangedPredicate{}, podsOf: func(node client.Object) []*podcache.Pod {
			return p.pods.OnNode(node.GetName())
		}})
	}
	if p.readsNamespaces {
		inputs = append(inputs, planInput{kind: &corev1.Namespace{}, changed: predicate.LabelChangedPredicate{}, podsOf: func(home client.Object) []*podcache.Pod {
			return p.pods.InNamespace(home.GetName())
		}})
	}
	return inputs
}

// allPods keeps a namespace's pods together, so that they share its lists of selectors.
func (p *planner) allPods(client.Object) (all []*podcache.Pod) {
	for _, namespace := range p.namespaces() {
		all = append(all, p.pods.InNamespace(namespace)...)
	}
	return all
}

// namespaces returns the watched ones that have a pod, in order.
func (p *planner) namespaces() []string {
	return slices.DeleteFunc(p.pods.Namespaces(), func(namespace string) bool { return !p.Scope.Has(namespace) })
}

// watchPlanInputs has a controller look at each pod whose plan may have changed.
func (p *planner) watchPlanInputs(watches *builder.Builder) *builder.Builder {
	for _, input := range p.planInputs() {
		watches.Watches(input.kind, onChange(func(ctx context.Context, object client.Object, queue backlog.Queue) {
			if input.isBacklog {
				queue = backlog.Of(queue)
			}
			// All of this comes first, lest it spoil the lists made for pods that are queued already.
			pods := input.podsOf(object)
			for _, pod := range pods {
				p.selectors.invalidate(pod.Namespace)
			}
			for _, pod := range pods {
				p.enqueue(ctx, pod, queue)
			}
		}), builder.WithPredicates(input.changed))
	}
	return watches.WatchesRawSource(p.pods.Source(podChanged, p.enqueue))
}

func (p *planner) enqueue(ctx context.Context, pod *podcache.Pod, queue backlog.Queue) {
	if p.Scope.Has(pod.Namespace) && (pod.Record != "" || p.history.knows(keyOf(pod)) || p.mayHaveRules(ctx, pod.Namespace)) {
		queue.Add(reconcile.Request{NamespacedName: keyOf(pod)})
	}
}

func (p *planner) mayHaveRules(ctx context.Context, namespace string) bool {
	all, err := p.labelersIn(ctx, namespace)
	return err != nil || !all.isEmpty()
}

func onChange(enqueue func(context.Context, client.Object, backlog.Queue)) handler.EventHandler {
	return handler.Funcs{
		CreateFunc: func(ctx context.Context, e event.CreateEvent, queue backlog.Queue) { enqueue(ctx, e.Object, queue) },
		UpdateFunc: func(ctx context.Context, e event.UpdateEvent, queue backlog.Queue) { enqueue(ctx, e.ObjectNew, queue) },
		DeleteFunc: func(ctx context.Context, e event.DeleteEvent, queue backlog.Queue) { enqueue(ctx, e.Object, queue) },
	}
}

var ruleChanged = predicate.Funcs{UpdateFunc: func(update event.UpdateEvent) bool {
	before, after := asPodLabeler(update.ObjectOld), asPodLabeler(update.ObjectNew)
	return before.UID != after.UID || before.Generation != after.Generation || plan.FirstVersion(before) != plan.FirstVersion(after)
}}

func asPodLabeler(rule client.Object) *plv1.PodLabeler {
	if labeler, ok := rule.(*plv1.ClusterPodLabeler); ok {
		return plan.AsPodLabeler(labeler)
	}
	labeler, _ := rule.(*plv1.PodLabeler)
	return labeler
}

func podChanged(before, after *podcache.Pod) bool {
	return before.Labels != after.Labels || before.Record != after.Record || before.Node != after.Node ||
		before.Controller() != after.Controller() || before.Terminating != after.Terminating || before.Finished != after.Finished
}

func keyOf(pod *podcache.Pod) client.ObjectKey {
	return client.ObjectKey{Namespace: pod.Namespace, Name: pod.Name}
}
