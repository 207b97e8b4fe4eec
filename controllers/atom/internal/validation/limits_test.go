package validation_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/fixture"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/validation"
	"github.com/atom-operator/atom-operator/controllers/internal/fielderrors"
)

func podOf(atom *v2.Atom) *corev1.PodSpec { return &atom.Spec.Deployment.Template.Spec }

func keys(n int) map[string]string {
	all := map[string]string{}
	for i := range n {
		all[fmt.Sprint("k", i)] = "v"
	}
	return all
}

// withVariables returns an Atom with a container for each count.
func withVariables(counts ...int) *v2.Atom {
	atom := fixture.Atom()
	podOf(atom).Containers = make([]corev1.Container, len(counts))
	for i, n := range counts {
		container := &podOf(atom).Containers[i]
		container.Name = fmt.Sprint("c", i)
		for j := range n {
			container.Env = append(container.Env, corev1.EnvVar{Name: fmt.Sprint("V", j), Value: "x"})
		}
	}
	return atom
}

func withText(bytes int) *v2.Atom {
	atom := fixture.Atom()
	podOf(atom).Containers[0].Args = []string{strings.Repeat("x", bytes)}
	return atom
}

func TestLimitsOfEachList(t *testing.T) {
	const pod = "spec.deployment.template.spec."
	for path, tc := range map[string]struct {
		limit int
		fill  func(*v2.Atom, int)
	}{
		"metadata.labels":      {250, func(a *v2.Atom, n int) { a.Labels = keys(n) }},
		"metadata.annotations": {250, func(a *v2.Atom, n int) { a.Annotations = keys(n) }},
		"metadata.finalizers":  {1000, func(a *v2.Atom, n int) { a.Finalizers = make([]string, n) }},
		"spec.route.hosts":     {1000, func(a *v2.Atom, n int) { a.Spec.Route = &v2.Route{Hosts: make([]string, n)} }},
		"spec.service.ports":   {1000, func(a *v2.Atom, n int) { a.Spec.Service.Ports = make([]corev1.ServicePort, n) }},
		"spec.extraServices[0].labels": {250, func(a *v2.Atom, n int) {
			a.Spec.ExtraServices = []v2.ExtraService{{ChildMetadata: v2.ChildMetadata{Labels: keys(n)}}}
		}},
		"spec.deployment.selector.matchExpressions[0].values": {1000, func(a *v2.Atom, n int) {
			a.Spec.Deployment.Selector = &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{Values: make([]string, n)}}}
		}},
		"spec.deployment.template.metadata.labels": {250, func(a *v2.Atom, n int) { a.Spec.Deployment.Template.Labels = keys(n) }},
		pod + "initContainers":                     {100, func(a *v2.Atom, n int) { podOf(a).InitContainers = make([]corev1.Container, n) }},
		pod + "volumes":                            {1000, func(a *v2.Atom, n int) { podOf(a).Volumes = make([]corev1.Volume, n) }},
		pod + "containers[1].env":                  {1000, func(a *v2.Atom, n int) { *a = *withVariables(0, n) }},
		pod + "containers[0].resources.limits": {100, func(a *v2.Atom, n int) {
			limits := corev1.ResourceList{}
			for name := range keys(n) {
				limits[corev1.ResourceName(name)] = resource.MustParse("1")
			}
			podOf(a).Containers[0].Resources.Limits = limits
		}},
	} {
		t.Run(path, func(t *testing.T) {
			g := NewWithT(t)
			with := func(n int) *v2.Atom {
				atom := fixture.Atom()
				tc.fill(atom, n)
				return atom
			}
			g.Expect(validation.Limits(with(tc.limit), &v2.Atom{})).To(BeEmpty())
			g.Expect(validation.Limits(with(tc.limit+1), &v2.Atom{}).ToAggregate()).
				To(MatchError(fmt.Sprintf("%s: Too many: %d: must have at most %d items", path, tc.limit+1, tc.limit)))
			g.Expect(validation.Limits(with(tc.limit+2), with(tc.limit+2))).To(BeEmpty())
			g.Expect(validation.Limits(with(tc.limit+2), with(tc.limit+1))).To(HaveLen(1))
		})
	}
}

func TestLimitsOfTheWhole(t *testing.T) {
	many, large := slices.Repeat([]int{900}, 4), withText(1<<20)
	managed := func(atom *v2.Atom) *v2.Atom {
		atom.ManagedFields = []metav1.ManagedFieldsEntry{{FieldsV1: metav1.NewFieldsV1(`{"f:` + strings.Repeat("x", 600<<10) + `":{}}`)}}
		return atom
	}
	copied := func(atom *v2.Atom, times int, spec *v2.CronJobSpec) *v2.Atom {
		atom.Spec.CronJobs = slices.Repeat([]v2.CronJob{{Spec: spec}}, times)
		return atom
	}
	const copies = "spec.cronJobs: Forbidden: their copies of the pod template"
	paused := large.DeepCopy()
	paused.Annotations[v2.PausedAnnotation], paused.Generation, paused.Status.Selector = "true", 10, "app=web"
	for name, tc := range map[string]struct {
		atom, old *v2.Atom
		want      string
	}{
		"too many items in all":            {withVariables(many...), &v2.Atom{}, "the limit is 3000"},
		"as many as before":                {withVariables(many...), withVariables(many...), ""},
		"more than before":                 {withVariables(append(many, 1)...), withVariables(many...), "the limit is 3000"},
		"a long list that moves":           {withVariables(0, 2000), withVariables(2000, 0), ""},
		"nearly too large":                 {withText(1<<20 - 1000), &v2.Atom{}, ""},
		"too large":                        {large, &v2.Atom{}, "the limit is 1048576"},
		"too large with managed fields":    {managed(withText(600 << 10)), &v2.Atom{}, "the limit is 1048576"},
		"larger than before":               {withText(1<<20 + 1), large, "the limit is 1048576"},
		"as large, and with a new manager": {managed(withText(1 << 20)), large, ""},
		"240 variables in 32 CronJobs":     {copied(withVariables(240, 240, 240), 32, nil), &v2.Atom{}, ""},
		"too many copies of variables":     {copied(withVariables(1, 1000), 9, nil), &v2.Atom{}, copies},
		"too many copies of text":          {copied(withText(512<<10), 4, nil), &v2.Atom{}, copies},
		"as many copies as before":         {copied(withVariables(1000), 9, nil), copied(withVariables(1000), 9, nil), ""},
		"a copy more than before":          {copied(withVariables(1000), 10, nil), copied(withVariables(1000), 9, nil), copies},
		"CronJobs that copy nothing":       {copied(withVariables(1000), 32, &v2.CronJobSpec{}), &v2.Atom{}, ""},
		"as large, and paused":             {paused, large, ""},
	} {
		t.Run(name, func(t *testing.T) {
			g, errs := NewWithT(t), validation.Limits(tc.atom, tc.old)
			if tc.want == "" {
				g.Expect(errs).To(BeEmpty())
			} else {
				g.Expect(errs.ToAggregate()).To(MatchError(ContainSubstring(tc.want)))
			}
		})
	}
}

func TestLimitsListsFewErrors(t *testing.T) {
	NewWithT(t).Expect(validation.Limits(withVariables(slices.Repeat([]int{1001}, 20)...), &v2.Atom{})).To(HaveLen(fielderrors.Max))
}

// BenchmarkAtomSize is the operator's own work on an Atom that has children. It is linear if ns/variable does not grow.
func BenchmarkAtomSize(b *testing.B) {
	for _, variables := range []int{100, 1000} {
		atom := withVariables(variables, variables)
		live := fixture.Live(atom)
		for _, step := range []struct {
			name string
			run  func()
		}{
			{"limits", func() { validation.Limits(atom, atom) }},
			{"conversion", func() { _ = atom.ConvertTo(&v1.Atom{}) }},
			{"validation", func() { validation.ValidChildren(atom); validation.Warnings(atom, defaultRequests()) }},
			{"children", func() { fixture.Children(atom, live) }},
		} {
			b.Run(fmt.Sprintf("%s/2x%d", step.name, variables), func(b *testing.B) {
				for b.Loop() {
					step.run()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*2*variables), "ns/variable")
			})
		}
	}
}
