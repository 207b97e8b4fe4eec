package importer_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp/cmpopts"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/clean"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/manifest"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/offline"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// randomApps writes a namespace whose objects refer to each other at random, so that some are shared and some lead nowhere.
func randomApps(random *rand.Rand) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	app := func() string { return pick("web", "api", "db") }
	meta := func(name string) string {
		return name + pick("", "", ", labels: {team: a}", ", labels: {team: b, tier: 'on'}") + pick("", "", `, annotations: {note: "a\n b"}`)
	}
	pod := func() string {
		return pick("", "serviceAccountName: "+app()+",", "serviceAccount: "+app()+",") + pick("", "dnsPolicy: ClusterFirst,") + fmt.Sprintf(
			"volumes: [{name: a, configMap: {name: %s}}, {name: b, %s}]", app(), pick("emptyDir: {}", "persistentVolumeClaim: {claimName: "+app()+"}"))
	}
	selector := func() string { return "selector: {matchLabels: {app: " + app() + pick("", "", ", other: x") + "}}" }
	var documents []string
	for _, name := range []string{"web", "api", "db"} {
		backend := fmt.Sprintf("{name: %s, port: %s}", pick(name, name, app()+"-2"), pick("{number: 80}", "{number: 81}", "{name: http}"))
		for _, document := range []string{
			pick(workload("Deployment", meta(name), pick("", "minReadySeconds: 3", "strategy: {type: Recreate}"), pod()), workload("StatefulSet", meta(name),
				"serviceName: "+name, pod())),
			pick(service(meta(name), name), object("Service", meta(name), "spec: {clusterIP: None, selector: {app: "+name+"}}")), service(meta(name+"-2"), app()),
			cronJob(meta(name), pick(name, "tool"), pod()),
			object("ServiceAccount", meta(name), pick("", "automountServiceAccountToken: false")),
			object("ConfigMap", meta(name), pick("", "data: {a: 'yes'}", "binaryData: {a: AA==}, immutable: true")),
			object("PersistentVolumeClaim", meta(name), "spec: {storageClassName: '', resources: {requests: {storage: 1Gi}}}"),
			object("PodDisruptionBudget", meta(name), "spec: {"+pick("", "minAvailable: 50%,", "maxUnavailable: 1,", "maxUnavailable: 0,")+selector()+"}"),
			object("PodMonitor", meta(name), "spec: {"+selector()+", podMetricsEndpoints: [{port: http"+pick("", ", interval: 5s", ", honorLabels: true")+"}]}"),
			autoscaler(meta(name), "maxReplicas: 4"+pick("", ", minReplicas: 2",
				", metrics: [{type: Resource, resource: {name: cpu, target: {type: AverageValue, averageValue: 1}}}]")),
			ingress(meta(name), pick(root, "path: /a, pathType: Prefix", "path: /, pathType: Exact"), backend),
			object("HTTPRoute", meta(name), "spec: {parentRefs: [{name: edge"+pick("", ", port: 80",
				", namespace: a")+"}], rules: [{backendRefs: [{name: "+name+", port: 81}]}]}"),
		} {
			if random.IntN(4) > 0 {
				documents = append(documents, document)
			}
		}
	}
	random.Shuffle(len(documents), func(i, j int) { documents[i], documents[j] = documents[j], documents[i] })
	return strings.Join(documents, "")
}

// rendered returns the objects of a stream, with its Atoms' children in their place, and how many those are.
func rendered(g Gomega, stream string) (objects map[string]client.Object, held int) {
	documents, err := manifest.Parse("in", strings.NewReader(stream))
	g.Expect(err).NotTo(HaveOccurred())
	objects = map[string]client.Object{}
	add := func(object client.Object) {
		clean.Unmark(object)
		clean.Defaults(object)
		name := fmt.Sprintf("%T %s", object, object.GetName())
		g.Expect(objects).NotTo(HaveKey(name))
		objects[name] = object
	}
	for _, document := range documents {
		if !document.IsAtom() {
			object := render.KindNamed(document.Kind).New()
			g.Expect(manifest.Decode(document.JSON, object)).To(Succeed())
			add(object)
			continue
		}
		atom, err := document.Atom()
		g.Expect(err).NotTo(HaveOccurred())
		for _, child := range offline.Children(atom) {
			add(child)
			held++
		}
	}
	return objects, held
}

func TestRenderAfterImportGivesBackTheInput(t *testing.T) {
	g := NewWithT(t)
	var held, total int
	for seed := range uint64(100) {
		input := randomApps(rand.New(rand.NewPCG(seed, 0)))
		result, err := run(input)
		g.Expect(err).NotTo(HaveOccurred(), "seed %d", seed)
		g.Expect(run(input)).To(Equal(result), "seed %d is not stable", seed)
		want, _ := rendered(g, input)
		got, children := rendered(g, string(manifest.Join(result.Documents)))
		g.Expect(got).To(BeComparableTo(want, cmpopts.EquateEmpty()), "seed %d", seed)
		held, total = held+children, total+len(want)
	}
	// Passing everything through would give back the input too.
	g.Expect(held).To(BeNumerically(">", total/3))
}

// BenchmarkImport reports how many times as long four times the input takes.
func BenchmarkImport(b *testing.B) {
	timeOf := func(workloads int) time.Duration {
		var input strings.Builder
		for i := range workloads {
			name := fmt.Sprint("app-", i)
			input.WriteString(workload("Deployment", name, "", "serviceAccountName: shared, "+strings.Replace(reads, "settings", name, 1)) +
				service(name, name) + object("ConfigMap", name, "data: {A: b}") + ingress(name, root, "{name: "+name+", port: {number: 80}}"))
		}
		start := time.Now()
		result, err := run(input.String() + object("ServiceAccount", "shared", ""))
		NewWithT(b).Expect(result.Documents, err).To(HaveLen(workloads + 1))
		return time.Since(start)
	}
	for b.Loop() {
		small, large := timeOf(1000), timeOf(4000)
		b.ReportMetric(small.Seconds(), "s/1000")
		b.ReportMetric(float64(large)/float64(small), "4000/1000")
	}
}
