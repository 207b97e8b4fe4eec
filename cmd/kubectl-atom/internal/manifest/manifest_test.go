package manifest_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/randfill"

	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/manifest"
)

const (
	first  = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  text: |\n    één\n    two\n"
	second = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: b}\n"
	both   = first + "---\n" + second

	firstFields = `"metadata": {"name": "a"}, "data": {"text": "één\ntwo\n"}`
	firstJSON   = `{"apiVersion": "v1", "kind": "ConfigMap", ` + firstFields + `}`
	secondJSON  = `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "b"}}`
)

func TestEveryFormGivesTheSameObjects(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(both)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	for name, text := range map[string]string{
		"plain":           both,
		"CRLF":            strings.ReplaceAll(both, "\n", "\r\n"),
		"a BOM":           "\ufeff---\n" + both,
		"UTF-16":          utf16,
		"no last newline": strings.TrimSpace(both),
		"empty documents": "# licence\n---\n---\n# Source: a\n" + first + "--- # b\n\n---\n" + second + "---\n",
		"JSON in a row":   "\ufeff" + firstJSON + "\n" + secondJSON,
		"JSON and YAML":   firstJSON + "\n---\n" + second,
		"a List":          `{"apiVersion": "v1", "kind": "List", "items": [` + firstJSON + `, {"apiVersion": "v1", "kind": "List", "items": [` + secondJSON + `]}]}`,
		"a typed list":    `{"apiVersion": "v1", "kind": "ConfigMapList", "metadata": {"continue": ""}, "items": [{` + firstFields + `}, {"metadata": {"name": "b"}}]}`,
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			documents, err := manifest.Parse("in", strings.NewReader(text))
			g.Expect(err).NotTo(HaveOccurred())
			var texts []manifest.YAML
			for _, document := range documents {
				written, err := document.YAML()
				g.Expect(err).NotTo(HaveOccurred())
				texts = append(texts, written)
			}
			again, err := manifest.Parse("out", strings.NewReader(string(manifest.Join(texts))))
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect([][]*manifest.Document{documents, again}).To(HaveEach(HaveExactElements(
				HaveField("JSON", WithTransform(toBytes, MatchJSON(firstJSON))), HaveField("JSON", WithTransform(toBytes, MatchJSON(secondJSON))))))
		})
	}
}

func toBytes(raw []byte) []byte { return raw }

func TestBadInputIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"a: [":                      "in: document 2: error converting YAML to JSON: yaml: line 1",
		"a: \xe9":                   "in: document 2: error converting YAML to JSON: yaml: incomplete UTF-8",
		"just text":                 "in: document 2: must be an object",
		"apiVersion: v1":            "in: document 2: kind: Required",
		"kind: Pod":                 "in: document 2: apiVersion: Required",
		"apiVersion: v1\nkind: Pod": "in: document 2 (Pod/): metadata.name: Required",
		"apiVersion: v1\nkind: Pod\nmetadata: {labels: {version: 1}}":      "in: document 2: metadata.labels[version]: Invalid value: must be of type string",
		"apiVersion: v1\nkind: List\nitems: [{apiVersion: v1}]":            "in: document 2, items[0]: kind: Required",
		"apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization": "kustomize build",
	} {
		documents, err := manifest.Parse("in", strings.NewReader("# licence\n---\n"+first+"---\n"+text))
		NewWithT(t).Expect(err).To(MatchError(ContainSubstring(want)))
		NewWithT(t).Expect(documents).To(BeEmpty())
	}
}

func TestReadTakesADirectorysManifests(t *testing.T) {
	g, dir := NewWithT(t), t.TempDir()
	g.Expect(os.Mkdir(filepath.Join(dir, "below"), 0o700)).To(Succeed())
	for name, text := range map[string]string{"a.yml": first, "README.md": "# Read me", "below/b.json": secondJSON} {
		g.Expect(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600)).To(Succeed())
	}
	g.Expect(manifest.Read([]string{dir}, false, nil)).To(HaveExactElements(HaveField("Origin", filepath.Join(dir, "a.yml")+": document 1")))
	g.Expect(manifest.Read([]string{dir, "-"}, true, strings.NewReader(both))).To(HaveLen(4))
	g.Expect(manifest.Read([]string{"-"}, true, strings.NewReader("# nothing"))).Error().To(MatchError(ContainSubstring("no object")))
}

// awkward are pieces of text that YAML reads as something else unless they are quoted.
var awkward = []string{
	"yes", "on", "N", "null", "~", "0644", "1e3", "1_000", "12:30", "2026-01-02", "<< ", "=", "- ", ": ", " #", "---", "...", "{", "*", "&", "!", "|", "'", `"`, `\`,
	" ", "\t", "\n", "\r\n", "\x1b[31m", "\x7f", "\u0085", "\u2028", "\ufeff", "é", "😀", "word",
}

func TestMarshalLosesNothing(t *testing.T) {
	g, random := NewWithT(t), rand.New(rand.NewPCG(1, 2))
	fill := randfill.NewWithSeed(1).NilChance(0.6).NumElements(1, 2).Funcs(
		func(text *string, _ randfill.Continue) {
			for range 1 + random.IntN(3) {
				*text += awkward[random.IntN(len(awkward))]
			}
		},
		func(quantity *resource.Quantity, c randfill.Continue) {
			*quantity = *resource.NewMilliQuantity(c.Int63n(5000), resource.DecimalSI)
		},
		func(meta *metav1.ObjectMeta, c randfill.Continue) { c.Fill(&meta.Name) },
		func(*metav1.TypeMeta, randfill.Continue) {},
	)
	for range 300 {
		written := &appsv1.Deployment{TypeMeta: metav1.TypeMeta{APIVersion: "apps/v1", Kind: "Deployment"}, ObjectMeta: metav1.ObjectMeta{Name: "web"}}
		fill.Fill(&written.Spec)
		text, err := manifest.Marshal(written)
		g.Expect(err).NotTo(HaveOccurred())
		documents, err := manifest.Parse("out", strings.NewReader(string(manifest.Join([]manifest.YAML{text, text}))))
		g.Expect(documents, err).To(HaveLen(2))
		read := &appsv1.Deployment{}
		g.Expect(manifest.Decode(documents[0].JSON, read)).To(Succeed())
		if !equality.Semantic.DeepEqual(read, written) {
			g.Expect(read).To(BeComparableTo(written))
		}
		g.Expect(string(text)).NotTo(ContainSubstring("\x1b"))
	}
}

func TestMarshalReadsAsWrittenByHand(t *testing.T) {
	pod := &corev1.Pod{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"}, Spec: corev1.PodSpec{
		Volumes:    []corev1.Volume{{Name: "tmp", VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}}},
		Containers: []corev1.Container{{Name: "app", Image: "app:1", Args: []string{"one\ntwo\n"}}},
	}}
	NewWithT(t).Expect(manifest.Marshal(pod)).To(BeEquivalentTo(`apiVersion: v1
kind: Pod
spec:
  volumes:
  - name: tmp
    emptyDir: {}
  containers:
  - name: app
    image: app:1
    args:
    - |
      one
      two
`))
}
