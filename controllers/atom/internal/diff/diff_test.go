package diff_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"sigs.k8s.io/randfill"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/yaml"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/diff"
)

func describe(changes []diff.Change) string {
	var lines []string
	for _, change := range changes {
		lines = append(lines, map[diff.Type]string{diff.Added: "+", diff.Changed: "~", diff.Removed: "-"}[change.Type]+change.Path)
	}
	return strings.Join(lines, " ")
}

func parse[T any](g Gomega, text string) *T {
	object := new(T)
	g.Expect(yaml.UnmarshalStrict([]byte("{"+text+"}"), object)).To(Succeed())
	return object
}

func TestBetween(t *testing.T) {
	for _, test := range []struct{ before, after, want string }{
		{"metadata: {name: a}", "metadata: {name: b}", ""},
		{"metadata: {labels: {a: b, c: d}}", "", "-metadata.labels[a] -metadata.labels[c]"},
		{"", "metadata: {labels: {labels: a}}", "+metadata.labels[labels]"},
		{"metadata: {labels: {labels: a}}", "metadata: {labels: {labels: b}}", "~metadata.labels[labels]"},
		{"spec: {rules: [{host: a}, {host: b}]}", "spec: {rules: [{host: b}, {host: c}]}", "-spec.rules[host=a] +spec.rules[host=c]"},
		{"spec: {rules: [{host: a}, {host: b}]}", "spec: {rules: [{host: b}, {host: a}]}", "~spec.rules"},
		{"spec: {rules: [{host: a}, {host: a}]}", "spec: {rules: [{host: a}]}", "-spec.rules[1]"},
		{"spec: {tls: [{secretName: a, hosts: [a, b]}]}", "spec: {tls: [{secretName: a, hosts: [a]}]}", "~spec.tls[secretName=a].hosts"},
		{"spec: {defaultBackend: {service: {name: a}}}", "", "-spec.defaultBackend"},
	} {
		t.Run(test.before+" to "+test.after, func(t *testing.T) {
			g := NewWithT(t)
			g.Expect(diff.Between(parse[networkingv1.Ingress](g, test.before), parse[networkingv1.Ingress](g, test.after))).To(WithTransform(describe, Equal(test.want)))
		})
	}
}

func TestOfApplyLeavesWhatIsKept(t *testing.T) {
	g := NewWithT(t)
	live := parse[corev1.Service](g, "spec: {type: NodePort, sessionAffinity: ClientIP, externalName: a, ports: [{port: 1, name: a}, {port: 2}, {port: 3}]}")
	written := parse[corev1.Service](g, "spec: {type: ClusterIP, ports: [{port: 1}]}")
	replaced := parse[corev1.Service](g, "spec: {type: ClusterIP, sessionAffinity: None, ports: [{port: 1}]}")
	kept := fieldpath.NewSet(
		fieldpath.MakePathOrDie("spec", "type"), fieldpath.MakePathOrDie("spec", "sessionAffinity"),
		fieldpath.MakePathOrDie("spec", "ports", fieldpath.KeyByFields("port", 1, "protocol", "TCP"), "name"),
		fieldpath.MakePathOrDie("spec", "ports", fieldpath.KeyByFields("port", 2, "protocol", "TCP")),
	)
	g.Expect(diff.OfApply(live, replaced, written, kept)).To(WithTransform(describe, Equal("-spec.externalName -spec.ports[port=3] ~spec.type")))
}

// Rights over a route rest on this.
func TestNoDifferenceIsMissed(t *testing.T) {
	g := NewWithT(t)
	words := []string{"", "labels"}
	filler := randfill.NewWithSeed(1).NilChance(0.4).NumElements(0, 2).Funcs(
		func(text *string, c randfill.Continue) { *text = words[c.Intn(len(words))] },
		func(number *int32, c randfill.Continue) { *number = c.Int31n(2) },
	)
	for range 3000 {
		var before, after networkingv1.Ingress
		filler.Fill(&before.Spec)
		filler.Fill(&before.Labels)
		before.DeepCopyInto(&after)
		g.Expect(diff.Between(&before, &after)).To(BeEmpty())

		var part uint8
		filler.Fill(&part)
		[]func(){
			func() { filler.Fill(&after.Labels) }, func() { filler.Fill(&after.Spec.Rules) },
			func() { filler.Fill(&after.Spec.TLS) }, func() { filler.Fill(&after.Spec.DefaultBackend) },
		}[part%4]()
		was, err := json.Marshal(before)
		g.Expect(err).NotTo(HaveOccurred())
		is, err := json.Marshal(after)
		g.Expect(err).NotTo(HaveOccurred())
		if string(was) != string(is) {
			g.Expect(diff.Between(&before, &after)).NotTo(BeEmpty(), "%s\n%s", was, is)
		}
	}
}

func BenchmarkBetween(b *testing.B) {
	for _, size := range []int{500, 5000} {
		b.Run(fmt.Sprint(size, " variables"), func(b *testing.B) {
			var container corev1.Container
			for i := range size {
				container.Env = append(container.Env, corev1.EnvVar{Name: fmt.Sprint("V", i)})
			}
			deployment := &appsv1.Deployment{}
			deployment.Spec.Template.Spec.Containers = []corev1.Container{container}
			for b.Loop() {
				if _, err := diff.Between(deployment, deployment); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
