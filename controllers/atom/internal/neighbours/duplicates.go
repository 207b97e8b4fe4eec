package neighbours

import (
	"context"
	"fmt"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
)

func (f *Finder) otherBudgets(ctx context.Context, app App) (warnings []string) {
	if app.Atom.Spec.DisruptionBudget == nil {
		return nil
	}
	for _, budget := range find[*policyv1.PodDisruptionBudget](ctx, f, app.Atom.Namespace, &policyv1.PodDisruptionBudgetList{}, keysSelecting(app.Workload)) {
		if !app.has("PodDisruptionBudget", budget.Name) && workload.Matcher(budget.Spec.Selector).Matches(labels.Set(app.Workload.Template().Labels)) {
			warnings = append(warnings, fmt.Sprintf(
				"spec.disruptionBudget: PodDisruptionBudget %s covers these pods too, and a pod with two budgets cannot be evicted", budget.Name))
		}
	}
	return warnings
}

func (f *Finder) otherAutoscalers(ctx context.Context, app App) (warnings []string) {
	if app.Atom.Spec.Autoscaling == nil {
		return nil
	}
	targets := []string{app.Atom.Name, workload.RefOf(app.Atom).Name}
	for _, scaler := range find[*autoscalingv2.HorizontalPodAutoscaler](ctx, f, app.Atom.Namespace, &autoscalingv2.HorizontalPodAutoscalerList{}, targets) {
		target := scaler.Spec.ScaleTargetRef
		isOurs := target.Kind == child.AtomKind.Kind && target.Name == app.Atom.Name || app.has(target.Kind, target.Name)
		if isOurs && !app.has("HorizontalPodAutoscaler", scaler.Name) {
			warnings = append(warnings, fmt.Sprintf(
				"spec.autoscaling: HorizontalPodAutoscaler %s scales these pods too, and Kubernetes stops autoscalers that share pods", scaler.Name))
		}
	}
	return warnings
}
