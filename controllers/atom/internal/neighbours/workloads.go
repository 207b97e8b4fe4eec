package neighbours

import (
	"context"
	"fmt"
	"slices"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/validation"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
)

// +kubebuilder:rbac:groups=apps,resources=daemonsets;statefulsets,verbs=list

// runner is a workload of any kind.
type runner struct {
	// name starts with the kind.
	name     string
	selector *metav1.LabelSelector
	pods     labels.Set
}

func (f *Finder) otherWorkloads(ctx context.Context, app App) (warnings []string) {
	if app.Workload == nil {
		return nil
	}
	// A selector that the author wrote for a Service may well be meant to span workloads.
	services := slices.DeleteFunc(validation.ServiceSelectors(app.Exposed), func(s validation.ServiceSelector) bool {
		return !s.IsDerived || len(s.Labels) == 0
	})
	own := workload.RefOf(app.Atom)
	if len(services) == 0 && !slices.ContainsFunc(app.Exposed, func(c child.Child) bool { return c.Ref() == own }) {
		return nil
	}
	path, selector := app.Workload.SpecPath(), workload.Matcher(app.Workload.Selector())
	for _, other := range f.runners(ctx, app.Atom.Namespace, keysOverlapping(app.Workload)) {
		service := slices.IndexFunc(services, func(s validation.ServiceSelector) bool { return s.Labels.AsSelectorPreValidated().Matches(other.pods) })
		switch {
		case other.name == own.String():
		case selector.Matches(other.pods):
			warnings = append(warnings, fmt.Sprintf("%s.selector: also selects the pods of %s", path, other.name))
		case service >= 0:
			warnings = append(warnings, fmt.Sprintf("%s: also selects the pods of %s", services[service].Path, other.name))
		case workload.Matcher(other.selector).Matches(labels.Set(app.Workload.Template().Labels)):
			warnings = append(warnings, fmt.Sprintf("%s.template.metadata.labels: %s selects these pods too", path, other.name))
		}
	}
	return warnings
}

func (f *Finder) runners(ctx context.Context, namespace string, keys []string) []runner {
	var deployments, statefulSets, daemonSets []runner
	var group sync.WaitGroup
	group.Go(func() {
		for _, item := range find[*appsv1.Deployment](ctx, f, namespace, &appsv1.DeploymentList{}, keys) {
			// A canary stands or falls with its stable Deployment.
			if !child.IsCanary(item) {
				deployments = append(deployments, runner{"Deployment " + item.Name, item.Spec.Selector, item.Spec.Template.Labels})
			}
		}
	})
	group.Go(func() {
		for _, item := range find[*appsv1.StatefulSet](ctx, f, namespace, &appsv1.StatefulSetList{}, keys) {
			statefulSets = append(statefulSets, runner{"StatefulSet " + item.Name, item.Spec.Selector, item.Spec.Template.Labels})
		}
	})
	for _, item := range listFrom(ctx, f.apiServer, namespace, &appsv1.DaemonSetList{}, recent{}).Items {
		daemonSets = append(daemonSets, runner{"DaemonSet " + item.Name, item.Spec.Selector, item.Spec.Template.Labels})
	}
	group.Wait()
	return slices.Concat(deployments, statefulSets, daemonSets)
}
