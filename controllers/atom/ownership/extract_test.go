package ownership_test

import (
	"encoding/json"
	"fmt"
	"testing"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/applyconfigurations"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/randfill"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/atom-operator/atom-operator/controllers/atom/ownership"
)

func entry(manager, apiVersion, fields string) metav1.ManagedFieldsEntry {
	return metav1.ManagedFieldsEntry{Manager: manager, APIVersion: apiVersion, Operation: metav1.ManagedFieldsOperationApply, FieldsV1: metav1.NewFieldsV1(fields)}
}

// Lists and structs are owned in several ways, and the API server's own code says which.
func TestAppliedLosesNothingThatWasApplied(t *testing.T) {
	g, types := NewWithT(t), applyconfigurations.NewTypeConverter(scheme.Scheme)
	fill := randfill.NewWithSeed(1).NilChance(0.4).NumElements(1, 2).Funcs(
		func(text *string, c randfill.Continue) { *text = fmt.Sprint("a", c.Intn(4)) },
		func(protocol *corev1.Protocol, _ randfill.Continue) { *protocol = corev1.ProtocolUDP },
		func(quantity *resource.Quantity, _ randfill.Continue) { *quantity = resource.MustParse("1") },
		func(meta *metav1.ObjectMeta, c randfill.Continue) { c.Fill(&meta.Labels); c.Fill(&meta.Finalizers) },
	)
	for range 200 {
		live := &appsv1.StatefulSet{TypeMeta: metav1.TypeMeta{APIVersion: "apps/v1", Kind: "StatefulSet"}}
		fill.Fill(&live.Spec.Template)
		value, err := types.ObjectToTyped(live, typed.AllowDuplicates)
		g.Expect(err).NotTo(HaveOccurred())
		fields, err := value.ToFieldSet()
		g.Expect(err).NotTo(HaveOccurred())
		raw, err := fields.ToJSON()
		g.Expect(err).NotTo(HaveOccurred())
		live.ManagedFields = []metav1.ManagedFieldsEntry{entry(ownership.Manager, "apps/v1", string(raw))}
		want, err := json.Marshal(live.Spec)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(ownership.Applied(live)).To(HaveField("Spec", WithTransform(json.Marshal, MatchJSON(want))))
	}
}

func TestAuthored(t *testing.T) {
	const (
		live = `{"kind":"K","metadata":{"name":"n","uid":"u","labels":{"a":"1","b":"2"}},
			"spec":{"selector":{"x":"y"},"replicas":3,"ports":[{"port":80,"protocol":"TCP","name":"web","nodePort":1},{"port":80,"protocol":"UDP"}]}}`
		tcp    = `"k:{\"port\":80,\"protocol\":\"TCP\"}"`
		author = `{"f:metadata":{"f:labels":{"f:a":{}}},"f:spec":{"f:selector":{},"f:ports":{` + tcp + `:{".":{},"f:port":{}}}}}`
		start  = `{"kind":"K","metadata":{"name":"n","labels":{"a":"1"}},"spec":{"selector":{"x":"y"},`
	)
	for name, test := range map[string]struct {
		managers map[string]string
		want     string
	}{
		"no managed fields":     {nil, live},
		"no applier":            {map[string]string{"labeller": `{"f:metadata":{"f:labels":{"f:b":{}}}}`}, live},
		"what nobody owns goes": {map[string]string{"helm": author}, start + `"ports":[{"port":80}]}}`},
		"what another added goes": {map[string]string{"helm": author, "hpa": `{"f:metadata":{"f:labels":{"f:b":{}}},"f:spec":{"f:replicas":{}}}`},
			start + `"ports":[{"port":80}]}}`},
		"an edit by hand stays": {map[string]string{"helm": author, "kubectl": `{"f:spec":{"f:replicas":{}}}`}, start + `"replicas":3,"ports":[{"port":80}]}}`},
		"a value in an item stays": {map[string]string{"helm": author, "bot": `{"f:spec":{"f:ports":{` + tcp + `:{"f:name":{}}}}}`},
			start + `"ports":[{"port":80,"name":"web"}]}}`},
		"the operator is an author": {map[string]string{ownership.Manager: author}, start + `"ports":[{"port":80}]}}`},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			var entries []metav1.ManagedFieldsEntry
			for manager, fields := range test.managers {
				entries = append(entries, entry(manager, "", fields))
			}
			ledger, err := ownership.Read(entries, "v1")
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(ledger.Authored([]byte(live))).To(MatchJSON(test.want))
		})
	}
}
