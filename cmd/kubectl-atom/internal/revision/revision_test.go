package revision

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/history"
)

const (
	restarted = "kubectl.kubernetes.io/restartedAt"
	reloaded  = "apps.atom/reloaded"
)

var selector = &metav1.LabelSelector{MatchLabels: map[string]string{"app": "web"}}

func parse[T any](g Gomega, fields string) (parsed T) {
	g.Expect(yaml.UnmarshalStrict([]byte("{"+fields+"}"), &parsed)).To(Succeed())
	return parsed
}

// numbered parses revisions, and numbers them from one.
func numbered(g Gomega, all ...string) (revisions []history.Revision) {
	for i, fields := range all {
		revisions = append(revisions, parse[history.Revision](g, fields))
		revisions[i].Number = int64(i + 1)
	}
	return revisions
}

func pod(fields string) string { return "template: {spec: {" + fields + "}}" }

func app(fields string) string { return pod("containers: [{name: app, " + fields + "}]") }

func annotated(annotations string) string {
	return "template: {metadata: {annotations: {" + annotations + "}}, spec: {containers: [{name: app, image: a}]}}"
}

func TestChanges(t *testing.T) {
	a, b := app("image: a"), app("image: b")
	for want, revisions := range map[string][]string{
		"":                                 {a},
		"image":                            {a, b},
		"same as 1":                        {a, b, annotated(restarted + ": x")},
		"restart":                          {a, b, a, annotated(restarted + ": x")},
		"reload":                           {annotated(reloaded + ": x"), annotated(reloaded + ": z")},
		"annotations":                      {annotated(restarted + ": x"), annotated("a: b")},
		"env A, C, D":                      {app("env: [{name: A}, {name: B}, {name: C}]"), app("env: [{name: B}, {name: C, value: c}, {name: D}]")},
		"env A, B, C and 2 more":           {app(""), app("env: [{name: A}, {name: B}, {name: C}, {name: D}, {name: E}]")},
		"env":                              {app("env: [{name: A}, {name: B}]"), app("env: [{name: B}, {name: A}]")},
		"image; args, resources":           {a, app("image: b, args: [a], resources: {limits: {cpu: 1}}")},
		"serviceAccountName":               {pod(""), pod("serviceAccount: a, serviceAccountName: a")},
		"initContainers":                   {pod("initContainers: [{name: a}, {name: b}]"), pod("initContainers: [{name: b}, {name: a}]")},
		"config a (K, L)":                  {"configMaps: [{name: a, data: {J: a, K: a}}]", "configMaps: [{name: a, data: {J: a, K: b}, binaryData: {L: YQ==}}]"},
		"config a removed; config b added": {"configMaps: [{name: a}]", "configMaps: [{name: b}]"},
		"a: image, tty; container b removed; container c added": {
			pod("containers: [{name: a}, {name: b}]"), pod("containers: [{name: a, image: a, tty: true}], initContainers: [{name: c}]"),
		},
	} {
		g := NewWithT(t)
		g.Expect(strings.Join(Changes(numbered(g, revisions...)), "; ")).To(Equal(want))
	}
}

func TestPrevious(t *testing.T) {
	a, b, c := app("image: a"), app("image: b"), app("image: c")
	for name, test := range map[string]struct {
		revisions []string
		status    string
		// want is zero for none.
		want int64
	}{
		"the one before":                 {revisions: []string{c, b, a}, want: 2},
		"past restarts and reloads":      {revisions: []string{b, a, annotated(restarted + ": x"), annotated(reloaded + ": x")}, want: 1},
		"past failures":                  {revisions: []string{b, c + ", result: Failed", c + ", result: RolledBack", a}, want: 1},
		"other config":                   {revisions: []string{b, a + ", configMaps: [{name: a}]", a}, want: 2},
		"what runs, while an edit waits": {revisions: []string{c, b}, want: 2},
		"what runs, if a restart failed": {revisions: []string{b, a, annotated(restarted+": x") + ", result: RolledBack", a}, status: "rollback: {}", want: 4},
		"what runs, under a canary":      {revisions: []string{c, b + ", result: Failed"}, status: "rollout: {phase: Canary}", want: 2},
		"the one before a promoted one":  {revisions: []string{b, a}, status: "rollout: {phase: Promoting}", want: 1},
		"none":                           {revisions: []string{b + ", result: Failed", a}},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			atom, revisions := parse[v2.Atom](g, "spec: {deployment: {"+a+"}}, status: {"+test.status+"}"), numbered(g, test.revisions...)
			if i, err := Previous(&atom, selector, revisions); test.want == 0 {
				g.Expect(err).To(MatchError(ContainSubstring("nothing to go back to")))
			} else {
				g.Expect(revisions[i].Number, err).To(Equal(test.want))
			}
		})
	}
}

func TestRestore(t *testing.T) {
	const account = "serviceAccount: {}, "
	set := func(template string) string { return "statefulSet: {replicas: 3, " + template + "}" }
	labelled := func(labels string) string { return "template: {metadata: {labels: {" + labels + "}}}" }
	const v1 = "apiVersion: v1"
	reading := func(image, a, b string) string {
		return app("image: " + image + ", env: [{name: A, valueFrom: {fieldRef: {" + a + "}}}, {name: B, valueFrom: {fieldRef: {" + b + "}}}]")
	}
	runsAs := func(name string) string { return pod("serviceAccountName: " + name + ", serviceAccount: " + name) }
	for name, test := range map[string]struct{ spec, revision, restartedAt, want string }{
		"labels that the selector adds":   {set(""), labelled("app: web, a: b"), "", set(labelled("a: b"))},
		"such labels that are written":    {set(labelled("app: web")), labelled("app: web, a: b"), "", set(labelled("app: web, a: b"))},
		"marks":                           {set(annotated(restarted + ": z")), annotated(restarted + ": x, " + reloaded + ": x"), "", set(annotated(""))},
		"the restart that is given":       {set(""), annotated(restarted + ": x"), "z", set(annotated(restarted + ": z"))},
		"the Atom's account":              {account + set(""), runsAs("web"), "", account + set("")},
		"the Atom's account, written":     {account + set(pod("serviceAccountName: a")), runsAs("web"), "", account + set(pod("serviceAccountName: web"))},
		"another account":                 {account + set(""), runsAs("a"), "", account + set(pod("serviceAccountName: a"))},
		"an account in the earlier field": {set(pod("serviceAccount: b")), runsAs("a"), "", set(pod("serviceAccount: a"))},
		"the server's defaults":           {set(reading("a", "", "")), reading("b", v1, v1), "", set(reading("b", "", ""))},
		"such defaults that are written":  {set(reading("a", v1, v1)), reading("b", v1, v1), "", set(reading("b", v1, v1))},
		"no change but for defaults":      {set(reading("a", v1, "")), reading("a", v1, v1), "", set(reading("a", v1, ""))},
		"config": {
			set("") + ", configMaps: [{name: c}, {name: b, labels: {a: b}, data: {K: new}, binaryData: {L: YQ==}}]",
			"configMaps: [{name: a, data: {K: old}}, {name: b, data: {K: old}}]", "",
			set("") + ", configMaps: [{name: c}, {name: b, labels: {a: b}, data: {K: old}}, {name: a, data: {K: old}}]",
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			atom := parse[v2.Atom](g, "metadata: {name: web}, spec: {"+test.spec+"}")
			Restore(&atom, selector, parse[history.Revision](g, test.revision), test.restartedAt)
			want, err := yaml.Marshal(parse[v2.AtomSpec](g, test.want))
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(yaml.Marshal(atom.Spec)).To(MatchYAML(want))
		})
	}
}
