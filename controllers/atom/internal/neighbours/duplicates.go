package neighbours

import (
	"context"
	"fmt"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
)

func otherBudgets(ctx context.Context, reader client.Reader, app App) (warnings []string) {
	if app.Atom.Spec.DisruptionBudget == nil {
		return nil
	}
	for _, budget := range list(ctx, reader, app.Atom.Namespace, &policyv1.PodDisruptionBudgetList{}).Items {
		if !app.has("PodDisruptionBudget", budget.Name) && workload.Matcher(budget.Spec.Selector).Matches(labels.Set(app.Workload.Template().Labels)) {
			warnings = append(warnings, fmt.Sprintf(
				"spec.disruptionBudget: PodDisruptionBudget %s covers these pods too, and a pod with two budgets cannot be evicted", budget.Name))
		}
	}
	return warnings
}

func otherAutoscalers(ctx context.Context, reader client.Reader, app App) (warnings []string) {
	if app.Atom.Spec.Autoscaling == nil {
		return nil
	}
	for _, scaler := range list(ctx, reader, app.Atom.Namespace, &autoscalingv2.HorizontalPodAutoscalerList{}).Items {
		target := scaler.Spec.ScaleTargetRef
		isOurs := target.Kind == child.AtomKind.Kind && target.Name == app.Atom.Name || app.has(target.Kind, target.Name)
		if isOurs && !app.has("HorizontalPodAutoscaler", scaler.Name) {
			warnings = append(warnings, fmt.Sprintf(
				"spec.autoscaling: HorizontalPodAutoscaler %s scales these pods too, and Kubernetes stops autoscalers that share pods", scaler.Name))
		}
	}
	return warnings
}
