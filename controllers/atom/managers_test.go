package atom_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/test/harness"
)

// The fields that managers compete for. Each is absent, or has the first or the second of its values.
const (
	replicasField = "spec.deployment.replicas"
	// The list of extra Services has an item for each field with this prefix.
	servicePrefix = "spec.extraServices."
)

var (
	v1Values = map[string][2]any{
		"metadata.labels.a": {"1", "2"}, "metadata.labels.b": {"1", "2"}, "metadata.annotations.c": {"1", "2"},
		replicasField: {int64(1), int64(2)}, "spec.deployment.minReadySeconds": {int64(1), int64(2)},
	}
	v2Values = map[string][2]any{
		"spec.upgradeable": {true, false}, "spec.route.path": {"/1", "/2"}, "spec.route.ingressClassName": {"one", "two"},
		"spec.deploymentMetadata.labels.d": {"1", "2"}, "spec.deploymentMetadata.labels.e": {"1", "2"},
		servicePrefix + "f": {"None", "ClientIP"}, servicePrefix + "g": {"None", "ClientIP"},
	}
)

type fieldValues map[string]any

// document is the Atom "web" with just these fields. A typed one would have others too.
func (values fieldValues) document(version string) *unstructured.Unstructured {
	document := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "apps.atom/" + version, "kind": "Atom"}}
	document.SetNamespace(namespace)
	document.SetName("web")
	var services []any
	for _, path := range slices.Sorted(maps.Keys(values)) {
		if name, isService := strings.CutPrefix(path, servicePrefix); isService {
			services = append(services, map[string]any{"name": name, "spec": map[string]any{"clusterIP": "None", "sessionAffinity": values[path]}})
			Expect(unstructured.SetNestedSlice(document.Object, services, "spec", "extraServices")).To(Succeed())
		} else {
			Expect(unstructured.SetNestedField(document.Object, values[path], strings.Split(path, ".")...)).To(Succeed())
		}
	}
	return document
}

func (values fieldValues) patch(version string, kind types.PatchType) client.Patch {
	raw, err := json.Marshal(values.document(version))
	Expect(err).NotTo(HaveOccurred())
	return client.RawPatch(kind, raw)
}

func storedValues() fieldValues {
	values, stored := fieldValues{}, fieldValues{}.document("v2")
	Expect(env.Get(ctx, client.ObjectKeyFromObject(stored), stored)).To(Succeed())
	for _, path := range slices.Concat(slices.Collect(maps.Keys(v1Values)), slices.Collect(maps.Keys(v2Values))) {
		if value, found, _ := unstructured.NestedFieldNoCopy(stored.Object, strings.Split(path, ".")...); found {
			values[path] = value
		}
	}
	Expect(harness.Refresh(atom)()).NotTo(BeNil())
	for _, service := range atom.Spec.ExtraServices {
		// A manager that has lost the field to another still keeps the item.
		if affinity := string(service.Spec.SessionAffinity); affinity != "" {
			values[servicePrefix+service.Name] = affinity
		}
	}
	return values
}

// ownershipModel is server-side apply as if there were one version, in which a v1 manifest is silent about v2's fields.
type ownershipModel struct {
	values fieldValues
	owners map[string]sets.Set[string]
}

func (m ownershipModel) conflicts(manager string, values fieldValues) bool {
	for path, value := range values {
		if m.values[path] != value && m.owners[path].Clone().Delete(manager).Len() > 0 {
			return true
		}
	}
	return false
}

func (m ownershipModel) update(manager string, values fieldValues) {
	for path, value := range values {
		if m.values[path] != value {
			m.values[path], m.owners[path] = value, sets.New(manager)
		}
	}
}

func (m ownershipModel) apply(manager, version string, values fieldValues) {
	m.update(manager, values)
	for path, owners := range m.owners {
		_, isV2 := v2Values[path]
		if _, applied := values[path]; applied {
			owners.Insert(manager)
		} else if owners.Has(manager) && (version == "v2" || !isV2) && owners.Delete(manager).Len() == 0 {
			delete(m.values, path)
		}
	}
}

func randomValues(random *rand.Rand, version string, oneIn int) fieldValues {
	choices, values := maps.Clone(v1Values), fieldValues{}
	if version == "v2" {
		maps.Copy(choices, v2Values)
	}
	for _, path := range slices.Sorted(maps.Keys(choices)) {
		if random.IntN(oneIn) == 0 {
			values[path] = choices[path][random.IntN(2)]
		}
	}
	return values
}

// step makes one random write, to the API server and to the model.
func (m ownershipModel) step(random *rand.Rand) {
	version, manager := []string{"v1", "v2"}[random.IntN(2)], []string{"ann", "bob", "cat"}[random.IntN(3)]
	target := fieldValues{}.document(version)
	switch kind := random.IntN(10); {
	case kind < 7:
		values, force := randomValues(random, version, 3), random.IntN(3) > 0
		By(fmt.Sprintf("%s applies %v as %s, force %t", manager, values, version, force))
		err := env.Patch(ctx, target, values.patch(version, types.ApplyPatchType), &client.PatchOptions{FieldManager: manager, Force: &force})
		if !force && m.conflicts(manager, values) {
			Expect(err).To(MatchError(apierrors.IsConflict, "a conflict"))
			return
		}
		Expect(err).NotTo(HaveOccurred())
		m.apply(manager, version, values)
	case kind < 8:
		values := randomValues(random, version, 6)
		// A merge patch would replace the whole list.
		maps.DeleteFunc(values, func(path string, _ any) bool { return strings.HasPrefix(path, servicePrefix) })
		By(fmt.Sprintf("%s patches %v as %s", manager, values, version))
		Expect(env.Patch(ctx, target, values.patch(version, types.MergePatchType), client.FieldOwner(manager))).To(Succeed())
		m.update(manager+" by patch", values)
	case kind < 9:
		By(manager + " leaves out the annotation as v1")
		patch := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"metadata":{"annotations":{%q:null}}}`, v2.FieldsAnnotation))
		Expect(env.Patch(ctx, fieldValues{}.document("v1"), patch, client.FieldOwner(manager))).To(Succeed())
	case m.values[replicasField] != nil:
		replicas := v1Values[replicasField][random.IntN(2)]
		By(fmt.Sprintf("%s scales to %d as %s", manager, replicas, version))
		patch := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"spec":{"replicas":%d}}`, replicas))
		Expect(env.SubResource("scale").Patch(ctx, target, patch, client.FieldOwner(manager))).To(Succeed())
		m.update(manager+" by scale", fieldValues{replicasField: replicas})
	}
}

var _ = Describe("An Atom with several managers in both versions", func() {
	DescribeTable("has the fields that a model of their ownership has", func(version string, stream uint64) {
		AddReportEntry(fmt.Sprintf("repeat with -ginkgo.seed=%d", GinkgoRandomSeed()), ReportEntryVisibilityFailureOrVerbose)
		random := rand.New(rand.NewPCG(harness.Random().Uint64(), stream))
		// It is paused because only the Atom matters here.
		paused := strings.Replace(manifest(version, withContainer("")+", service: {ports: [{port: 80}]}"),
			"{name: web}", fmt.Sprintf("{name: web, annotations: {%s: 'true'}}", v2.PausedAnnotation), 1)
		mustPipe(paused, "apply", "--server-side")
		model := ownershipModel{fieldValues{}, map[string]sets.Set[string]{}}
		for range 30 {
			model.step(random)
			Expect(storedValues()).To(Equal(model.values), "with -ginkgo.seed=%d", GinkgoRandomSeed())
		}
	},
		Entry("when it began as v1", "v1", uint64(1)),
		Entry("when it began as v2", "v2", uint64(2)),
	)
})
