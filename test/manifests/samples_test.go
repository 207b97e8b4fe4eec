package manifests_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	psa "k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"
	"sigs.k8s.io/yaml"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// sampleAtoms reads those of v1 as v2, which has all of its fields.
func sampleAtoms(t *testing.T) (atoms []v2.Atom) {
	t.Helper()
	g := NewWithT(t)
	for _, pattern := range []string{"apps_*.yaml", "*/apps_*.yaml"} {
		paths, err := filepath.Glob(filepath.Join("../../config/samples", pattern))
		g.Expect(paths, err).NotTo(BeEmpty())
		for _, path := range paths {
			text, err := os.ReadFile(path)
			g.Expect(err).NotTo(HaveOccurred())
			for document := range strings.SplitSeq(string(text), "\n---\n") {
				var atom v2.Atom
				g.Expect(yaml.UnmarshalStrict([]byte(document), &atom)).To(Succeed(), path)
				atoms = append(atoms, atom)
			}
		}
	}
	return atoms
}

// podsOf returns each kind of pod that an Atom leads to. A canary's differ from the Deployment's only in their labels.
func podsOf(atom *v2.Atom) map[string]corev1.PodTemplateSpec {
	pods := map[string]corev1.PodTemplateSpec{}
	for _, child := range render.Children(atom, nil) {
		switch object := child.Object.(type) {
		case *appsv1.StatefulSet:
			pods[child.String()] = object.Spec.Template
		case *batchv1.CronJob:
			pods[child.String()] = object.Spec.JobTemplate.Spec.Template
		case *appsv1.Deployment:
			spec := &object.Spec
			pods[child.String()] = spec.Template
			pods["kubectl atom run"] = render.OneOffJob(atom, spec.Selector, &spec.Template, "", []string{"true"}).Spec.Template
			for name, hook := range hooksOf(atom.Spec.Rollout) {
				pods[name] = render.HookJob(atom, spec.Selector, &spec.Template, render.HookRun{Hook: hook}).Spec.Template
			}
		}
	}
	return pods
}

func hooksOf(rollout *v2.Rollout) map[string]*v2.Hook {
	hooks := map[string]*v2.Hook{}
	if rollout != nil && rollout.Before != nil {
		hooks["before"] = rollout.Before
	}
	if rollout != nil && rollout.Canary != nil && rollout.Canary.Check != nil {
		hooks["check"] = rollout.Canary.Check
	}
	return hooks
}

// expectRestricted also refuses a fixed user or group, as OpenShift does.
func expectRestricted(t *testing.T, name string, pod corev1.PodTemplateSpec) {
	t.Helper()
	g := NewWithT(t)
	evaluator, err := policy.NewEvaluator(policy.DefaultChecks(), nil)
	g.Expect(err).NotTo(HaveOccurred())
	level := psa.LevelVersion{Level: psa.LevelRestricted, Version: psa.LatestVersion()}
	result := policy.AggregateCheckResults(evaluator.EvaluatePod(level, &pod.ObjectMeta, &pod.Spec))
	g.Expect(result.Allowed).To(BeTrue(), "%s: %s", name, result.ForbiddenDetail())
	g.Expect(json.Marshal(pod)).NotTo(MatchRegexp(`"(runAsUser|runAsGroup|fsGroup|supplementalGroups)"`), name)
}

func TestSamplesAreRestrictedAndFixNoUser(t *testing.T) {
	var checked []string
	for _, atom := range sampleAtoms(t) {
		for name, pod := range podsOf(&atom) {
			expectRestricted(t, atom.Name+": "+name, pod)
			checked = append(checked, strings.Fields(name)[0])
		}
	}
	NewWithT(t).Expect(checked).To(ContainElements("Deployment", "StatefulSet", "CronJob", "before", "check"))
}

func TestTheCatalogOffersEachSampleThatNeedsNoAddOn(t *testing.T) {
	g, csv := NewWithT(t), loadBundle(t).CSV
	var examples []v2.Atom
	g.Expect(json.Unmarshal([]byte(csv.Annotations["alm-examples"]), &examples)).To(Succeed())
	for _, atom := range sampleAtoms(t) {
		if atom.Spec.Monitor != nil || len(atom.Spec.HTTPRoutes) > 0 {
			continue
		}
		g.Expect(examples).To(ContainElement(And(HaveField("Name", atom.Name), HaveField("Spec", atom.Spec))), atom.Name)
		for _, pod := range podsOf(&atom) {
			g.Expect(csv.Spec.Description).To(ContainSubstring(pod.Spec.Containers[0].Image), "the images to mirror")
		}
	}
}
