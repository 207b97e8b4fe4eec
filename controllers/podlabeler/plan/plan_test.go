package plan

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	evanphx "github.com/evanphx/json-patch/v5"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/labels"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

func set(text string) labels.Set {
	parsed, err := labels.ConvertSelectorToLabelsMap(text)
	if err != nil {
		panic(err)
	}
	return parsed
}

// rules parses rules written as "selector -> labels", oldest first.
func rules(texts ...string) (parsed []Rule) {
	for i, text := range texts {
		selector, sets, _ := strings.Cut(text, "->")
		parsed = append(parsed, Rule{
			PodLabeler: &plv1.PodLabeler{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("rule", i)}, Spec: plv1.PodLabelerSpec{Labels: set(sets)}},
			selector:   set(strings.TrimSpace(selector)).AsSelector(),
		})
	}
	return parsed
}

func newPod(text string) *corev1.Pod {
	return &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "pod", UID: "uid", Labels: set(text)}}
}

// settle applies the plan's patch to the pod, and checks that a second plan has nothing to do.
func converge(g Gomega, pod *corev1.Pod, inForce []Rule, controllers ...Controller) *Plan {
	planFor := func() *Plan {
		planned := New(podcache.Slim(pod), inForce, Sources{})
		planned.HoldUnsafe(controllers)
		return planned
	}
	if planned := planFor(); planned.NeedsPatch() {
		patch, err := planned.Patch()
		g.Expect(err).NotTo(HaveOccurred())
		before, err := json.Marshal(pod)
		g.Expect(err).NotTo(HaveOccurred())
		after, err := evanphx.MergePatch(before, patch)
		g.Expect(err).NotTo(HaveOccurred())
		*pod = corev1.Pod{}
		g.Expect(json.Unmarshal(after, pod)).To(Succeed())
	}
	again := planFor()
	g.Expect(again.NeedsPatch()).To(BeFalse())
	return again
}

func TestLabelAndUndo(t *testing.T) {
	for name, tc := range map[string]struct {
		pod      string
		rules    []Rule
		labelled string
		// edit is what someone sets by hand before the rules go.
		edit, undone string
	}{
		"a new label":            {"a=1", rules("a=1 -> b=2"), "a=1,b=2", "", "a=1"},
		"no match":               {"a=2", rules("a=1 -> b=2"), "a=2", "", "a=2"},
		"an overwritten value":   {"b=1", rules("-> b=2"), "b=2", "", "b=1"},
		"an empty value":         {"b=", rules("-> b=2"), "b=2", "", "b="},
		"the same value":         {"b=2", rules("-> b=2"), "b=2", "", "b=2"},
		"a later edit":           {"b=1", rules("-> b=2,c=2"), "b=2,c=2", "b=3", "b=3"},
		"no chain":               {"a=1", rules("a=1 -> b=2", "b=2 -> c=3"), "a=1,b=2", "", "a=1"},
		"no flap":                {"a=1", rules("a=1 -> a=2"), "a=2", "", "a=1"},
		"the older of two rules": {"", rules("-> a=1", "-> a=2,b=2"), "a=1,b=2", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			g, pod := NewWithT(t), newPod(tc.pod)
			converge(g, pod, tc.rules)
			g.Expect(labels.Set(pod.Labels).String()).To(Equal(tc.labelled))
			maps.Copy(pod.Labels, set(tc.edit))
			converge(g, pod, nil)
			g.Expect(labels.Set(pod.Labels).String()).To(Equal(tc.undone))
			g.Expect(pod.Annotations).To(BeEmpty())
		})
	}
}

func TestHoldUnsafe(t *testing.T) {
	for name, tc := range map[string]struct {
		owned    bool
		selector labels.Selector
		rule     string
		want     string
		reason   string
	}{
		"out of the selector":     {true, set("a=1").AsSelector(), "-> a=2,b=2", "a=1,b=2", plv1.ReasonWouldOrphan},
		"into a selector":         {false, set("a=1,b=2").AsSelector(), "-> b=2,c=2", "a=1,c=2", plv1.ReasonWouldAdopt},
		"through a selector":      {false, set("a=1,A=2").AsSelector(), "-> A=2,a=2", "A=2,a=2", ""},
		"an unreadable selector":  {true, nil, "-> a=2,b=2", "a=1,b=2", plv1.ReasonWouldOrphan},
		"beside an unreadable":    {true, nil, "-> b=2", "a=1,b=2", ""},
		"already out of its own":  {true, set("a=0").AsSelector(), "-> a=2", "a=2", ""},
		"already up for adoption": {false, set("a=1").AsSelector(), "-> b=2", "a=1,b=2", ""},
	} {
		t.Run(name, func(t *testing.T) {
			g, pod := NewWithT(t), newPod("a=1")
			if tc.owned {
				pod.OwnerReferences = []metav1.OwnerReference{{Name: "owner", Controller: new(true)}}
			}
			skips := converge(g, pod, rules(tc.rule), Controller{Name: "Owner", Selector: tc.selector}).Outcome("rule0").Skips
			g.Expect(labels.Set(pod.Labels).String()).To(Equal(tc.want))
			if tc.reason == "" {
				g.Expect(skips).To(BeEmpty())
			} else {
				g.Expect(skips).To(ConsistOf(HaveField("Reason", tc.reason)))
			}
		})
	}
}

func TestServicesKeepTheirPods(t *testing.T) {
	for name, tc := range map[string]struct {
		// before is a rule that was in force before the Service was made.
		before, now          []Rule
		selector, want, held string
	}{
		"an overwrite":          {nil, rules("-> a=2,b=2"), "a=1", "a=1,b=2", "a"},
		"a new key":             {nil, rules("-> b=2"), "a=1", "a=1,b=2", ""},
		"another pod's Service": {nil, rules("-> a=2"), "a=1,z=1", "a=2", ""},
		"into a Service":        {nil, rules("-> a=2"), "a=2", "a=2", ""},
		"an undo that removes":  {rules("-> b=2,c=2"), nil, "b=2", "a=1,b=2", "b"},
		"an undo that restores": {rules("-> a=2"), nil, "a=2", "a=2", "a"},
		"a new value":           {rules("-> b=2"), rules("-> b=3"), "b=2", "a=1,b=2", "b"},
	} {
		t.Run(name, func(t *testing.T) {
			g, pod := NewWithT(t), newPod("a=1")
			converge(g, pod, tc.before)
			planned := New(podcache.Slim(pod), tc.now, Sources{})
			g.Expect(planned.CouldLeaveService()).To(Equal(name != "a new key"))
			planned.HoldUnsafeFor(Selectors{Services: []Service{{"web", set(tc.selector)}}})
			g.Expect(planned.target.String()).To(Equal(tc.want))
			if tc.held == "" {
				g.Expect(planned.Held()).To(BeEmpty())
			} else {
				g.Expect(planned.Held()).To(Equal(map[string]Hold{tc.held: {plv1.ReasonWouldDisconnect, "Service web would lose the pod"}}))
			}
		})
	}
}

func TestAnyHistoryOfRulesIsUndone(t *testing.T) {
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 0))
		some := func(atLeast int) string {
			chosen := labels.Set{}
			for range atLeast + random.IntN(3) {
				chosen[fmt.Sprint("key", random.IntN(4))] = strconv.Itoa(random.IntN(2))
			}
			return chosen.String()
		}
		own := some(0)
		g, pod := NewWithT(t), newPod(own)
		for range 4 {
			converge(g, pod, rules(some(0)+"->"+some(1), some(0)+"->"+some(1)))
		}
		converge(g, pod, nil)
		g.Expect(labels.Set(pod.Labels).String()).To(Equal(own), "seed %d", seed)
	}
}

func FuzzRecord(f *testing.F) {
	for _, text := range []string{
		`{`, `null`, `[]`, `{"uid":"uid","labels":7}`, `{"uid":"another","labels":{"a":{"value":"1"}}}`,
		`{"uid":"uid","labels":{"a":{"value":"1","previous":"not valid"}}}`, `{"uid":"uid","labels":{"pod-template-hash":{"value":"1"}}}`,
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		g, pod := NewWithT(t), newPod("a=1,pod-template-hash=1")
		pod.Annotations = map[string]string{plv1.RecordAnnotation: text}
		converge(g, pod, rules("-> b=2"))
		g.Expect(metav1validation.ValidateLabels(pod.Labels, nil)).To(BeEmpty())
		g.Expect(pod.Labels).To(And(HaveKeyWithValue("b", "2"), HaveKeyWithValue("pod-template-hash", "1")))
	})
}
