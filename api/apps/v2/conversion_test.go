package v2_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"testing"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	kjson "sigs.k8s.io/json"
	"sigs.k8s.io/randfill"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

const fuzzRounds = 300

// filler makes objects that survive JSON, as any that the API server stores do.
func filler(seed int64) *randfill.Filler {
	return randfill.NewWithSeed(seed).NilChance(0.4).NumElements(1, 2).SkipFieldsWithPattern(regexp.MustCompile("^Malformed$")).Funcs(
		func(q *resource.Quantity, c randfill.Continue) {
			*q = *resource.NewMilliQuantity(c.Int63n(1e6), resource.DecimalSI)
		},
		func(t *metav1.Time, c randfill.Continue) { *t = metav1.Unix(c.Int63n(1e9), 0) },
		func(v *intstr.IntOrString, c randfill.Continue) {
			*v = intstr.Parse(strconv.Itoa(c.Intn(99)) + []string{"", "%"}[c.Intn(2)])
		},
		func(*metav1.TypeMeta, randfill.Continue) {},
		func(s *v2.ExtraService, c randfill.Continue) {
			c.FillNoCustom(s)
			s.ChildMetadata.Name = ""
		},
		func(b *v2.DisruptionBudget, c randfill.Continue) {
			if c.FillNoCustom(b); b.ChildMetadata != nil {
				b.Name += "a"
			}
		},
		func(*[]metav1.ManagedFieldsEntry, randfill.Continue) {},
	)
}

func TestV2SurvivesV1(t *testing.T) {
	for seed := range int64(fuzzRounds) {
		var atom, back v2.Atom
		var hub v1.Atom
		filler(seed).Fill(&atom)
		if seed%10 == 0 {
			atom.Spec = v2.AtomSpec{}
		}
		g := NewWithT(t)
		g.Expect(atom.ConvertTo(&hub)).To(Succeed())
		g.Expect(back.ConvertFrom(&hub)).To(Succeed())
		g.Expect(equality.Semantic.DeepEqual(back, atom)).To(BeTrue(), "seed %d", seed)
	}
}

func TestV1SurvivesV2(t *testing.T) {
	for seed := range int64(fuzzRounds) {
		var hub, back v1.Atom
		var atom v2.Atom
		filler(seed).Fill(&hub)
		if seed%2 == 0 {
			metav1.SetMetaDataAnnotation(&hub.ObjectMeta, v2.FieldsAnnotation, `{"spec":{"upgradeable":true}}`)
		}
		g := NewWithT(t)
		g.Expect(atom.ConvertFrom(&hub)).To(Succeed())
		g.Expect(atom.Annotations).NotTo(HaveKey(v2.FieldsAnnotation))
		g.Expect(atom.ConvertTo(&back)).To(Succeed())
		g.Expect(equality.Semantic.DeepEqual(back, hub)).To(BeTrue(), "seed %d", seed)
	}
}

func TestJSONConversionKeepsTextAndUnknownFields(t *testing.T) {
	const asV2 = `{"apiVersion":"apps.atom/v2","kind":"Atom","metadata":{"name":"a"},` +
		`"spec":{"deployment":{"cpu":"1000m","half":0.5,"big":9007199254740993},"future":{"n":9007199254740993,"text":"<&>"},"upgradeable":false},` +
		`"status":{"selector":"a=b","url":"x"}}`
	const asV1 = `{"apiVersion":"apps.atom/v1","kind":"Atom","metadata":{"annotations":{"apps.atom/v2-fields":` +
		`"{\"spec\":{\"future\":{\"n\":9007199254740993,\"text\":\"<&>\"},\"upgradeable\":false},\"status\":{\"url\":\"x\"}}"},"name":"a"},` +
		`"spec":{"deployment":{"cpu":"1000m","half":0.5,"big":9007199254740993}},"status":{"selector":"a=b"}}`
	g := NewWithT(t)
	g.Expect(v2.ToV1JSON([]byte(asV2))).To(BeEquivalentTo(asV1))
	g.Expect(v2.FromV1JSON([]byte(asV1))).To(BeEquivalentTo(asV2))
}

func v1With(annotation string) []byte {
	quoted, _ := json.Marshal(annotation)
	return fmt.Appendf(nil, `{"metadata":{"annotations":{%q:%s}},"spec":{"deployment":{"replicas":1}}}`, v2.FieldsAnnotation, quoted)
}

var malformedAnnotations = []string{
	``, `{`, `[]`, `7`, `{"spec":7}`, `{"spec":{"upgradeable":"yes"}}`, `{"spec":{"huge":1e999}}`,
	`{"spec":{"deployment":{"replicas":99}}}`, `{"metadata":{"name":"other"}}`, `{"status":{"observedGeneration":3}}`,
}

func TestMalformedAnnotationIsLeftOutAndReported(t *testing.T) {
	for _, annotation := range malformedAnnotations {
		g := NewWithT(t)
		g.Expect(v2.FromV1JSON(v1With(annotation))).To(MatchJSON(`{"metadata":{},"spec":{"deployment":{"replicas":1}}}`), annotation)
		g.Expect(v2.ValidateFieldsAnnotation(annotation)).NotTo(Succeed(), annotation)
	}
}

func FuzzFieldsAnnotation(f *testing.F) {
	for _, annotation := range append(malformedAnnotations, `null`, `{"spec":null}`, `{"spec":{"serviceMetadata":{"labels":{"a":"b"}}}}`) {
		f.Add(annotation)
	}
	f.Fuzz(func(t *testing.T, annotation string) {
		g := NewWithT(t)
		converted, err := v2.FromV1JSON(v1With(annotation))
		g.Expect(err).NotTo(HaveOccurred())
		var atom v2.Atom
		g.Expect(kjson.UnmarshalCaseSensitivePreserveInts(converted, &atom)).To(Succeed())
		g.Expect(atom.Annotations).To(BeEmpty())
		g.Expect(atom.Spec.Deployment).To(Equal(appsv1.DeploymentSpec{Replicas: new(int32(1))}))
	})
}

func TestAnnotationStrandedInV2IsNotLost(t *testing.T) {
	const stranded = `{"metadata":{"annotations":{"apps.atom/v2-fields":"{\"spec\":{\"a\":1,\"b\":1}}"}},"spec":{"b":2}}`
	NewWithT(t).Expect(v2.ToV1JSON([]byte(stranded))).
		To(MatchJSON(`{"metadata":{"annotations":{"apps.atom/v2-fields":"{\"spec\":{\"a\":1,\"b\":2}}"}},"spec":{}}`))
}

func TestPartialObjectsConvertAndHaveMetadata(t *testing.T) {
	for _, forms := range []struct{ sent, asV1, asV2 string }{
		{`{}`, `{"metadata":{}}`, `{"metadata":{}}`},
		{`{"metadata":null,"spec":null}`, `{"metadata":{},"spec":null}`, `{"metadata":{},"spec":null}`},
		{`{"metadata":{"annotations":null},"status":{}}`, `{"metadata":{},"status":{}}`, `{"metadata":{},"status":{}}`},
		{
			`{"spec":{"route":null}}`,
			`{"metadata":{"annotations":{"apps.atom/v2-fields":"{\"spec\":{\"route\":null}}"}},"spec":{}}`,
			`{"metadata":{},"spec":{"route":null}}`,
		},
	} {
		g := NewWithT(t)
		g.Expect(v2.ToV1JSON([]byte(forms.sent))).To(MatchJSON(forms.asV1))
		g.Expect(v2.FromV1JSON([]byte(forms.asV1))).To(MatchJSON(forms.asV2))
	}
}

func TestAnAtomWithNoDeploymentHasAStandInOnlyInV1(t *testing.T) {
	const carried = `"metadata":{"annotations":{"apps.atom/v2-fields":"{\"spec\":{\"statefulSet\":{\"replicas\":\"1e99999\"}}}"}}`
	for _, forms := range []struct{ asV2, asV1 string }{
		{``, `"template":{"spec":{"containers":[]}}`},
		{`"deployment":{"replicas":0},`, `"replicas":0,"template":{"spec":{"containers":[]}}`},
		{`"deployment":{"paused":true},`, `"paused":true`},
	} {
		g := NewWithT(t)
		asV2 := `{"metadata":{},"spec":{` + forms.asV2 + `"statefulSet":{"replicas":"1e99999"}}}`
		asV1 := `{` + carried + `,"spec":{"deployment":{` + forms.asV1 + `}}}`
		g.Expect(v2.ToV1JSON([]byte(asV2))).To(MatchJSON(asV1))
		g.Expect(v2.FromV1JSON([]byte(asV1))).To(MatchJSON(asV2))
	}
}

func TestConfigThatLooksLikeAVastQuantitySurvivesV1(t *testing.T) {
	g, atom, back := NewWithT(t), v2.Atom{}, v2.Atom{}
	atom.Spec.ConfigMaps = []v2.ConfigMap{{Data: map[string]string{"value": "1e99999"}}}
	var hub v1.Atom
	g.Expect(atom.ConvertTo(&hub)).To(Succeed())
	g.Expect(back.ConvertFrom(&hub)).To(Succeed())
	g.Expect(back).To(Equal(atom))
}
