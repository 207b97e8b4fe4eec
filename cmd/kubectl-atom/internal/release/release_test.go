package release

import (
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

func TestPhases(t *testing.T) {
	for name, test := range map[string]struct {
		atom   string
		isHeld bool
		// refusal is empty if the step is named.
		refusal string
	}{
		"at a step":        {"status: {rollout: {phase: Canary, stepID: a-1}}", true, ""},
		"an earlier spec":  {"status: {observedGeneration: -1, rollout: {phase: Canary, stepID: a-1}}", true, "yet to see the last change to web;"},
		"before":           {"status: {rollout: {phase: Before}}", true, "cannot be skipped.*undo web`$"},
		"promoting":        {"status: {rollout: {phase: Promoting}}", false, "has passed.*undo web`$"},
		"failed":           {"status: {rollout: {phase: Failed}}", true, "retry web.*undo web`$"},
		"between releases": {"spec: {rollout: {canary: {}}}", false, "^web has no canary now"},
		"only before":      {"spec: {rollout: {before: {}}}", false, "canary is not set"},
		"no spec.rollout":  {"", false, "canary is not set"},
	} {
		t.Run(name, func(t *testing.T) {
			g, atom := NewWithT(t), &v2.Atom{}
			g.Expect(yaml.UnmarshalStrict([]byte("metadata: {name: web}\n"+test.atom), atom)).To(Succeed())
			g.Expect(IsHeld(atom)).To(Equal(test.isHeld))
			if id, err := StepID(atom); test.refusal == "" {
				g.Expect(id, err).To(Equal("a-1"))
			} else {
				g.Expect(err).To(MatchError(MatchRegexp(test.refusal)))
			}
		})
	}
}
