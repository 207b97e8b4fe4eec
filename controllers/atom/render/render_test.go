package render_test

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

type labelSet = map[string]string

func TestSelectorsAndTemplateLabelsDefaultFromEachOther(t *testing.T) {
	matching := func(labels labelSet) *metav1.LabelSelector { return &metav1.LabelSelector{MatchLabels: labels} }
	expression := &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{
		{Key: "app", Operator: metav1.LabelSelectorOpIn, Values: []string{"a", "b"}},
	}}
	exclusion := &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{
		{Key: "tier", Operator: metav1.LabelSelectorOpNotIn, Values: []string{"back"}},
	}}
	for name, tc := range map[string]struct {
		selector, running, wantSelector *metav1.LabelSelector
		labels, wantLabels, wantService labelSet
	}{
		"neither": {
			wantSelector: matching(labelSet{v2.NameLabel: "web"}), wantLabels: labelSet{v2.NameLabel: "web"}, wantService: labelSet{v2.NameLabel: "web"},
		},
		"selector only": {
			selector:     matching(labelSet{"app": "a"}),
			wantSelector: matching(labelSet{"app": "a"}), wantLabels: labelSet{"app": "a"}, wantService: labelSet{"app": "a"},
		},
		"labels and an empty selector": {
			selector: matching(nil), labels: labelSet{"app": "a"},
			wantSelector: matching(labelSet{"app": "a"}), wantLabels: labelSet{"app": "a"}, wantService: labelSet{"app": "a"},
		},
		"more labels than the running selector": {
			running: matching(labelSet{"app": "a"}), labels: labelSet{"tier": "front"},
			wantSelector: matching(labelSet{"app": "a"}), wantLabels: labelSet{"app": "a", "tier": "front"}, wantService: labelSet{"app": "a"},
		},
		"an expression": {
			selector: expression, labels: labelSet{"app": "b", "tier": "front"},
			wantSelector: expression, wantLabels: labelSet{"app": "b", "tier": "front"}, wantService: labelSet{"app": "b"},
		},
		"only an exclusion": {
			selector: exclusion, labels: labelSet{"app": "b", "tier": "front"},
			wantSelector: exclusion, wantLabels: labelSet{"app": "b", "tier": "front"}, wantService: labelSet{"app": "b", "tier": "front"},
		},
		"an expression and no labels": {
			selector: expression, wantSelector: expression, wantLabels: labelSet{"app": "a"}, wantService: labelSet{"app": "a"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			atom := &v2.Atom{ObjectMeta: metav1.ObjectMeta{Name: "web"}, Spec: v2.AtomSpec{Service: &corev1.ServiceSpec{}}}
			atom.Spec.Deployment.Selector, atom.Spec.Deployment.Template.Labels = tc.selector, tc.labels
			var running *appsv1.Deployment
			if tc.running != nil {
				running = &appsv1.Deployment{Spec: appsv1.DeploymentSpec{Selector: tc.running}}
			}
			before := atom.DeepCopy()
			g := NewWithT(t)
			g.Expect(render.Children(atom, running)).To(HaveExactElements(
				And(HaveField("Object.Spec.Selector", tc.wantSelector), HaveField("Object.Spec.Template.Labels", tc.wantLabels)),
				HaveField("Object.Spec.Selector", tc.wantService),
			))
			g.Expect(atom).To(Equal(before))
		})
	}
}

func TestExternalNameServiceGetsNoSelector(t *testing.T) {
	atom := &v2.Atom{Spec: v2.AtomSpec{Service: &corev1.ServiceSpec{Type: corev1.ServiceTypeExternalName}}}
	NewWithT(t).Expect(render.Children(atom, nil)[1].Object).To(HaveField("Spec.Selector", BeNil()))
}

func TestMarkOfALongNameIsADistinctLabelValue(t *testing.T) {
	g := NewWithT(t)
	long := strings.Repeat("a.", 100)
	g.Expect(content.IsLabelValue(render.Mark(long + "x"))).To(BeEmpty())
	g.Expect(render.Mark(long + "x")).NotTo(Equal(render.Mark(long + "y")))
}

func TestAtomPath(t *testing.T) {
	child := render.Child{SpecPath: "spec.service", MetadataPath: "spec.serviceMetadata"}
	for path, want := range map[string]string{
		"spec.ports[0].port":   "spec.service.ports[0].port",
		"metadata.name":        "metadata.name",
		"metadata.annotations": "spec.serviceMetadata.annotations",
		"spec":                 "spec.service",
		"":                     "spec.service",
	} {
		NewWithT(t).Expect(child.AtomPath(path)).To(Equal(want))
	}
}

func TestURLCanBeOpened(t *testing.T) {
	for _, tc := range []struct {
		route v2.Route
		want  string
	}{
		{v2.Route{Hosts: []string{"*.example.com"}}, ""},
		{v2.Route{Hosts: []string{"*.example.com", "example.com"}}, "http://example.com/"},
		{v2.Route{Hosts: []string{"example.com"}, Path: "/a b"}, "http://example.com/a%20b"},
		{v2.Route{Hosts: []string{"example.com"}, Path: "/\x1b"}, ""},
	} {
		NewWithT(t).Expect(render.URL(&tc.route, nil)).To(Equal(tc.want))
	}
}
