package plan

import (
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
)

func TestCopies(t *testing.T) {
	known := Sources{Node: set("zone=a"), NodeKeys: []string{"zone", "rack"}, Namespace: set("team=shop,empty=")}
	for _, tc := range []struct {
		copy    string
		sources Sources
		want    string
	}{
		{"{fromNode: zone}", known, "zone=a"},
		{"{fromNode: zone, to: where, fallback: none}", known, "where=a"},
		{"{fromNode: rack}", known, ""},
		{"{fromNode: rack, fallback: none}", known, "rack=none"},
		{"{fromNode: not-allowed, fallback: none}", known, ""},
		{"{fromNode: zone, fallback: none}", Sources{Namespace: known.Namespace}, ""},
		{"{fromNamespace: team, to: owner}, {fromNamespace: team}", known, "owner=shop,team=shop"},
		{"{fromNamespace: empty, fallback: none}", known, "empty="},
		{"{fromNamespace: zone, to: where, fallback: ''}", known, "where="},
		{"{fromNamespace: team, fallback: none}", Sources{}, ""},
		{"{fromNamespace: apps.atom/name, to: app, fallback: none}", known, "app=none"},
	} {
		g, labeler := NewWithT(t), &plv1.PodLabeler{}
		g.Expect(yaml.UnmarshalStrict([]byte("copyLabels: ["+tc.copy+"]"), &labeler.Spec)).To(Succeed())
		rule, err := Compile(labeler)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(labels.Set(rule.labelsFrom(tc.sources)).String()).To(Equal(tc.want), tc.copy)
	}
}

func TestOnlyASourceThatWasLookedUpIsMissing(t *testing.T) {
	g, spec := NewWithT(t), &plv1.PodLabelerSpec{FromNodeLabels: []string{"zone"}}
	g.Expect(Sources{}.firstMissing(spec)).To(BeEmpty())
	g.Expect(Sources{NodeKeys: []string{"zone"}}.firstMissing(spec)).To(Equal("zone"))
}
