package child_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/randfill"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/fixture"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

func TestState(t *testing.T) {
	type edit func(*v2.Atom, child.Objects)
	record := func(atom *v2.Atom, live child.Objects) { atom.Status.Children = fixture.Children(atom, live).Records() }
	scale := func(atom *v2.Atom, _ child.Objects) { atom.Spec.Deployment.Replicas = new(int32(3)) }
	editTwice := func(atom *v2.Atom, _ child.Objects) { atom.Generation = atom.Status.ObservedGeneration + 2 }
	remove := func(_ *v2.Atom, live child.Objects) { delete(live, fixture.Deployment) }
	disown := func(path ...string) edit {
		return func(_ *v2.Atom, live child.Objects) { fixture.Disown(live[fixture.Deployment], path...) }
	}
	applyAnother := func(atom *v2.Atom, live child.Objects) {
		other := atom.DeepCopy()
		other.Labels = map[string]string{"team": "b"}
		maps.Copy(live, fixture.Live(other))
	}
	for name, tc := range map[string]struct {
		edits []edit
		want  child.State
	}{
		"applied, with no status yet":          {nil, child.UpToDate},
		"the spec has changed":                 {[]edit{record, scale}, child.Outdated},
		"an applied edit was taken back":       {[]edit{record, applyAnother}, child.Outdated},
		"a field was edited":                   {[]edit{disown("spec", "replicas")}, child.Drifted},
		"the labels were stripped":             {[]edit{record, disown("metadata", "labels")}, child.Drifted},
		"a repair stopped halfway":             {[]edit{record, disown("metadata", "labels", v2.DigestLabel)}, child.Drifted},
		"never made":                           {[]edit{remove}, child.Outdated},
		"deleted":                              {[]edit{record, remove}, child.Drifted},
		"written by 0.2.0":                     {[]edit{fixture.Unlabel}, child.UpToDate},
		"written by 0.2.0, which missed edits": {[]edit{fixture.Unlabel, editTwice}, child.Outdated},
		"written by 0.2.0, and since edited":   {[]edit{fixture.Unlabel, disown("spec", "replicas")}, child.Drifted},
		"written by 0.2.0 for an earlier spec": {[]edit{fixture.Unlabel, scale}, child.Outdated},
	} {
		t.Run(name, func(t *testing.T) {
			atom := fixture.Atom()
			live := fixture.Live(atom)
			for _, edit := range tc.edits {
				edit(atom, live)
			}
			NewWithT(t).Expect(fixture.Children(atom, live).Find(fixture.Deployment).State).To(Equal(tc.want))
		})
	}
}

// The comparison knows no schema, so it is held against the fields that Kubernetes' schema lists.
func TestLosingAnyAppliedFieldIsDrift(t *testing.T) {
	g, random := NewWithT(t), rand.New(rand.NewPCG(1, 2))
	filler := randfill.NewWithSeed(1).NilChance(0.5).NumElements(0, 2).MaxDepth(20).Funcs(
		func(text *string, c randfill.Continue) { *text = fmt.Sprint("s", c.Int63()) },
		func(number *int32, c randfill.Continue) { *number = c.Int31() },
		func(fields *metav1.FieldsV1, _ randfill.Continue) { *fields = *metav1.NewFieldsV1("{}") },
	)
	for range 30 {
		atom := fixture.Atom()
		filler.Fill(&atom.Spec.Deployment.Template.Spec)
		// Two items whose keys differ only in a part that one leaves to its default.
		atom.Spec.Service.Ports = []corev1.ServicePort{{Name: "a", Port: 53}, {Name: "b", Port: 53, Protocol: corev1.ProtocolUDP}}
		for _, desired := range render.Children(atom, nil) {
			live := fixture.Applied(desired)
			g.Expect(child.New(atom, desired, live)).To(HaveField("State", child.UpToDate))

			all := fixture.Fields(live)
			var inSpec []fieldpath.Path
			for path := range all.Leaves().All() {
				if *path[0].FieldName == "spec" && !isPartOfKey(path) {
					inSpec = append(inSpec, path.Copy())
				}
			}
			for range 10 {
				lost := inSpec[random.IntN(len(inSpec))]
				fixture.SetFields(live, all.Difference(fieldpath.NewSet(lost)))
				g.Expect(child.New(atom, desired, live)).To(HaveField("State", child.Drifted), lost.String())
			}
		}
	}
}

// isPartOfKey is true of a field that cannot be lost but with its whole item.
func isPartOfKey(path fieldpath.Path) bool {
	item, name := path[len(path)-2], path[len(path)-1].FieldName
	return item.Key != nil && name != nil && slices.ContainsFunc(*item.Key, func(part value.Field) bool { return part.Name == *name })
}

func TestRecordsChangeOnlyWithOurWrites(t *testing.T) {
	g, atom := NewWithT(t), fixture.Atom()
	live := fixture.Live(atom)
	atom.Status.Children = fixture.Children(atom, live).Records()
	g.Expect(atom.Status.Children).To(HaveExactElements(HaveField("Kind", "Deployment"), HaveField("Kind", "Service")))

	live[fixture.Deployment].SetGeneration(2)
	g.Expect(fixture.Children(atom, live).Records()).To(Equal(atom.Status.Children))
	live[fixture.Deployment].SetUID("recreated")
	g.Expect(fixture.Children(atom, live).Records()).To(ContainElement(HaveField("Generation", int64(2))))
}
