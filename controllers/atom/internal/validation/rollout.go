package validation

import (
	"fmt"
	"math"
	"slices"
	"time"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/canary"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

const maxSteps = 20

var (
	rolloutPath = specPath.Child("rollout")
	canaryPath  = rolloutPath.Child("canary")
)

func validateRollout(atom *v2.Atom) (errs field.ErrorList) {
	spec, app := rollout.SpecOf(atom), workload.InSpec(atom)
	if rollout.IsGated(atom) && app == nil {
		return field.ErrorList{field.Forbidden(rolloutPath, "needs spec.deployment or spec.statefulSet")}
	}
	for _, hook := range hooksOf(atom) {
		errs = append(errs, validateHook(hook, app)...)
	}
	if spec.Canary == nil {
		return errs
	}
	if atom.Spec.StatefulSet != nil {
		errs = append(errs, field.Forbidden(canaryPath, "needs spec.deployment; a StatefulSet's updateStrategy has a partition for this"))
	}
	if delay := ptr.Deref(spec.Canary.ScaleDownDelaySeconds, 0); delay < 0 {
		errs = append(errs, field.Invalid(canaryPath.Child("scaleDownDelaySeconds"), delay, "must not be negative"))
	}
	return slices.Concat(errs, validateSteps(spec.Canary.Steps), validateSplittable(atom.Spec.HTTPRoutes))
}

// hookField is a hook and its place in the Atom.
type hookField struct {
	*v2.Hook
	path *field.Path
}

func hooksOf(atom *v2.Atom) (hooks []hookField) {
	spec := rollout.SpecOf(atom)
	if spec.Before != nil {
		hooks = append(hooks, hookField{spec.Before, rolloutPath.Child("before")})
	}
	if spec.Canary != nil && spec.Canary.Check != nil {
		hooks = append(hooks, hookField{spec.Canary.Check, canaryPath.Child("check")})
	}
	return hooks
}

// validateHook checks what a dry run would, since the Job is made only later.
func validateHook(hook hookField, app workload.Workload) field.ErrorList {
	errs := slices.Concat(
		validateCommand(hook.path, app, hook.Container, hook.Command, hook.Args),
		metavalidation.ValidateLabels(hook.PodLabels, hook.path.Child("podLabels")),
		apivalidation.ValidateAnnotations(hook.PodAnnotations, hook.path.Child("podAnnotations")),
	)
	if seconds := ptr.Deref(hook.ActiveDeadlineSeconds, 1); seconds < 1 || seconds > math.MaxInt32 {
		errs = append(errs, field.Invalid(hook.path.Child("activeDeadlineSeconds"), seconds, fmt.Sprintf("must be from 1 to %d", math.MaxInt32)))
	}
	return errs
}

func validateSteps(steps []v2.CanaryStep) (errs field.ErrorList) {
	path := canaryPath.Child("steps")
	if len(steps) > maxSteps {
		return field.ErrorList{field.TooMany(path, len(steps), maxSteps)}
	}
	for i, step := range steps {
		if step.Weight < 0 || step.Weight > 100 {
			errs = append(errs, field.Invalid(path.Index(i).Child("weight"), step.Weight, "must be a percentage from 0 to 100"))
		}
		if pause, err := time.ParseDuration(step.Pause); step.Pause != "" && (err != nil || pause < 0) {
			errs = append(errs, field.Invalid(path.Index(i).Child("pause"), step.Pause, "must be a duration such as 30s, 5m or 1h; leave it out to wait for promotion"))
		}
	}
	return errs
}

// validateSplittable leaves room in each rule for the canary's backends and weights.
func validateSplittable(routes []v2.HTTPRoute) (errs field.ErrorList) {
	for i, route := range routes {
		for j, rule := range route.Spec.Rules {
			path := specPath.Child("httpRoutes").Index(i).Child("spec", "rules").Index(j).Child("backendRefs")
			if len(rule.BackendRefs) > canary.MaxBackends {
				errs = append(errs, field.Forbidden(path, fmt.Sprintf("may have at most %d items beside spec.rollout.canary", canary.MaxBackends)))
			}
			for k, ref := range rule.BackendRefs {
				if weight := ptr.Deref(ref.Weight, 1); weight > canary.MaxBackendWeight {
					errs = append(errs, field.Invalid(path.Index(k).Child("weight"), weight, fmt.Sprintf("may be at most %d beside spec.rollout.canary", canary.MaxBackendWeight)))
				}
			}
		}
	}
	return errs
}

// validateCanaryNames keeps the other children off the names that a canary needs.
func validateCanaryNames(atom *v2.Atom, children []render.Child) (errs field.ErrorList) {
	if rollout.SpecOf(atom).Canary == nil {
		return nil
	}
	needed := canary.Of(atom, children, nil).Refs()
	for _, c := range children {
		if slices.Contains(needed, child.RefOf(c)) {
			errs = append(errs, field.Invalid(field.NewPath(c.AtomPath("metadata.name")), c.Object.GetName(), "spec.rollout.canary needs this name"))
		}
	}
	return errs
}
