package plan_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/fixture"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/plan"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// wholeApp returns an Atom whose config and names are drawn from a few.
func wholeApp(g Gomega, random *rand.Rand) *v2.Atom {
	pick := func(values ...string) string { return values[random.IntN(len(values))] }
	atom := fixture.Atom()
	atom.Spec.Deployment.Template.Spec.Containers[0].EnvFrom = []corev1.EnvFromSource{
		{ConfigMapRef: &corev1.ConfigMapEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: "settings"}}},
	}
	g.Expect(yaml.Unmarshal([]byte(strings.Join([]string{
		"configMaps: [{name: settings, data: {COLOUR: " + pick("blue", "green", "red") + "}}]",
		"serviceAccount: {name: " + pick("a", "b") + "}",
		"serviceMetadata: {name: " + pick("a", "b") + "}",
		"route: {name: " + pick("a", "b") + "}",
		"upgradeable: " + pick("true", "false"),
		pick("cronJobs: [{name: a, schedule: '@daily', command: [a]}]", ""),
	}, "\n")), &atom.Spec)).To(Succeed())
	return atom
}

// makeSomeWrites makes each write that is due, unless it fails. It reports whether there was none to make.
func makeSomeWrites(g Gomega, atom *v2.Atom, live child.Objects, fails func() bool) (isConverged bool) {
	history, err := rollout.HistoryOf(atom, live)
	g.Expect(err).NotTo(HaveOccurred())
	planned := plan.For(plan.Observed{Atom: atom, Live: maps.Clone(live), History: history, UnfinishedSince: fixture.Now, Pods: noPods}, fixture.Now)
	g.Expect(planned.Status.Err).NotTo(HaveOccurred())
	isConverged, children := planned.IsConverged(), planned.Status.Children
	for _, write := range planned.Applies {
		if c := children.Find(write.Ref); write.IsDue(children) && !fails() {
			live[write.Ref] = fixture.Applied(c.Child)
			if deployment, ok := live[write.Ref].(*appsv1.Deployment); ok {
				deployment.Status = fixture.RolledOut()
			}
			*c = c.Applied(live[write.Ref])
		}
	}
	for _, write := range planned.Deletes {
		if write.IsDue(children) && !fails() {
			delete(live, write.Ref)
		}
	}
	return isConverged
}

func TestAnEditWithFailingWritesKeepsWhatTheAppNeedsAndConverges(t *testing.T) {
	for seed := range uint64(100) {
		g, random := NewWithT(t), rand.New(rand.NewPCG(seed, 0))
		live := child.Objects{}
		for edit := range 3 {
			atom := wholeApp(g, random)
			if random.IntN(3) == 0 {
				// The Atom was deleted without its children, and made again. Those that it does not name would not be its own.
				asked := child.RefsOf(atom, child.Render(atom, nil))
				for ref, object := range live {
					if slices.Contains(asked, ref) || child.IsHistory(object) {
						object.SetOwnerReferences(nil)
					}
				}
			}
			for pass := 0; !makeSomeWrites(g, atom, live, func() bool { return pass < 4 && random.IntN(2) == 0 }); pass++ {
				g.Expect(pass).To(BeNumerically("<", 10), "seed %d never converges", seed)
				if edit > 0 {
					expectWhole(g, live, seed)
				}
			}
		}
	}
}

// expectWhole checks that there is a route, and all that it and the pods refer to.
func expectWhole(g Gomega, live child.Objects, seed uint64) {
	var isReachable bool
	for _, object := range live {
		for _, backend := range render.Backends(object) {
			isReachable = isReachable || live[fixture.Ref("Service", backend.Service)] != nil
		}
	}
	g.Expect(isReachable).To(BeTrue(), "seed %d", seed)
	deployment, _ := live[fixture.Deployment].(*appsv1.Deployment)
	for kind, name := range render.Needs(&deployment.Spec.Template.Spec) {
		g.Expect(live).To(HaveKey(child.Ref{Kind: kind, Name: name}), "seed %d", seed)
	}
}
