package validation_test

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/fixture"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/validation"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
)

func storedWith(g Gomega, fields string) *v2.Atom {
	atom := fixture.Atom()
	atom.Spec = atomWith(g, fields).Spec
	return atom
}

func TestServiceConflicts(t *testing.T) {
	services := func(main, extra string) string {
		return "service: {type: LoadBalancer, " + main + "}, extraServices: [{name: a, spec: {type: LoadBalancer, " + extra + "}}]"
	}
	const port1, port2 = "ports: [{nodePort: 30001}]", "ports: [{nodePort: 30002}]"
	const inMain, inExtra = "spec.service.ports[0].nodePort", "spec.extraServices[0].spec.ports[0].nodePort"
	for name, test := range map[string]struct{ old, fields, want string }{
		"different ports":            {"", services(port1, port2), ""},
		"TCP and UDP on one":         {"", services("ports: [{nodePort: 30001}, {nodePort: 30001, protocol: UDP}]", ""), ""},
		"both headless":              {"", services("clusterIP: None", "clusterIP: None"), ""},
		"one port twice":             {"", services(port1, port1), inExtra},
		"a health check's port":      {"", services(port1, "healthCheckNodePort: 30001"), "spec.extraServices[0].spec.healthCheckNodePort"},
		"one address twice":          {"", services("clusterIP: 10.0.0.9", "clusterIPs: [10.0.0.9]"), "spec.extraServices[0].spec.clusterIPs[0]"},
		"the edit is to blame":       {services(port2, port1), services(port1, port1), inMain},
		"a port that moves":          {services(port1, ""), services("", port1), inExtra},
		"ports that swap":            {services(port1, port2), services(port2, port1), inMain + " " + inExtra},
		"from a Service that goes":   {services("", port1), "service: {type: NodePort, " + port1 + "}", inMain},
		"a conflict from before":     {services(port1, port1), services(port1, port1), ""},
		"a Service keeping its port": {services(port1, ""), services(port1+", sessionAffinity: ClientIP", ""), ""},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			atom, live := storedWith(g, test.fields), fixture.Live(storedWith(g, test.old))
			desired := fixture.Children(atom, live).Desired
			var changed []child.Child
			for _, c := range desired {
				if c.State != child.UpToDate {
					changed = append(changed, c)
				}
			}
			g.Expect(paths(validation.ServiceConflicts(atom, desired, changed, live))).To(Equal(test.want))
		})
	}
}

func TestSelectors(t *testing.T) {
	pods := func(selector, labels string) string {
		return "deployment: {selector: {" + selector + "}, template: {metadata: {labels: {" + labels + "}}}}, "
	}
	const noTrack, notCanary = "matchExpressions: [{key: track, operator: DoesNotExist}]", "matchExpressions: [{key: track, operator: NotIn, values: [canary]}]"
	for _, test := range []struct{ fields, refused, warning string }{
		{pods("matchLabels: {app: web}", "") + "service: {}", "", ""},
		{pods("matchLabels: {app: web}", "") + "service: {selector: {app: web}}", "", ""},
		{pods("", "app: web") + "service: {selector: {app: wbe}}", "", "spec.service.selector: does not match the labels of the pod template, app=web"},
		{pods(noTrack, "") + "extraServices: [{name: a}]", "spec.extraServices[0].spec.selector", ""},
		{pods(noTrack, "") + "service: {type: ExternalName}", "", ""},
		{pods(notCanary, "track: stable") + "service: {}", "", ""},
		{pods(noTrack, "app: web") + "service: {}", "",
			`spec.service.selector: a Service cannot say DoesNotExist, so it selects every pod with app=web, whatever its label "track"`},
	} {
		t.Run(test.fields, func(t *testing.T) {
			g := NewWithT(t)
			atom := storedWith(g, test.fields)
			desired := fixture.Children(atom, nil).Desired
			selectors := validation.ServiceSelectors(desired)
			g.Expect(paths(validation.EmptySelectors(selectors))).To(Equal(test.refused))
			g.Expect(strings.Join(validation.SelectorWarnings(selectors, workload.Of(desired[0].Object)), "\n")).To(Equal(test.warning))
		})
	}
}

func TestSurgeIsNotThePresentSize(t *testing.T) {
	g, old := NewWithT(t), fixture.Atom()
	live := fixture.Live(old)
	old.Spec.Deployment.Replicas, old.Status.Workflow.Replicas = nil, 3
	g.Expect(validation.ReplicaLimitOf(nil, 1).Check(atomWith(g, "deployment: {replicas: 2}"), old, live)).To(Succeed())
	g.Expect(validation.ReplicaLimitOf(nil, 1).Check(atomWith(g, "deployment: {replicas: 3}"), old, live)).NotTo(Succeed())
	g.Expect(validation.ReplicaLimitOf(nil, 1).Check(atomWith(g, "autoscaling: {maxReplicas: 3}"), old, live)).NotTo(Succeed())
}

func TestDefaultRequestsCount(t *testing.T) {
	g := NewWithT(t)
	atom := atomWith(g, "autoscaling: {maxReplicas: 2}, deployment: {template: {spec: {containers: [{name: app}]}}}")
	g.Expect(validation.Warnings(atom, defaultRequests(corev1.ResourceMemory))).To(HaveLen(1))
	g.Expect(validation.Warnings(atom, defaultRequests(corev1.ResourceCPU))).To(BeEmpty())
}

func TestPolicyWarnings(t *testing.T) {
	g := NewWithT(t)
	old, atom := fixture.Atom(), storedWith(g, "deletionPolicy: Orphan")
	g.Expect(validation.PolicyWarnings(atom, old)).To(BeEmpty())
	atom.Annotations[v2.PausedAnnotation] = "true"
	g.Expect(validation.PolicyWarnings(atom, old)).To(ConsistOf(HavePrefix("spec.deletionPolicy: ")))
	atom.Spec.DeletionPolicy = v2.DeletionPolicyDelete
	g.Expect(validation.PolicyWarnings(atom, old)).To(BeEmpty())
}
