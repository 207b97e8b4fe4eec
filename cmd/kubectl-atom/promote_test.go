package main

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

func TestPromote(t *testing.T) {
	for name, test := range map[string]struct {
		options          promoteOptions
		metadata, reason string
		// want is the annotation's value, and says is the error or the remarks.
		want, says string
	}{
		"a step":                    {want: "s1", says: "^$"},
		"all steps":                 {options: promoteOptions{isFull: true}, reason: v2.ReasonCanary, want: "s1/full", says: "^$"},
		"a step that is not ready":  {reason: v2.ReasonCanary, want: "s1", says: `only the pause.*\(no pods\)$`},
		"after a request for all":   {metadata: "annotations: {apps.atom/promote: s1/full}", want: "s1/full", says: "^$"},
		"after an earlier canary's": {metadata: "annotations: {apps.atom/promote: s0/full, apps.atom/abort: s0}", want: "s1", says: "^$"},
		"after an abort":            {metadata: "annotations: {apps.atom/abort: s1}", says: "is being aborted"},
		"another step than seen":    {options: promoteOptions{stepID: "s0"}, says: "has just moved on"},
	} {
		t.Run(name, func(t *testing.T) {
			g, atom := NewWithT(t), &draft{Atom: &v2.Atom{}}
			g.Expect(yaml.UnmarshalStrict([]byte("metadata: {"+test.metadata+"}\n"+
				"status: {rollout: {phase: Canary, stepID: s1}, conditions: [{type: Ready, message: no pods, reason: '"+test.reason+"'}]}"), atom.Atom)).To(Succeed())
			if err := test.options.promote(atom); test.want == "" {
				g.Expect(err).To(MatchError(MatchRegexp(test.says)))
			} else {
				g.Expect(strings.Join(atom.remarks, "\n"), err).To(MatchRegexp(test.says))
			}
			g.Expect(atom.Annotations[v2.PromoteAnnotation]).To(Equal(test.want))
		})
	}
}
