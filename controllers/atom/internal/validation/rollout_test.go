package validation_test

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/validation"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

func TestRollout(t *testing.T) {
	const app, canary = "deployment: {" + template + "}, service: {ports: [{port: 80}]}, ", ", rollout: {canary: {}}"
	route := func(backends string) string {
		return app + "httpRoutes: [{name: a, spec: {rules: [{backendRefs: [" + backends + "]}]}}]"
	}
	for _, test := range []struct{ fields, want string }{
		{app + "rollout: {}", ""},
		{app + "rollout: {before: {args: [a]}, canary: {steps: [{weight: 0, pause: 0s}, {weight: 100, pause: 1h30m}]}}", ""},
		{app + "rollout: {before: {}, canary: {check: {command: [a], container: b}}}", "spec.rollout.before.command spec.rollout.canary.check.container"},
		{app + "rollout: {before: {command: [a], activeDeadlineSeconds: 0, podLabels: {a: b c}}}", "spec.rollout.before.podLabels spec.rollout.before.activeDeadlineSeconds"},
		{app + "rollout: {before: {command: [a], podLabels: {apps.atom/name: web}}}", "spec.rollout.before.podLabels spec.rollout.before.podLabels"},
		{app + "rollout: {canary: {steps: [{weight: 101}, {weight: 1, pause: '5'}]}}", "spec.rollout.canary.steps[0].weight spec.rollout.canary.steps[1].pause"},
		{app + "rollout: {canary: {scaleDownDelaySeconds: -1, steps: [{pause: -1s}]}}", "spec.rollout.canary.scaleDownDelaySeconds spec.rollout.canary.steps[0].pause"},
		{app + "rollout: {canary: {steps: [" + strings.Repeat("{weight: 1}, ", 21) + "]}}", "spec.rollout.canary.steps"},
		{app + "extraServices: [{name: canary}]" + canary, "spec.extraServices[0].name"},
		{route("{name: web, port: 80, weight: 10001}"), ""},
		{route("{name: web, port: 80, weight: 10001}") + canary, "spec.httpRoutes[0].spec.rules[0].backendRefs[0].weight"},
		{route(strings.Repeat("{name: web, port: 80}, ", 9)) + canary, "spec.httpRoutes[0].spec.rules[0].backendRefs"},
		{"statefulSet: {" + template + "}, rollout: {before: {command: [a]}}", ""},
		{"statefulSet: {" + template + "}" + canary, "spec.rollout.canary"},
		{"cronJobs: [{name: a, spec: {}}]" + canary, "spec.rollout"},
	} {
		g := NewWithT(t)
		atom := atomWith(g, test.fields)
		g.Expect(paths(validation.Spec(atom, render.Children(atom, nil)))).To(Equal(test.want), test.fields)
	}
}

func TestCanaryWarnings(t *testing.T) {
	const probe, delay = "readinessProbe: {}, ", "lifecycle: {preStop: {}}, "
	const gateway, memory = "service: {ports: [{port: 80}]}, route: {gateway: {name: a}}, ", "autoscaling: {targetMemoryUtilizationPercentage: 50}, "
	for _, test := range []struct{ container, fields, canary, want string }{
		{probe + delay, "", "", ""},
		{delay, "", "", "readinessProbe"},
		{probe, "", "", "preStop"},
		{probe + delay, "", "check: {}", "CANARY_ADDRESS is empty"},
		{probe + delay, "", "steps: [{weight: 50}, {weight: 51}]", "steps[1].weight: without an HTTPRoute"},
		{probe + delay, memory, "", "counts the canary's memory"},
		{probe + delay, gateway + memory, "steps: [{weight: 51}]", "may shrink the stable Deployment"},
		{probe + delay, gateway, "steps: [{weight: 0}, {weight: 100}], check: {}", ""},
	} {
		g := NewWithT(t)
		atom := atomWith(g, "deployment: {template: {spec: {containers: [{"+test.container+"resources: {requests: {memory: 1}}}]}}}, "+
			test.fields+"rollout: {canary: {"+test.canary+"}}")
		if warnings := validation.Warnings(atom, defaultRequests()); test.want == "" {
			g.Expect(warnings).To(BeEmpty())
		} else {
			g.Expect(warnings).To(ConsistOf(ContainSubstring(test.want)))
		}
	}
}
